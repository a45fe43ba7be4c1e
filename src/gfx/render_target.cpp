#include "gfx/render_target.h"

#include <GLES3/gl3.h>

#include <glm/common.hpp>

#include "gfx/device.h"

namespace quadrille::gfx {

RenderTarget::RenderTarget(Device& device, ImageId image, bool isMultisampled)
    : device_(device),
      image_(image),
      texture_(device, Resource::Kind::Texture),
      framebuffer_(device, Resource::Kind::Framebuffer),
      depthAndStencil_(device, Resource::Kind::Renderbuffer),
      samples_(device, Resource::Kind::Renderbuffer),
      isMultisampled_(isMultisampled) {}

void RenderTarget::reserve(const Image& image) {
    if (framebuffer_.name() != 0 && size_ == glm::ivec2(image.size)) return;
    if (framebuffer_.name() == 0) glGenFramebuffers(1, &framebuffer_.name());
    device_.state().bindFramebuffer(framebuffer_.name());
    if (!isMultisampled_) return allocate(image);
    size_ = image.size;
    depthAndStencil_.release();
    samples_.release();
    attachBuffer(samples_, GL_RGBA8, GL_COLOR_ATTACHMENT0);
}

void RenderTarget::allocate(const Image& image) {
    StateCache& state = device_.state();
    const glm::ivec2 kept =
        texture_.name() == 0 ? glm::ivec2(0) : glm::min(size_, glm::ivec2(image.size));
    size_ = image.size;
    GLuint fresh = 0;
    glGenTextures(1, &fresh);
    state.bindForUpload(fresh);
    setSampling(image);
    glTexStorage2D(GL_TEXTURE_2D, 1, GL_RGBA8, size_.x, size_.y);

    const auto attach = [](GLuint texture) {
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
    };
    // WebGL's new textures are transparent, but native ones hold whatever was there.
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, GL_RENDERBUFFER, 0);
    attach(fresh);
    state.setScissor({0, 0, size_});
    state.setStencil({});
    state.setClearColor({});
    glClear(GL_COLOR_BUFFER_BIT);
    if (kept.x > 0) {
        attach(texture_.name());
        glCopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 0, 0, kept.x, kept.y);
        attach(fresh);
    }
    depthAndStencil_.release();
    texture_.release();
    texture_.name() = fresh;
}

void RenderTarget::attachDepthAndStencil() {
    if (depthAndStencil_.name() == 0)
        attachBuffer(depthAndStencil_, GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL_ATTACHMENT);
}

void RenderTarget::attachBuffer(Object& buffer, uint32_t format, uint32_t attachment) {
    // Every WebGL 2 has this many.
    constexpr GLsizei kSamples = 4;
    glGenRenderbuffers(1, &buffer.name());
    glBindRenderbuffer(GL_RENDERBUFFER, buffer.name());
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, isMultisampled_ ? kSamples : 0, format,
                                     size_.x, size_.y);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer.name());
}

}  // namespace quadrille::gfx
