#include "gfx/device.h"

#include <GLES3/gl3.h>

#include <algorithm>

namespace quadrille::gfx {
namespace {

// The object for an image in a table by slot, made afresh if the slot has passed to another image.
template <class T>
T& objectFor(std::vector<std::unique_ptr<T>>& table, Device& device, ImageId image) {
    if (image.slot() >= table.size()) table.resize(device.images().slotCount());
    std::unique_ptr<T>& object = table[image.slot()];
    if (!object || object->image() != image) object = std::make_unique<T>(device, image);
    return *object;
}

}  // namespace

Device::Device(const ImageStore& images) : images_(images), blank_(*this, {}) {}

void Device::beginFrame() {
    counts_ = {};
    drawsLeft_ = UINT32_MAX;
    problems_.clear();
}

void Device::report(const Problem& problem) {
    if (std::ranges::find(problems_, problem) == problems_.end()) problems_.push_back(problem);
}

void Device::reportOnce(const Problem& problem) {
    if (std::ranges::find(reported_, problem) != reported_.end()) return;
    reported_.push_back(problem);
    report(problem);
}

void Device::useCanvas(glm::ivec2 size) {
    surface_ = nullptr;
    surfaceSize_ = size;
    divert(nullptr);
}

void Device::useTarget(ImageId image) {
    surface_ = &objectFor(targets_, *this, image);
    surfaceSize_ = images_.find(image)->size;
    divert(nullptr);
}

void Device::divert(RenderTarget* scratch, glm::ivec2 size) {
    target_ = scratch ? scratch : surface_;
    targetSize_ = scratch ? size : surfaceSize_;
    bindTarget();
}

void Device::bindTarget() {
    if (!target_) {
        state_.bindFramebuffer(0);
    } else if (target_->image()) {
        target_->bind(*images_.find(target_->image()));
    } else {
        target_->bind({.size = targetSize_});
    }
    state_.setViewport({0, 0, targetSize_});
}

void Device::setCoverage(const Coverage& coverage) {
    glm::ivec4 scissor = coverage.scissor;
    // The canvas's rows run upwards. A target is drawn upside down, so that its top row is first.
    if (!target_) scissor.y = targetSize_.y - scissor.y - scissor.w;
    state_.setScissor(scissor);
    state_.setStencil(coverage.stencil);
}

void Device::clearColor(glm::vec4 color) {
    setCoverage({{0, 0, targetSize_}});
    state_.setClearColor(color);
    glClear(GL_COLOR_BUFFER_BIT);
}

void Device::clearDepth() {
    if (target_) target_->attachDepthAndStencil();
    setCoverage({{0, 0, targetSize_}});
    state_.setDepth({.write = true});
    glClear(GL_DEPTH_BUFFER_BIT);
}

void Device::clearStencil(glm::ivec4 scissor) {
    if (target_) target_->attachDepthAndStencil();
    setCoverage({scissor});
    glClear(GL_STENCIL_BUFFER_BIT);
}

void Device::draw(const DrawCall& call) {
    if (drawsLeft_ == 0 || !call.program->use()) return;
    --drawsLeft_;
    for (const UniformValue& uniform : call.uniforms) call.program->set(uniform);
    bindImages(call);
    state_.setBlend(call.blend);
    state_.setDepth(call.depth);
    state_.setCull(call.cull, target_ != nullptr);
    setCoverage(call.coverage);
    if (call.vertices) {
        call.vertices->bind(call.indices);
    } else {
        state_.bindVertexArray(0);
    }

    const auto mode = static_cast<GLenum>(call.topology);
    const auto count = static_cast<GLsizei>(call.count);
    if (call.instances > 0) {
        glDrawElementsInstanced(mode, count, GL_UNSIGNED_INT, nullptr,
                                static_cast<GLsizei>(call.instances));
    } else if (call.indices) {
        glDrawElements(mode, count, GL_UNSIGNED_SHORT, bufferOffset(call.first * sizeof(uint16_t)));
        counts_.indices += call.count;
    } else {
        glDrawArrays(mode, static_cast<GLint>(call.first), count);
    }
    ++counts_.drawCalls;
}

void Device::bindImages(const DrawCall& call) {
    // WebGL wants a texture behind every sampler, even one that no vertex selects.
    for (uint32_t unit = 0; unit < call.program->imageCount(); ++unit) {
        if (call.drawn.empty()) {
            bindImage(unit, call.images[unit < call.images.size() ? unit : 0]);
        } else {
            state_.bindTexture(unit, call.drawn[unit]->texture());
        }
    }
    uint32_t unit = kFirstExtraUnit;
    for (const std::string& name : call.program->extraSamplers()) {
        const auto given = std::ranges::find(call.extraImages, name, &NamedImage::name);
        bindImage(unit++, given == call.extraImages.end() ? ImageId{} : given->image);
    }
    if (call.shadows) state_.bindTexture(kShadowUnit, call.shadows->texture());
    if (call.clips) call.clips->bind(kClipUnit);
    if (call.table) call.table->bind(kTableUnit);
}

// A target that has never been drawn here, or is being drawn now, samples as transparent.
void Device::bindImage(uint32_t unit, ImageId image) {
    if (!images_.find(image)) {
        if (image) reportOnce({Status::TextureDestroyed, image.bits});
        blank_.bind(unit);
        return;
    }
    if (images_.find(image)->drawnBy == 0) {
        objectFor(textures_, *this, image).bind(unit);
        return;
    }
    const RenderTarget& source = objectFor(targets_, *this, image);
    if (&source == surface_) reportOnce({Status::SamplesItself, image.bits});
    if (&source == surface_ || source.texture() == 0) {
        blank_.bind(unit);
    } else {
        state_.bindTexture(unit, source.texture());
    }
}

void Device::lendContext(const Coverage& coverage) {
    state_.setBlend({});
    state_.setDepth({});
    state_.setCull(Cull::None, false);
    setCoverage(coverage);
    // With nothing of ours bound, a stray call cannot change any of our objects.
    state_.useProgram(0);
    state_.bindVertexArray(0);
    state_.bindVertexBuffer(0);
    state_.bindTexture(0, 0);
    state_.selectUnit(0);
}

void Device::reclaimContext() {
    state_.reset();
    bindTarget();
    const GLenum buffer = target_ ? GL_COLOR_ATTACHMENT0 : GL_BACK;
    glDrawBuffers(1, &buffer);
    glReadBuffer(buffer);
}

void Device::collectTexture(Slot imageSlot) {
    const auto collect = [&](auto& table) {
        if (imageSlot >= table.size()) return;
        auto& object = table[imageSlot];
        if (object && !images_.find(object->image())) object.reset();
    };
    collect(textures_);
    collect(targets_);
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
