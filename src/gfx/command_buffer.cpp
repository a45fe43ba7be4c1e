#include "gfx/command_buffer.h"

namespace quadrille::gfx {
namespace {

template <class T>
void append(std::vector<T>& pool, std::span<const T> items) {
    pool.insert(pool.end(), items.begin(), items.end());
}

// Points a span at its copy, which is next in a pool.
template <class T>
void redirect(std::span<const T>& items, const T*& next) {
    items = {next, items.size()};
    next += items.size();
}

}  // namespace

void CommandBuffer::clear() {
    commands_.clear();
    uniforms_.clear();
    floats_.clear();
    images_.clear();
    drawn_.clear();
    extraImages_.clear();
}

void CommandBuffer::add(const Command& command) {
    const DrawCall& call = command.call;
    for (const UniformValue& uniform : call.uniforms) append(floats_, uniform.floats);
    append(uniforms_, call.uniforms);
    append(images_, call.images);
    append(drawn_, call.drawn);
    append(extraImages_, call.extraImages);
    commands_.push_back(command);
}

std::span<const Command> CommandBuffer::finish() {
    const float* floats = floats_.data();
    for (UniformValue& uniform : uniforms_) redirect(uniform.floats, floats);

    const UniformValue* uniforms = uniforms_.data();
    const ImageId* images = images_.data();
    const RenderTarget* const* drawn = drawn_.data();
    const NamedImage* extraImages = extraImages_.data();
    for (Command& command : commands_) {
        redirect(command.call.uniforms, uniforms);
        redirect(command.call.images, images);
        redirect(command.call.drawn, drawn);
        redirect(command.call.extraImages, extraImages);
    }
    return commands_;
}

}  // namespace quadrille::gfx
