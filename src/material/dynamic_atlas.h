// Packs small images into shared sheets, so that a draw's 16 textures hold thousands of them. They
// need no padding, as shaders never sample outside a frame. An image keeps its place until it is
// removed.
#pragma once

#include "gfx/image_store.h"
#include "material/shelf_packer.h"

namespace quadrille {

class DynamicAtlas {
public:
    static constexpr uint32_t kSheetSide = 1024;
    static constexpr uint32_t kMostTexels = 256 * 256;  // of an image that is packed

    explicit DynamicAtlas(gfx::ImageStore& images) : images_(images) {}

    // It leaves alone what is large, is drawn into, or would look different in a sheet.
    void add(gfx::ImageId id);
    // A sheet is destroyed with its last member.
    void remove(gfx::ImageId id);

private:
    struct Sheet {
        gfx::ImageId image;
        ShelfPacker packer;
    };

    gfx::ImageStore& images_;
    std::vector<Sheet> sheets_;
};

}  // namespace quadrille
