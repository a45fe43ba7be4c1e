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
    if (beforeCanvas && !isRehearsing_) beforeCanvas();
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

void Device::divert(RenderTarget* scratch, glm::ivec2 size, RenderTarget* samples) {
    destination_.samples = samples;
    if (scratch) scratch->reserve({.size = size});
    destination_.target = scratch ? scratch : destination_.surface;
    destination_.size = scratch ? size : surfaceSize_;
}

void Device::resolve(glm::ivec4 area) {
    if (destination_.samples)
        commands_.add({Command::Type::Resolve, destination_, {.coverage = {area}}});
}

void Device::copy(glm::ivec4 area, RenderTarget& to, glm::ivec2 corner) {
    resolve(area);
    commands_.add({.type = Command::Type::Copy,
                   .destination = destination_,
                   .call = {.coverage = {area}},
                   .copyTo = &to,
                   .copyAt = corner});
}

void Device::requestMipmaps(ImageId image) {
    const Image& found = *images_.find(image);
    if (found.drawnBy != 0 || found.rows || hasMipmaps(image)) return;
    // The shaders of the draws so far were chosen for an image that has none.
    const bool veils = commands_.samples(image);
    objectFor(textures_, image).requestMipmaps(veils);
    if (veils) commands_.add({Command::Type::UnveilMipmaps, destination_, {.images = {&image, 1}}});
}

bool Device::hasMipmaps(ImageId image) const {
    const Texture* texture =
        image.slot() < textures_.size() ? textures_[image.slot()].get() : nullptr;
    return images_.find(image)->mipmaps ||
           (texture && texture->image() == image && texture->wantsMipmaps());
}

void Device::clearColor(glm::vec4 color, std::optional<glm::ivec4> scissor) {
    commands_.add({Command::Type::ClearColor,
                   destination_,
                   {.coverage = {scissor.value_or(glm::ivec4(0, 0, destination_.size))}},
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
