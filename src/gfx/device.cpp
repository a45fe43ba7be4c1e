#include "gfx/device.h"

#include <GLES3/gl3.h>

#include <algorithm>

namespace quadrille::gfx {

Device::Device(const ImageStore& images) : images_(images), blank_(*this, {}) {}

void Device::beginFrame() {
    counts_ = {};
    drawsLeft_ = UINT32_MAX;
    isRehearsing_ = false;
    problems_.clear();
    commands_.clear();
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
    destination_.surface = nullptr;
    surfaceSize_ = size;
    divert(nullptr);
}

void Device::useTarget(ImageId image) {
    destination_.surface = &objectFor(targets_, image);
    destination_.surface->reserve(*images_.find(image));
    surfaceSize_ = images_.find(image)->size;
    divert(nullptr);
}

void Device::divert(RenderTarget* scratch, glm::ivec2 size) {
    if (scratch) scratch->reserve({.size = size});
    destination_.target = scratch ? scratch : destination_.surface;
    destination_.size = scratch ? size : surfaceSize_;
}

void Device::clearColor(glm::vec4 color) {
    commands_.add({Command::Type::ClearColor,
                   destination_,
                   {.coverage = {{0, 0, destination_.size}}},
                   color});
}

void Device::clearDepth() {
    commands_.add(
        {Command::Type::ClearDepth, destination_, {.coverage = {{0, 0, destination_.size}}}});
}

void Device::clearStencil(glm::ivec4 scissor) {
    commands_.add({Command::Type::ClearStencil, destination_, {.coverage = {scissor}}});
}

void Device::draw(const DrawCall& call) {
    if (drawsLeft_ == 0) return;
    // Its result is asked for only in submit, so that a frame's new programs are made side by side.
    call.program->start();
    if (call.program->hasFailed()) return;
    --drawsLeft_;
    ++counts_.drawCalls;
    if (call.indices && call.instances == 0) counts_.indices += call.count;
    commands_.add({Command::Type::Draw, destination_, call});
}

void Device::lendContext(const Coverage& coverage, Borrower& borrower, uint32_t ticket) {
    commands_.add(
        {Command::Type::Lend, destination_, {.coverage = coverage}, {}, &borrower, ticket});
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
