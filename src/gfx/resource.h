// The base of everything that stands for a GL object. The object is made on first use and may be
// released at any time, after which the resource makes it again.
#pragma once

#include <cstdint>

namespace quadrille::gfx {

class Device;

class Resource {
public:
    enum class Kind : uint8_t { Buffer, VertexArray, Program, Texture, Framebuffer, Renderbuffer };

    Resource(const Resource&) = delete;
    Resource& operator=(const Resource&) = delete;

    // Deletes the GL object, if there is one.
    void release();

protected:
    // The device must outlive the resource.
    Resource(Device& device, Kind kind);
    ~Resource();

    Device& device_;
    uint32_t name_ = 0;

private:
    friend class Device;

    Kind kind_;
    uint32_t index_;  // in the device's list
};

}  // namespace quadrille::gfx
