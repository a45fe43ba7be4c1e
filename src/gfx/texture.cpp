#include "gfx/texture.h"

#include <GLES3/gl3.h>

#include "gfx/device.h"

namespace quadrille::gfx {
namespace {

// Makes columns [first, end) take in a band's new tiles. False if it has none.
bool widenToNewTiles(const PixelRows& rows, uint32_t band, uint32_t since, uint32_t& first,
                     uint32_t& end) {
    bool hasNew = false;
    for (uint32_t x = 0; x < rows.columns; ++x) {
        if (rows.tiles[size_t{band} * rows.columns + x] <= since) continue;
        first = std::min(first, x);
        end = std::max(end, x + 1);
        hasNew = true;
    }
    return hasNew;
}

}  // namespace

void setSampling(const Image& image, bool hasMipmaps) {
    constexpr std::array kWraps{GL_CLAMP_TO_EDGE, GL_REPEAT, GL_MIRRORED_REPEAT};
    const GLint wrap = kWraps[static_cast<size_t>(image.wrap)];
    const bool linear = image.filter == Filter::Linear;
    const GLint filter = linear ? GL_LINEAR : GL_NEAREST;
    const GLint mipmapFilter = linear ? GL_LINEAR_MIPMAP_LINEAR : GL_NEAREST_MIPMAP_NEAREST;
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wrap);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wrap);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, hasMipmaps ? mipmapFilter : filter);
}

uint32_t Texture::update() {
    const Image blank;
    const Image& image = image_ ? *device_.images().find(image_) : blank;
    const bool isNew = name_ == 0;
    const bool isStale = isNew || revision_ != image.version();
    wantsMipmaps_ |= image.mipmaps;
    if (!isStale && hasMipmaps_ == wantsMipmaps_) return name_;

    if (isNew) glGenTextures(1, &name_);
    device_.state().bindForUpload(name_);
    if (std::exchange(hasMipmaps_, wantsMipmaps_) != wantsMipmaps_ || isNew)
        setSampling(image, hasMipmaps_ && !isVeiled_);
    if (isStale && image.members.empty() && !image.rows) {
        upload(image);
    } else if (isStale) {
        // Not with glTexStorage2D, whose levels cannot be added to.
        const glm::ivec2 size = image.size;
        if (isNew) {
            glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size.x, size.y, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                         nullptr);
        }
        image.rows ? uploadRows(image, isNew ? 0 : revision_) : uploadMembers(image, isNew);
    }
    if (hasMipmaps_) glGenerateMipmap(GL_TEXTURE_2D);
    revision_ = image.version();
    return name_;
}

void Texture::unveilMipmaps() {
    isVeiled_ = false;
    device_.state().bindForUpload(name_);
    setSampling(*device_.images().find(image_), true);
}

// Each run of rows with new tiles goes up as one rectangle, as wide as those tiles reach.
void Texture::uploadRows(const Image& image, uint32_t since) {
    const PixelRows& rows = *image.rows;
    const uint32_t bands = image.size.y / PixelRows::kTile.y;
    glPixelStorei(GL_UNPACK_ROW_LENGTH, static_cast<GLint>(image.size.x));
    for (uint32_t y = 0; y < bands;) {
        glm::uvec2 low(rows.columns, y);
        glm::uvec2 high(0, y);
        while (high.y < bands && widenToNewTiles(rows, high.y, since, low.x, high.x)) ++high.y;
        y = high.y + 1;
        if (high.y == low.y) continue;
        const glm::ivec2 corner = low * PixelRows::kTile;
        const glm::ivec2 size = (high - low) * PixelRows::kTile;
        glTexSubImage2D(GL_TEXTURE_2D, 0, corner.x, corner.y, size.x, size.y, GL_RGBA,
                        GL_UNSIGNED_BYTE, &rows.texels[size_t{image.size.x} * corner.y + corner.x]);
        device_.countUpload(size_t{4} * size.x * size.y);
    }
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
}

void Texture::uploadMembers(const Image& sheet, bool isNew) {
    for (const ImageId id : sheet.members) {
        const Image& member = *device_.images().find(id);
        if (!isNew && member.version() <= revision_) continue;
        const size_t texels = size_t{member.size.x} * member.size.y;
        device_.countUpload(4 * texels);
        if (device_.images().pixels().uploadAt(id, member.offset)) continue;

        device_.report({Status::UploadFailed, id.bits});
        const glm::ivec4 area(member.offset, member.size);
        glTexSubImage2D(GL_TEXTURE_2D, 0, area.x, area.y, area.z, area.w, GL_RGBA, GL_UNSIGNED_BYTE,
                        std::vector<uint32_t>(texels).data());
    }
}

void Texture::upload(const Image& image) {
    const bool fits = std::max(image.size.x, image.size.y) <= device_.maxTextureSize();
    if (image_ && fits && device_.images().pixels().upload(image_)) {
        device_.countUpload(size_t{4} * image.size.x * image.size.y);
        return;
    }
    if (image_) device_.report({fits ? Status::UploadFailed : Status::ImageTooLarge, image_.bits});
    constexpr uint32_t kTransparent = 0;
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, &kTransparent);
}

}  // namespace quadrille::gfx
