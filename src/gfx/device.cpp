#include "gfx/device.h"

#include <GLES3/gl3.h>

#include <algorithm>

namespace quadrille::gfx {

Device::Device(const ImageStore& images) : images_(images) {}

void Device::beginFrame() {
    counts_ = {};
    problems_.clear();
}

void Device::report(Problem problem) {
    if (std::ranges::find(problems_, problem) == problems_.end()) problems_.push_back(problem);
}

void Device::beginPass(glm::ivec4 viewport, glm::vec4 clearColor) {
    state_.setViewport(viewport);
    state_.setClearColor(clearColor);
    glClear(GL_COLOR_BUFFER_BIT);
}

void Device::draw(const DrawCall& call) {
    if (!call.program->use()) return;
    for (const UniformValue& uniform : call.uniforms) call.program->set(uniform);
    // WebGL wants a texture behind every sampler, even one that no vertex selects.
    for (uint32_t unit = 0; unit < call.program->imageCount(); ++unit) {
        textureOf(call.images[unit < call.images.size() ? unit : 0]).bind(unit);
    }
    uint32_t tableUnit = kTextureUnits;
    for (DataTexture* table : call.tables) table->bind(tableUnit++);
    state_.setBlend(call.blend);

    const auto count = static_cast<GLsizei>(call.count);
    if (call.vertices) {
        call.vertices->bind();
        glDrawElements(GL_TRIANGLES, count, GL_UNSIGNED_SHORT,
                       bufferOffset(call.first * sizeof(uint16_t)));
        counts_.indices += call.count;
    } else {
        state_.bindVertexArray(0);
        glDrawArrays(GL_TRIANGLES, 0, count);
    }
    ++counts_.drawCalls;
}

Texture& Device::textureOf(ImageId image) {
    if (image.slot() >= textures_.size()) textures_.resize(images_.slotCount());
    std::unique_ptr<Texture>& texture = textures_[image.slot()];
    if (!texture || texture->image() != image) texture = std::make_unique<Texture>(*this, image);
    return *texture;
}

void Device::collectTextures() {
    for (std::unique_ptr<Texture>& texture : textures_) {
        if (texture && !images_.find(texture->image())) texture.reset();
    }
}

void Device::releaseAll() {
    for (Resource* resource : resources_) resource->release();
    state_.forget();
    maxTextureSize_ = 0;
}

uint32_t Device::maxTextureSize() {
    if (maxTextureSize_ == 0) {
        GLint size = 0;
        glGetIntegerv(GL_MAX_TEXTURE_SIZE, &size);
        maxTextureSize_ = size;
    }
    return maxTextureSize_;
}

}  // namespace quadrille::gfx
