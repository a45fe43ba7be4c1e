#include "gfx/texture.h"

#include <GLES3/gl3.h>

#include "gfx/device.h"

namespace quadrille::gfx {

void setSampling(const Image& image) {
    constexpr std::array kWraps{GL_CLAMP_TO_EDGE, GL_REPEAT, GL_MIRRORED_REPEAT};
    const GLint wrap = kWraps[static_cast<size_t>(image.wrap)];
    const bool linear = image.filter == Filter::Linear;
    const GLint filter = linear ? GL_LINEAR : GL_NEAREST;
    const GLint mipmapFilter = linear ? GL_LINEAR_MIPMAP_LINEAR : GL_NEAREST_MIPMAP_LINEAR;
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wrap);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wrap);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, image.mipmaps ? mipmapFilter : filter);
}

void Texture::bind(uint32_t unit) {
    constexpr Image kBlank;
    const Image& image = image_ ? *device_.images().find(image_) : kBlank;
    const bool isNew = name_ == 0;
    if (isNew) glGenTextures(1, &name_);
    device_.state().bindTexture(unit, name_);
    if (!isNew && revision_ == image.revision) return;

    device_.state().selectUnit(unit);
    if (isNew) setSampling(image);
    upload(image);
    if (image.mipmaps) glGenerateMipmap(GL_TEXTURE_2D);
    revision_ = image.revision;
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
