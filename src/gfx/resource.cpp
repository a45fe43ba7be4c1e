#include "gfx/resource.h"

#include <GLES3/gl3.h>

#include "gfx/device.h"

namespace quadrille::gfx {

Resource::Resource(Device& device, Kind kind)
    : device_(device), kind_(kind), index_(static_cast<uint32_t>(device.resources_.size())) {
    device.resources_.push_back(this);
}

Resource::~Resource() {
    release();
    Resource* last = device_.resources_.back();
    last->index_ = index_;
    device_.resources_[index_] = last;
    device_.resources_.pop_back();
}

void Resource::release() {
    if (name_ == 0) return;
    switch (kind_) {
        case Kind::Buffer:
            glDeleteBuffers(1, &name_);
            break;
        case Kind::VertexArray:
            glDeleteVertexArrays(1, &name_);
            break;
        case Kind::Program:
            glDeleteProgram(name_);
            break;
        case Kind::Texture:
            glDeleteTextures(1, &name_);
            break;
        case Kind::Framebuffer:
            glDeleteFramebuffers(1, &name_);
            break;
        case Kind::Renderbuffer:
            glDeleteRenderbuffers(1, &name_);
            break;
    }
    name_ = 0;
    // Native GL hands the name out again, and the next object would look as if it were bound.
    device_.state().forget();
}

}  // namespace quadrille::gfx
