// The page's sprite frames: what JavaScript calls textures. A frame is usable for as long as both
// it and its image are alive.
#pragma once

#include <array>

#include "core/slot_pool.h"
#include "gfx/image_store.h"
#include "material/dynamic_atlas.h"
#include "material/frame_layout.h"
#include "material/sprite_vertex.h"

namespace quadrille {

// What a quad shows: where its top left and bottom right corners are in an image, in texels. The
// first is right of the second if the picture is stored rotated.
struct QuadPicture {
    glm::vec4 corners{};
    gfx::ImageId image;
};

// The whole texels that a rectangle touches, from any two opposite corners. Without the slack, an
// edge at 30.000000000000004 would let in the neighbour's first texel.
inline glm::u16vec4 wholeTexelsOf(glm::dvec2 from, glm::dvec2 to) {
    constexpr double kSlack = 1e-6;
    return {glm::floor(glm::min(from, to) + kSlack), glm::ceil(glm::max(from, to) - kSlack)};
}

struct SpriteFrame {
    gfx::ImageId image;     // that a draw binds: `source`, or the sheet that has it
    gfx::ImageId source;    // that the layout refers to
    glm::dvec2 offset{};    // of the one in the other
    uint32_t revision = 0;  // of the store, when the layout last changed
    // From the layout: its size in the world, and the part that was not trimmed away, from 0 to 1.
    glm::dvec2 worldSize{};
    Box stored;
    // And in `image`: as in QuadPicture; the texels that those touch; and where the untrimmed
    // picture would start, and how far it would span.
    glm::vec4 corners{};
    glm::u16vec4 wholeTexels{};
    glm::vec4 untrimmed{};
    gfx::Wrap wrap = gfx::Wrap::Clamp;  // of its image
    FrameLayout layout;

    QuadPicture picture() const { return {corners, image}; }
    // For what covers these UVs. With `repeats`, it does so even if its image clamps.
    Outside outsideFor(const Box& uvs, bool repeats) const {
        const auto staysIn = [&](const Box& box) {
            constexpr double kSlack = 1e-6;
            return uvs.low.x >= box.low.x - kSlack && uvs.low.y >= box.low.y - kSlack &&
                   uvs.high.x <= box.high.x + kSlack && uvs.high.y <= box.high.y + kSlack;
        };
        if (staysIn(stored)) return Outside::Never;
        if (staysIn({{0, 0}, {1, 1}})) return Outside::Clear;
        if (wrap == gfx::Wrap::Mirror) return Outside::Mirror;
        return repeats || wrap == gfx::Wrap::Repeat ? Outside::Repeat : Outside::Clear;
    }
};

using FrameId = Handle<SpriteFrame>;

class FrameStore {
public:
    explicit FrameStore(gfx::ImageStore& images) : images_(images), atlas_(images) {}

    // With `packs`, a small one goes into the dynamic atlas.
    gfx::ImageId createImage(const gfx::Image& image, bool packs);
    // After its pixels have changed. At a new size it leaves the atlas for good.
    void updateImage(gfx::ImageId image, glm::uvec2 size);

    FrameId create(gfx::ImageId image, FrameLayout layout);
    void setLayout(FrameId id, FrameLayout layout);
    void destroy(FrameId id);
    // Destroys an image, and so makes its frames unusable.
    void destroyImage(gfx::ImageId image);

    // Null unless the frame is usable.
    const SpriteFrame* find(FrameId id) const {
        const SpriteFrame* frame = frames_.find(id);
        return frame && images_.find(frame->source) ? frame : nullptr;
    }
    const SpriteFrame& operator[](FrameId id) const { return frames_[id]; }

    gfx::ImageStore& images() const { return images_; }
    // Goes up whenever a frame changes its layout or stops being usable.
    uint32_t revision() const { return revision_; }

private:
    void place(SpriteFrame& frame) const;

    gfx::ImageStore& images_;
    DynamicAtlas atlas_;
    SlotPool<SpriteFrame> frames_;
    uint32_t revision_ = 0;
};

}  // namespace quadrille
