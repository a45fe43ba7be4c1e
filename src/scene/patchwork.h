// Textured triangles in the form that the GPU's table takes, with no node's record in them. So any
// number of nodes can show one patchwork, and a node changes to another by one word of its look.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "core/affine.h"
#include "material/draw_state.h"

namespace quadrille {

// Unlike a vector, it does not clear what it adds, which is a call out of the compiled code.
class TexelList {
public:
    // The pointer lasts until the next add.
    glm::uvec4* add(uint32_t count) {
        if (size_ + count > texels_.size()) texels_.resize(std::bit_ceil(size_ + count));
        return texels_.data() + std::exchange(size_, size_ + count);
    }
    void truncate(uint32_t size) { size_ = size; }
    void shrink() { texels_ = {texels_.data(), texels_.data() + size_}; }

    uint32_t size() const { return size_; }
    std::span<const glm::uvec4> items() const { return {texels_.data(), size_}; }

private:
    std::vector<glm::uvec4> texels_;
    uint32_t size_ = 0;
};

// Neighbouring patches that can share a draw.
struct PatchRun {
    static constexpr uint32_t kMaxImages = 8;

    uint32_t first = 0;  // among its patchwork's patches
    uint32_t count = 0;
    uint32_t room = 0;     // the entries to keep for it, which are at least `count`
    uint32_t section = 0;  // a node shows the runs of one section
    BlendMode blend = BlendMode::Normal;
    bool hasDark = false;
    uint8_t imageCount = 0;
    std::array<gfx::ImageId, kMaxImages> units{};

    std::span<const gfx::ImageId> images() const { return {units.data(), imageCount}; }
    bool hasImage(gfx::ImageId image) const {
        return std::ranges::find(images(), image) != images().end();
    }
    // Whether none of its images has been destroyed.
    bool isIn(const gfx::ImageStore& store) const {
        return std::ranges::all_of(images(), [&](gfx::ImageId id) { return store.find(id); });
    }
    // False if it has no unit left for the image.
    bool addImage(gfx::ImageId image) {
        if (hasImage(image)) return true;
        if (imageCount == kMaxImages) return false;
        units[imageCount++] = image;
        return true;
    }
};

struct Patchwork {
    std::vector<PatchRun> runs;
    // Four 16-bit indices; where their list starts among `vertices`; and the dark colour, which is
    // what a black texel becomes.
    TexelList patches;
    // A list is a texel of its frame, its image's slot and its colour. Then each vertex has its
    // position in the node's space, and in texels of the image. Colours are premultiplied.
    TexelList vertices;
    Box bounds;
    Box box;            // around `bounds`, with some size. It becomes a record's unit square.
    float density = 0;  // texels to a unit, over the whole

    // The head has the box, and then a texel for each run.
    uint32_t headTexels() const { return 1 + static_cast<uint32_t>(runs.size()); }
    uint32_t texelCount() const { return headTexels() + patches.size() + vertices.size(); }
};

}  // namespace quadrille
