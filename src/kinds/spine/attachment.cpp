#include "kinds/spine/attachment.h"

#include "assembler/triangle_cutter.h"

namespace quadrille {

void Attachment::paint(const SpriteFrame& page, std::span<const glm::vec2> uvs,
                       std::span<const uint32_t> indices) {
    const glm::dvec2 size = page.layout.sourceSize;
    image = page.image;
    Box used;
    texels.resize(uvs.size());
    for (size_t i = 0; i < uvs.size(); ++i) used.add(texels[i] = glm::dvec2(uvs[i]) * size);
    // Spine's packer leaves a border around each region, and its artists see edges fade into that.
    used = used.grown({0.5, 0.5});
    frame = wholeTexelsOf(glm::clamp(used.low, {0, 0}, size), glm::clamp(used.high, {0, 0}, size));

    appendPatches(std::vector<uint16_t>(indices.begin(), indices.end()), patches);
    for (const glm::u16vec4 patch : patches) {
        const float area = std::abs(doubleArea(texels[patch.x], texels[patch.y], texels[patch.z]));
        if (area <= sampleTexels) continue;
        sample = patch;
        sampleTexels = area;
    }
}

void Attachment::measure() {
    for (const Influence& each : influences) {
        reach = std::max({reach, std::abs(each.offset.x), std::abs(each.offset.y)});
        boneLimit = std::max(boneLimit, each.bone + 1);
    }
    for (uint32_t at = 0; const uint32_t end : ends) {
        float positive = 0;
        float negative = 0;
        for (; at < end; ++at) {
            const float weight = influences[at].weight;
            (weight > 0 ? positive : negative) += std::abs(weight);
        }
        weightError = std::max(weightError, std::abs(positive - 1) + negative);
    }
}

}  // namespace quadrille
