#include "material/shelf_packer.h"

#include <algorithm>

#include "core/reserve.h"

namespace quadrille {

std::optional<glm::uvec2> ShelfPacker::take(glm::uvec2 size) {
    const uint32_t height = (size.y + 3) & ~3U;
    const auto fits = [&](const Gap& gap) { return gap.width >= size.x; };
    // A shelf of about its height is best, then a new one, and then any at all.
    size_t best = 0;
    uint32_t leastWaste = UINT32_MAX;
    for (size_t i = 0; i < shelves_.size(); ++i) {
        const Shelf& shelf = shelves_[i];
        if (shelf.height < height) continue;
        const uint32_t waste = isEmpty(shelf) ? height / 2 + 1 : shelf.height - height;
        if (waste >= leastWaste || std::ranges::none_of(shelf.gaps, fits)) continue;
        best = i;
        leastWaste = waste;
    }
    if (leastWaste == UINT32_MAX) return std::nullopt;

    if (isEmpty(shelves_[best]) && shelves_[best].height > height) split(best, height);
    Shelf& shelf = shelves_[best];
    reserveAtLeast(shelf.gaps, shelf.taken + 3);
    ++shelf.taken;
    const auto gap = std::ranges::find_if(shelf.gaps, fits);
    const glm::uvec2 corner(gap->x, shelf.y);
    *gap = {gap->x + size.x, gap->width - size.x};
    if (gap->width == 0) shelf.gaps.erase(gap);
    return corner;
}

void ShelfPacker::split(size_t index, uint32_t height) {
    Shelf rest{shelves_[index].y + height, shelves_[index].height - height, {}};
    reserveAtLeast(spareGaps_, spareGaps_.size() + shelves_.size());
    if (!spareGaps_.empty()) {
        rest.gaps = std::move(spareGaps_.back());
        spareGaps_.pop_back();
    }
    rest.gaps.assign(1, {0, side_});
    shelves_.insert(shelves_.begin() + static_cast<ptrdiff_t>(index) + 1, std::move(rest));
    shelves_[index].height = height;
}

void ShelfPacker::giveBack(glm::uvec2 corner, glm::uvec2 size) {
    Shelf& owner = *std::ranges::find(shelves_, corner.y, &Shelf::y);
    --owner.taken;
    std::vector<Gap>& gaps = owner.gaps;
    gaps.insert(std::ranges::upper_bound(gaps, corner.x, {}, &Gap::x), {corner.x, size.x});
    for (auto gap = gaps.end() - 1; gap != gaps.begin(); --gap) {
        if (gap[-1].x + gap[-1].width != gap->x) continue;
        gap[-1].width += gap->width;
        gap = gaps.erase(gap);
    }
    for (auto shelf = shelves_.end() - 1; shelf != shelves_.begin(); --shelf) {
        if (!isEmpty(shelf[-1]) || !isEmpty(*shelf)) continue;
        shelf[-1].height += shelf->height;
        spareGaps_.push_back(std::move(shelf->gaps));
        shelf = shelves_.erase(shelf);
    }
}

}  // namespace quadrille
