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
    // Adds room for so many pairs of floats.
    glm::vec2* addPairs(uint32_t count) {
        return reinterpret_cast<glm::vec2*>(add((count + 1) / 2));
    }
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

// Its points are apart from its layout, since from one pose to the next mostly only they change.
struct Patchwork {
    std::vector<PatchRun> runs;
    // A list is a texel of its frame, its image's slot and its colour, and then the positions of
    // its vertices in the node's space, two to a texel. Colours are premultiplied.
    TexelList points;
    Box bounds;
    Box box;            // around `bounds`, with some size. It becomes a record's unit square.
    float density = 0;  // texels to a unit, over the whole

    // Two patchworks with the same one, unless that is zero, have the same patches and texels.
    uint64_t layout = 0;
    // False if those were left out, as whoever asked for it has them.
    bool hasLayout = true;
    // Four 16-bit indices; where their list starts among `points`; and the dark colour, which is
    // what a black texel becomes.
    TexelList patches;
    TexelList texels;  // where each vertex lies in its image, in the same places as `points`

    // Those of the box, of each run, and of the points.
    uint32_t movingTexels() const { return 1 + static_cast<uint32_t>(runs.size()) + points.size(); }
    uint32_t texelCount() const { return movingTexels() + patches.size() + texels.size(); }
};

}  // namespace quadrille
