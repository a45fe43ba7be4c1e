#include "material/dynamic_atlas.h"

namespace quadrille {

void DynamicAtlas::add(gfx::ImageId id) {
    const gfx::Image image = *images_.find(id);
    const bool isSmall = std::max(image.size.x, image.size.y) <= kSheetSide &&
                         image.size.x * image.size.y <= kMostTexels;
    if (!isSmall || image.drawnBy != 0 || image.mipmaps || image.wrap != gfx::Wrap::Clamp) return;

    for (size_t i = 0;; ++i) {
        if (i == sheets_.size()) {
            const gfx::ImageId fresh = images_.create({glm::uvec2(kSheetSide), image.filter});
            if (!fresh) return;
            sheets_.push_back({fresh, ShelfPacker(kSheetSide)});
        }
        if (images_.find(sheets_[i].image)->filter != image.filter) continue;
        if (const std::optional<glm::uvec2> offset = sheets_[i].packer.take(image.size)) {
            images_.join(id, sheets_[i].image, *offset);
            return;
        }
    }
}

void DynamicAtlas::remove(gfx::ImageId id) {
    const gfx::Image* image = images_.find(id);
    if (!image || !image->sheet) return;
    const auto sheet = std::ranges::find(sheets_, image->sheet, &Sheet::image);
    sheet->packer.giveBack(image->offset, image->size);
    images_.leave(id);
    if (!images_.find(sheet->image)->members.empty()) return;
    images_.destroy(sheet->image);
    sheets_.erase(sheet);
}

}  // namespace quadrille
