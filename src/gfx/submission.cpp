// The part of Device that turns recorded commands into GL calls.
#include <GLES3/gl3.h>

#include "gfx/device.h"

namespace quadrille::gfx {

void Device::submit() {
    const std::span commands = commands_.finish();
    for (const Command& command : commands) {
        if (command.type == Command::Type::Draw) uploadFor(command);
    }
    uploader_.upload();
    for (const Command& command : commands) {
        if (command.type == Command::Type::UnveilMipmaps) {
            objectFor(textures_, command.call.images[0]).unveilMipmaps();
        } else if (!isSkipped(command)) {
            execute(command);
        }
    }
    commands_.clear();
    bind(destination_);
}

bool Device::isSkipped(const Command& command) const {
    return (isRehearsing_ && !command.destination.surface) ||
           (command.type == Command::Type::Draw && !command.call.program->isUsable());
}

void Device::uploadFor(const Command& command) {
    const DrawCall& call = command.call;
    for (const ImageId image : call.images) textureOf(image, nullptr);
    for (const NamedImage& extra : call.extraImages) textureOf(extra.image, nullptr);
    if (isSkipped(command)) return;
    for (const uint32_t table : call.program->tables())
        uploader_.add(*call.tables[table], kFirstTableUnit + table);
}

void Device::bind(const Destination& destination) {
    const RenderTarget* drawn = destination.drawn();
    state_.bindFramebuffer(drawn ? drawn->framebuffer() : 0);
    state_.setViewport({0, 0, destination.size});
}

void Device::execute(const Command& command) {
    RenderTarget* const target = command.destination.drawn();
    const glm::ivec2 size = command.destination.size;
    bind(command.destination);
    glm::ivec4 scissor = command.call.coverage.scissor;
    // The canvas's rows run upwards. A target is drawn upside down, so that its top row is first.
    if (!target) scissor.y = size.y - scissor.y - scissor.w;
    state_.setScissor(scissor);
    state_.setStencil(command.call.coverage.stencil);

    switch (command.type) {
        case Command::Type::Draw:
            executeDraw(command);
            break;
        case Command::Type::ClearColor:
            state_.setClearColor(command.clearColor);
            glClear(GL_COLOR_BUFFER_BIT);
            break;
        case Command::Type::ClearDepth:
            if (target) target->attachDepthAndStencil();
            state_.setDepth({.write = true});
            glClear(GL_DEPTH_BUFFER_BIT);
            break;
        case Command::Type::ClearStencil:
            if (target) target->attachDepthAndStencil();
            glClear(GL_STENCIL_BUFFER_BIT);
            break;
        case Command::Type::Lend:
            lend(command);
            break;
        case Command::Type::Resolve:
        case Command::Type::Copy:
            transfer(command, scissor);
            break;
        case Command::Type::UnveilMipmaps:
            break;
    }
}

void Device::transfer(const Command& command, glm::ivec4 area) {
    const auto& [target, size, surface, samples] = command.destination;
    state_.bindFramebuffer(target ? target->framebuffer() : 0);
    if (command.type == Command::Type::Copy) {
        state_.bindForUpload(command.copyTo->texture());
        glCopyTexSubImage2D(GL_TEXTURE_2D, 0, command.copyAt.x, command.copyAt.y, area.x, area.y,
                            area.z, area.w);
        return;
    }
    const glm::ivec2 end(area.x + area.z, area.y + area.w);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, samples->framebuffer());
    glBlitFramebuffer(area.x, area.y, end.x, end.y, area.x, area.y, end.x, end.y,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, target->framebuffer());
}

void Device::executeDraw(const Command& command) {
    const DrawCall& call = command.call;
    call.program->use();
    for (const UniformValue& uniform : call.uniforms) call.program->set(uniform);
    bindImages(command);
    state_.setBlend(call.blend);
    state_.setDepth(call.depth);
    state_.setCull(call.cull, command.destination.target != nullptr);
    if (call.vertices) {
        call.vertices->bind(call.indices);
    } else {
        state_.bindVertexArray(0);
    }

    const auto mode = static_cast<GLenum>(call.topology);
    const auto count = static_cast<GLsizei>(call.count);
    if (call.instances > 0) {
        const GLenum type = call.hasWideIndices ? GL_UNSIGNED_INT : GL_UNSIGNED_SHORT;
        glDrawElementsInstanced(mode, count, type, nullptr, static_cast<GLsizei>(call.instances));
    } else if (call.indices) {
        glDrawElements(mode, count, GL_UNSIGNED_SHORT, bufferOffset(call.first * sizeof(uint16_t)));
    } else {
        glDrawArrays(mode, static_cast<GLint>(call.first), count);
    }
}

void Device::bindImages(const Command& command) {
    const DrawCall& call = command.call;
    const RenderTarget* surface = command.destination.surface;
    // WebGL wants a texture behind every sampler, even one that no vertex selects.
    for (uint32_t unit = 0; unit < call.program->imageCount(); ++unit) {
        const ImageId image =
            call.images.empty() ? ImageId{} : call.images[unit < call.images.size() ? unit : 0];
        const uint32_t texture =
            call.drawn.empty() ? textureOf(image, surface) : call.drawn[unit]->texture();
        state_.bindTexture(unit, texture);
    }
    uint32_t unit = kFirstExtraUnit;
    for (const std::string& name : call.program->extraSamplers()) {
        const auto given = std::ranges::find(call.extraImages, name, &NamedImage::name);
        const ImageId image = given == call.extraImages.end() ? ImageId{} : given->image;
        state_.bindTexture(unit++, textureOf(image, surface));
    }
    if (call.shadows) state_.bindTexture(kShadowUnit, call.shadows->texture());
    for (const uint32_t table : call.program->tables())
        state_.bindTexture(kFirstTableUnit + table, call.tables[table]->texture());
}

// A target that has never been drawn here, or is the surface being drawn, samples as transparent.
uint32_t Device::textureOf(ImageId image, const RenderTarget* surface) {
    const Image* found = images_.find(image);
    if (!found) {
        if (image) reportOnce({Status::TextureDestroyed, image.bits});
        return blank_.update();
    }
    if (found->drawnBy == 0) return objectFor(textures_, image).update();
    const RenderTarget& source = objectFor(targets_, image);
    if (&source == surface) reportOnce({Status::SamplesItself, image.bits});
    return &source == surface || source.texture() == 0 ? blank_.update() : source.texture();
}

void Device::lend(const Command& command) {
    state_.setBlend({});
    state_.setDepth({});
    state_.setCull(Cull::None, false);
    // With nothing of ours bound, a stray call cannot change any of our objects.
    state_.useProgram(0);
    state_.bindVertexArray(0);
    state_.bindVertexBuffer(0);
    state_.bindTexture(0, 0);
    state_.selectUnit(0);

    command.borrower->useContext(command.ticket);

    state_.reset();
    bind(command.destination);
    const GLenum buffer = command.destination.target ? GL_COLOR_ATTACHMENT0 : GL_BACK;
    glDrawBuffers(1, &buffer);
    glReadBuffer(buffer);
}

}  // namespace quadrille::gfx
