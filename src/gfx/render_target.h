// An image that is drawn into. Its pixels live only on the GPU, top row first, and a lost context
// leaves it transparent.
#pragma once

#include "gfx/image_store.h"
#include "gfx/resource.h"

namespace quadrille::gfx {

class RenderTarget {
public:
    // The handle is null for one that no node can sample. A multisampled one has no texture, and
    // keeps nothing when it is resized.
    RenderTarget(Device& device, ImageId image, bool isMultisampled = false);

    ImageId image() const { return image_; }
    // Both are zero until it has been reserved.
    uint32_t texture() const { return texture_.name(); }
    uint32_t framebuffer() const { return framebuffer_.name(); }

    glm::ivec2 size() const { return size_; }
    bool isMultisampled() const { return isMultisampled_; }

    // Gives it this size and sampling. Resizing keeps the top left.
    void reserve(const Image& image);
    // For the bound framebuffer. Most targets never need either.
    void attachDepthAndStencil();

private:
    struct Object final : Resource {
        Object(Device& device, Kind kind) : Resource(device, kind) {}
        uint32_t& name() { return name_; }
        uint32_t name() const { return name_; }
    };

    void allocate(const Image& image);
    void attachBuffer(Object& buffer, uint32_t format, uint32_t attachment);

    Device& device_;
    ImageId image_;
    Object texture_;
    Object framebuffer_;
    Object depthAndStencil_;
    Object samples_;
    const bool isMultisampled_;
    glm::ivec2 size_{};
};

}  // namespace quadrille::gfx
