// The page's sprite frames: what JavaScript calls textures. A frame is usable for as long as both
// it and its image are alive.
#pragma once

#include <array>

#include "core/slot_pool.h"
#include "gfx/image_store.h"
#include "material/frame_layout.h"
#include "material/sprite_vertex.h"

namespace quadrille {

// The vertex, less colour and unit, that samples an image at `texel` and never outside `area`.
VertexStyle styleWithin(glm::dvec2 texel, const Box& area);

struct SpriteFrame {
    // Ready-made vertices, less colour and unit: top left, top right, bottom left, bottom right.
    std::array<VertexStyle, 4> corners{};
    gfx::ImageId image;
    uint32_t revision = 0;  // of the store, when the layout last changed
    FrameLayout layout;

    // The vertex, less colour and unit, that samples the image at `texel`.
    VertexStyle styleAt(glm::dvec2 texel) const {
        return styleWithin(texel, {layout.origin, layout.origin + layout.storedSize()});
    }
};

using FrameId = Handle<SpriteFrame>;

class FrameStore {
public:
    explicit FrameStore(gfx::ImageStore& images) : images_(images) {}

    FrameId create(gfx::ImageId image, FrameLayout layout);
    void setLayout(FrameId id, FrameLayout layout);
    void destroy(FrameId id);
    // Destroys an image, and so makes its frames unusable.
    void destroyImage(gfx::ImageId image);

    // Null unless the frame is usable.
    const SpriteFrame* find(FrameId id) const {
        const SpriteFrame* frame = frames_.find(id);
        return frame && images_.find(frame->image) ? frame : nullptr;
    }
    const SpriteFrame& operator[](FrameId id) const { return frames_[id]; }

    gfx::ImageStore& images() const { return images_; }
    // Goes up whenever a frame changes its layout or stops being usable.
    uint32_t revision() const { return revision_; }

private:
    gfx::ImageStore& images_;
    SlotPool<SpriteFrame> frames_;
    uint32_t revision_ = 0;
};

}  // namespace quadrille
