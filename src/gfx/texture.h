// One context's copy of an image. An image that cannot be uploaded is reported once and samples as
// transparent, where GL would draw black.
#pragma once

#include "gfx/image_store.h"
#include "gfx/resource.h"

namespace quadrille::gfx {

// Sets the filter and wrap mode of the bound texture.
void setSampling(const Image& image, bool hasMipmaps = false);

class Texture final : public Resource {
public:
    Texture(Device& device, ImageId image) : Resource(device, Kind::Texture), image_(image) {}

    ImageId image() const { return image_; }
    // Uploads the image if it has changed, and returns the GL name. The image must be alive, or
    // null for a blank.
    uint32_t update();
    // With `veils`, samplers do not see them until unveilMipmaps().
    void requestMipmaps(bool veils) {
        wantsMipmaps_ = true;
        isVeiled_ = veils;
    }
    void unveilMipmaps();
    bool wantsMipmaps() const { return wantsMipmaps_; }

private:
    void upload(const Image& image);
    void uploadRows(const Image& image, uint32_t since);
    void uploadMembers(const Image& sheet, bool isNew);

    ImageId image_;
    uint32_t revision_ = 0;
    bool wantsMipmaps_ = false;
    bool hasMipmaps_ = false;
    bool isVeiled_ = false;
};

}  // namespace quadrille::gfx
