#include "kinds/text/glyph_atlas.h"

namespace quadrille {
namespace {

// What these take of memory, in texels.
constexpr size_t kEntryLoad = 32;
constexpr size_t kQuadLoad = 32;
constexpr size_t kSheetTexels = size_t{GlyphAtlas::kSheetSide} * GlyphAtlas::kSheetSide;

bool isClear(const PixelView& pixels, glm::ivec2 start, int step, int count) {
    uint32_t any = 0;
    const uint32_t* first = pixels.at(start);
    for (ptrdiff_t i = 0; i < count; ++i) any |= first[i * step];
    return any == 0;
}

}  // namespace

GlyphAtlas::Sheet* GlyphAtlas::openSheet() {
    const auto spare = std::ranges::find(sheets_, Use::Spare, &Sheet::use);
    Sheet* sheet = spare == sheets_.end() ? nullptr : spare->get();
    if (!sheet) {
        auto fresh =
            std::make_unique<Sheet>(gfx::ImageId{}, gfx::PixelRows(glm::uvec2(kSheetSide)));
        sheets_.reserve(sheets_.size() + 1);
        destroyed_.reserve(destroyed_.size() + sheets_.size() + 1);
        fresh->image = images_.create({.size = glm::uvec2(kSheetSide), .rows = &fresh->rows});
        if (!fresh->image) return nullptr;
        sheet = sheets_.emplace_back(std::move(fresh)).get();
    }
    sheet->use = Use::Current;
    return sheet;
}

GlyphPicture GlyphAtlas::copy(const PixelView& pixels, glm::ivec2 trimmed) {
    const glm::ivec2 size = pixels.size;
    load_ += kEntryLoad;
    if (size.y == 0) return {};
    // Taller shelves come in coarser steps, so that few are open at once.
    const int step = std::max(kShelfStep, static_cast<int>(std::bit_ceil<uint32_t>(size.y)) / 8);
    const int height = (size.y + step - 1) / step * step;
    Cursor& shelf = shelves_[height / kShelfStep - 1];
    if (!shelf.sheet || shelf.corner.x + size.x > kSheetSide) {
        if (!nextShelf_.sheet || nextShelf_.corner.y + height > kSheetSide)
            nextShelf_ = {openSheet()};
        if (!nextShelf_.sheet) return {};
        shelf = nextShelf_;
        nextShelf_.corner.y += height;
        load_ += size_t{kSheetSide} * height;
    }
    Sheet& sheet = *shelf.sheet;
    const glm::ivec2 corner = shelf.corner;
    shelf.corner.x += size.x;
    uint32_t* const first = &sheet.rows.texels[corner.y * kSheetSide + corner.x];
    for (int y = 0; y < size.y; ++y)
        std::copy_n(pixels.at({0, y}), size.x, first + ptrdiff_t{y} * kSheetSide);
    images_.addArea(sheet.image, corner, size);
    return {sheet.image, {first, size, kSheetSide}, corner, trimmed};
}

const GlyphPicture& GlyphAtlas::add(uint64_t key, const PixelView& pixels) {
    glm::ivec2 low(0);
    glm::ivec2 high = pixels.size;
    while (low.y < high.y && isClear(pixels, low, 1, high.x)) ++low.y;
    if (low.y == high.y) return pictures_.add(key, copy({}, {}));
    while (isClear(pixels, {0, high.y - 1}, 1, high.x)) --high.y;
    while (isClear(pixels, low, pixels.stride, high.y - low.y)) ++low.x;
    while (isClear(pixels, {high.x - 1, low.y}, pixels.stride, high.y - low.y)) --high.x;
    // One clear texel stays, for its edge to fade into when it is turned or scaled.
    low = glm::max(low - 1, 0);
    high = glm::min(high + 1, pixels.size);
    return pictures_.add(key, copy({pixels.at(low), high - low, pixels.stride}, low));
}

const GlyphPicture* GlyphAtlas::findOld(uint64_t key) {
    const GlyphPicture* old = oldPictures_.find(key);
    return old ? &pictures_.add(key, copy(old->pixels, old->trimmed)) : nullptr;
}

const GlyphPicture& GlyphAtlas::stripe() {
    static constexpr std::array<uint32_t, 9> kTexels{0, 0, 0, UINT32_MAX, UINT32_MAX, UINT32_MAX};
    const GlyphPicture* known = find(0);
    return known ? *known : add(0, {kTexels.data(), {3, 3}, 3});
}

void GlyphAtlas::countQuads(size_t count) {
    load_ += count * kQuadLoad;
}

void GlyphAtlas::startSweep() {
    std::swap(pictures_, oldPictures_);
    for (const auto& sheet : sheets_) {
        if (sheet->use == Use::Current) sheet->use = Use::Old;
    }
    shelves_ = {};
    nextShelf_ = {};
    load_ = 0;
}

void GlyphAtlas::finishSweep() {
    oldPictures_.clear();
    budget_ = std::max(kLeastBudget, 2 * load_);
    // Enough stay to reach the budget, and then to hold what the next sweep keeps.
    const auto inUse = static_cast<size_t>(std::ranges::count(sheets_, Use::Current, &Sheet::use));
    size_t spares = std::max<size_t>(2, 2 * inUse);
    std::erase_if(sheets_, [&](const auto& sheet) {
        if (sheet->use == Use::Current) return false;
        sheet->use = Use::Spare;
        if (spares > 0) {
            --spares;
            return false;
        }
        images_.destroy(sheet->image);
        destroyed_.push_back(sheet->image);
        return true;
    });
}

size_t GlyphAtlas::bytes() const {
    return sheets_.size() * kSheetTexels * sizeof(uint32_t);
}

gfx::ImageId GlyphAtlas::takeDestroyed() {
    if (destroyed_.empty()) return {};
    const gfx::ImageId image = destroyed_.back();
    destroyed_.pop_back();
    return image;
}

}  // namespace quadrille
