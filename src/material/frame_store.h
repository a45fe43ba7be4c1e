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

struct SpriteFrame {
    gfx::ImageId image;     // that a draw binds: `source`, or the sheet that has it
    gfx::ImageId source;    // that the layout refers to
    glm::dvec2 offset{};    // of the one in the other
    uint32_t revision = 0;  // of the store, when the layout last changed
    // From the layout: its size in the world, and the part that was not trimmed away, from 0 to 1.
    glm::dvec2 worldSize{};
    Box stored;
    FrameLayout layout;

    QuadPicture picture() const {
        return {{layout.toImage({0, 0}) + offset, layout.toImage(layout.size) + offset}, image};
    }
    // Where the untrimmed picture would start in `image`, and how far it would span.
    glm::vec4 untrimmedInImage() const {
        const glm::dvec2 start = layout.uvToImage({0, 0});
        return {start + offset, layout.uvToImage({1, 1}) - start};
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
