// An image that is drawn into. Its pixels live only on the GPU, top row first, and a lost context
// leaves it transparent.
#pragma once

#include "gfx/image_store.h"
#include "gfx/resource.h"

namespace quadrille::gfx {

class RenderTarget {
public:
    RenderTarget(Device& device, ImageId image);

    ImageId image() const { return image_; }
    // Zero until it has been bound.
    uint32_t texture() const { return texture_.name(); }

    // Makes it the framebuffer, at the image's present size. Resizing keeps the top left.
    void bind();
    // For the bound framebuffer. Most targets never need one.
    void attachStencil();

private:
    struct Object final : Resource {
        Object(Device& device, Kind kind) : Resource(device, kind) {}
        uint32_t& name() { return name_; }
        uint32_t name() const { return name_; }
    };

    void allocate(const Image& image);

    Device& device_;
    ImageId image_;
    Object texture_;
    Object framebuffer_;
    Object stencil_;
    glm::ivec2 size_{};
};

}  // namespace quadrille::gfx
