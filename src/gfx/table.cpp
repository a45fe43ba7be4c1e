#include "gfx/table.h"

#include <GLES3/gl3.h>

#include "core/flag_scan.h"
#include "gfx/device.h"

namespace quadrille::gfx {
namespace {

struct TexelFormat {
    GLenum stored;
    GLenum given;
};

TexelFormat formatOf(uint32_t texelBytes) {
    if (texelBytes == 4) return {GL_R32UI, GL_RED_INTEGER};
    if (texelBytes == 8) return {GL_RG32UI, GL_RG_INTEGER};
    return {GL_RGBA32UI, GL_RGBA_INTEGER};
}

}  // namespace

void Table::takeEdits(std::vector<TableEdit>& edits, uint32_t unit) {
    const auto parts = static_cast<uint32_t>(editedParts_.size());
    const bool fits = name_ != 0 && parts * kPart <= textureRows_ * kWidth;
    if (!std::exchange(isEdited_, false) && fits) return;

    forEachRun(editedParts_.data(), 0, parts, [&](uint32_t first, uint32_t end, uint8_t) {
        std::fill_n(&editedParts_[first], end - first, 0);
        writtenEnd_ = std::max(writtenEnd_, end * kPart);
        if (fits) edits.push_back({this, first * kPart, end * kPart, unit});
    });
    if (fits) return;
    create();
    if (writtenEnd_ > 0) edits.push_back({this, 0, writtenEnd_, unit});
}

void Table::create() {
    release();
    // The spare rows let a scene grow by a quarter before all of it is uploaded again.
    const auto rows = static_cast<uint32_t>(editedParts_.size() * kPart / kWidth);
    textureRows_ = std::max(rows, std::min(rows + rows / 4 + 1, device_.maxTextureSize()));
    glGenTextures(1, &name_);
    device_.state().bindForUpload(name_);
    glTexStorage2D(GL_TEXTURE_2D, 1, formatOf(texelBytes_).stored, kWidth,
                   static_cast<GLsizei>(textureRows_));
    // Integer textures cannot be filtered, and one that asks to be reads as zeros.
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
#ifndef __EMSCRIPTEN__
    // WebGL's new textures hold zeros, but native ones hold whatever was there.
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, kWidth, static_cast<GLsizei>(textureRows_),
                    formatOf(texelBytes_).given, GL_UNSIGNED_INT,
                    std::vector<std::byte>(size_t{textureRows_} * kWidth * texelBytes_).data());
#endif
}

// Calls visit(first, width, height) for the end of a row, the whole rows, and the start of one.
template <class Visit>
void Table::forEachRectangle(const TableEdit& edit, Visit visit) const {
    uint32_t first = edit.first;
    uint32_t end = edit.end;
    if (first / kWidth == (end - 1) / kWidth) return visit(first, end - first, 1);
    const uint32_t slack = kBytesToACall / texelBytes_;
    if (first % kWidth <= slack) first -= first % kWidth;
    if (-end % kWidth <= slack) end += -end % kWidth;

    const uint32_t head = -first % kWidth;
    const uint32_t tail = end % kWidth;
    const uint32_t rows = (end - tail - first - head) / kWidth;
    if (head > 0) visit(first, head, 1);
    if (rows > 0) visit(first + head, kWidth, rows);
    if (tail > 0) visit(end - tail, tail, 1);
}

uint32_t Table::callsFor(const TableEdit& edit) const {
    uint32_t calls = 0;
    forEachRectangle(edit, [&](uint32_t, uint32_t, uint32_t) { ++calls; });
    return calls;
}

void Table::upload(const TableEdit& edit) {
    device_.state().bindTexture(edit.unit, name_);
    device_.state().selectUnit(edit.unit);
    forEachRectangle(edit, [this](uint32_t first, uint32_t width, uint32_t height) {
        uploadRectangle(first, width, height);
    });
}

void Table::uploadRectangle(uint32_t first, uint32_t width, uint32_t height) {
    const glm::ivec4 area(first % kWidth, first / kWidth, width, height);
    glTexSubImage2D(GL_TEXTURE_2D, 0, area.x, area.y, area.z, area.w, formatOf(texelBytes_).given,
                    GL_UNSIGNED_INT, texels_ + size_t{first} * texelBytes_);
    device_.countUpload(size_t{width} * height * texelBytes_);
}

}  // namespace quadrille::gfx
