#include "gfx/data_texture.h"

#include <GLES3/gl3.h>

#include <algorithm>
#include <utility>

#include "core/byte_scan.h"
#include "gfx/device.h"

namespace quadrille::gfx {
namespace {

// One more upload costs about as much as copying this many clean rows.
constexpr uint32_t kLongestGap = 8;

}  // namespace

void DataTexture::resize(uint32_t rows) {
    editedRows_.resize(rows);
    usedRows_.resize(rows);
    floats_.resize(size_t{rows} * kFloatsPerRow);
    release();
}

void DataTexture::bind(uint32_t unit) {
    if (name_ == 0) create(unit);
    device_.state().bindTexture(unit, name_);
    if (!std::exchange(edited_, false)) return;

    const auto rows = static_cast<uint32_t>(editedRows_.size());
    uint32_t pendingFirst = 0;
    uint32_t pendingEnd = 0;
    forEachRun(editedRows_.data(), 0, rows, [&](uint32_t first, uint32_t end, uint8_t) {
        if (pendingEnd == 0 || first > pendingEnd + kLongestGap || !usedRows_[pendingEnd]) {
            upload(unit, pendingFirst, pendingEnd);
            pendingFirst = first;
        }
        pendingEnd = end;
    });
    upload(unit, pendingFirst, pendingEnd);
}

void DataTexture::create(uint32_t unit) {
    glGenTextures(1, &name_);
    device_.state().bindTexture(unit, name_);
    device_.state().selectUnit(unit);
    glTexStorage2D(GL_TEXTURE_2D, 1, GL_RGBA32F, kWidth, static_cast<GLsizei>(editedRows_.size()));
    // Float textures cannot be filtered, and one that asks to be reads as zeros.
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    editedRows_ = usedRows_;
    edited_ = true;
}

void DataTexture::upload(uint32_t unit, uint32_t firstRow, uint32_t endRow) {
    if (firstRow == endRow) return;
    device_.state().selectUnit(unit);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, static_cast<GLint>(firstRow), kWidth,
                    static_cast<GLsizei>(endRow - firstRow), GL_RGBA, GL_FLOAT,
                    &floats_[firstRow * size_t{kFloatsPerRow}]);
    device_.countUpload((endRow - firstRow) * size_t{kFloatsPerRow} * sizeof(float));
    std::fill(editedRows_.begin() + firstRow, editedRows_.begin() + endRow, 0);
}

}  // namespace quadrille::gfx
