// The page's images, apart from any GL context. Every Device makes its own textures from them, and
// makes them again after a lost context.
#pragma once

#include <glm/vec2.hpp>

#include "core/slot_pool.h"

namespace quadrille::gfx {

inline constexpr uint32_t kMaxImageSize = 16384;

enum class Filter : uint8_t { Linear, Nearest };
enum class Wrap : uint8_t { Clamp, Repeat, Mirror };

struct Image {
    glm::uvec2 size{};
    Filter filter = Filter::Linear;
    Wrap wrap = Wrap::Clamp;
    bool mipmaps = false;
    uint32_t drawnBy = 0;   // for a render target, the bits of its node's handle
    uint32_t revision = 0;  // of the store, when the pixels last changed
};

using ImageId = Handle<Image>;

// Whoever holds the pixels. In a browser they stay in ImageBitmaps and never enter wasm memory.
class PixelSource {
public:
    virtual ~PixelSource() = default;

    // Fills level 0 of the bound 2D texture with premultiplied RGBA, top row first.
    virtual bool upload(ImageId image) = 0;
};

class ImageStore {
public:
    explicit ImageStore(PixelSource& pixels) : pixels_(pixels) {}

    ImageId create(const Image& image) { return images_.add(image); }
    void destroy(ImageId id) {
        images_.remove(id);
        ++revision_;
    }
    void markChanged(ImageId id, glm::uvec2 size) {
        images_[id].size = size;
        images_[id].revision = ++revision_;
    }

    const Image* find(ImageId id) const { return images_.find(id); }
    PixelSource& pixels() const { return pixels_; }
    uint32_t slotCount() const { return images_.slotCount(); }
    // Goes up whenever an image changes or is destroyed.
    uint32_t revision() const { return revision_; }

private:
    PixelSource& pixels_;
    SlotPool<Image> images_;
    uint32_t revision_ = 0;
};

}  // namespace quadrille::gfx
