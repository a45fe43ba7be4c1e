#include "forward/picture_cache.h"

namespace quadrille {
namespace {

constexpr int kSmallestSide = 1024;
// In frames.
constexpr uint32_t kRestless = 2;  // what changes again so soon is not worth copying
constexpr uint32_t kAtRest = 3;
constexpr uint32_t kRetry = 30;
constexpr uint32_t kIdle = 120;
// A pan that ends leaves every picture off its pixels at once.
constexpr uint32_t kSettledInAFrame = 32;

bool isAlike(const PictureCache::Likeness& a, const PictureCache::Likeness& b) {
    const glm::dmat2 difference = a.toPixels - b.toPixels;
    return a.signature == b.signature &&
           largestScale(Affine(difference)) <= 1e-9 * largestScale(Affine(a.toPixels));
}

}  // namespace

PictureCache::Page::Page(gfx::Device& device, int givenSide)
    : target(device, {}), packer(givenSide), side(givenSide) {
    target.reserve({.size = glm::uvec2(side)});
}

PictureCache::Entry* PictureCache::entryOf(uint32_t key, int32_t camera) {
    if (key >= entries_.size()) return nullptr;
    const auto found = std::ranges::find(entries_[key], camera, &Entry::camera);
    return found == entries_[key].end() ? nullptr : &*found;
}

PictureCache::Answer PictureCache::find(uint32_t key, const View& view, const Likeness& now) {
    Entry* entry = entryOf(key, view.camera);
    if (!entry) return {.isWorthKeeping = true};
    const bool isWelcome = frame_ >= entry->refusedUntil;
    const glm::dvec2 move = now.origin - entry->drawn.origin;
    const glm::dvec2 whole = glm::round(move);
    const bool isOnPixels = glm::length(move - whole) < 1.0 / 512;
    if (!isAlike(entry->drawn, now) || (!isOnPixels && !view.resamples && entry->page))
        return {.isWorthKeeping = isWelcome && frame_ - entry->changedAt > kRestless};
    if (!entry->page) return {.isWorthKeeping = isWelcome};

    const glm::dvec2 shown = isOnPixels || now.isCrisp ? whole : move;
    const Box area{entry->area.low + shown, entry->area.high + shown};
    if (std::exchange(entry->lastOrigin, now.origin) != now.origin) entry->movedAt = frame_;
    if (!area.overlaps(view.viewport)) return {entry, area};
    if (!isOnPixels) {
        if (frame_ - entry->movedAt >= kAtRest && settled_++ < kSettledInAFrame)
            return {.isWorthKeeping = true};
        isUnsettled_ = true;
    }
    entry->seenAt = entry->page->usedAt = frame_;
    return {entry, area};
}

PictureCache::Entry& PictureCache::restart(uint32_t key, const View& view, const Likeness& now) {
    if (key >= entries_.size()) entries_.resize(key + 1);
    Entry* entry = entryOf(key, view.camera);
    if (!entry) entry = &entries_[key].emplace_back(Entry{view.camera});
    if (entry->page || !isAlike(entry->drawn, now)) entry->changedAt = frame_;
    release(*entry);
    entry->drawn = now;
    entry->lastOrigin = now.origin;
    entry->seenAt = frame_;
    return *entry;
}

void PictureCache::refuse(Entry& entry) const {
    entry.refusedUntil = frame_ + kRetry;
}

void PictureCache::keep(Entry& entry, const FilterPicture& picture) {
    entry.size = picture.size();
    if (!place(entry)) {
        // What the last frame showed, this one may too.
        if (std::exchange(fullAt_, frame_) != frame_) dropIdle(2);
        if (!place(entry)) return refuse(entry);
    }
    entry.area = picture.area;
    entry.texel = picture.texel;
    device_.divert(picture.target, picture.target->size());
    device_.copy({0, 0, entry.size}, entry.page->target, entry.corner);
}

bool PictureCache::place(Entry& entry) {
    const auto takeFrom = [&](Page& page) {
        const std::optional<glm::uvec2> corner = page.packer.take(entry.size);
        if (!corner) return false;
        entry.page = &page;
        entry.corner = *corner;
        ++page.pictures;
        page.usedAt = frame_;
        return true;
    };
    int64_t texels = 0;
    // The newest first, so that neighbours mostly share a page.
    for (size_t i = pages_.size(); i-- > 0;) {
        if (takeFrom(*pages_[i])) return true;
        texels += int64_t{pages_[i]->side} * pages_[i]->side;
    }
    const uint32_t longest = std::max({entry.size.x, entry.size.y, kSmallestSide});
    const auto side = static_cast<int>(std::bit_ceil(longest));
    return texels + int64_t{side} * side <= kMostTexels &&
           takeFrom(*pages_.emplace_back(std::make_unique<Page>(device_, side)));
}

void PictureCache::release(Entry& entry) {
    if (!entry.page) return;
    entry.page->packer.giveBack(entry.corner, entry.size);
    --std::exchange(entry.page, nullptr)->pictures;
}

void PictureCache::dropIdle(uint32_t frames) {
    for (std::vector<Entry>& views : entries_) {
        for (Entry& entry : views) {
            if (frame_ - entry.seenAt >= frames) release(entry);
        }
    }
    std::erase_if(pages_, [&](const std::unique_ptr<Page>& page) {
        return page->pictures == 0 && frame_ - page->usedAt >= frames;
    });
}

void PictureCache::endFrame() {
    settled_ = 0;
    if (++frame_ % 16 == 0 && !pages_.empty()) dropIdle(kIdle);
}

void PictureCache::clear() {
    entries_.clear();
    pages_.clear();
}

}  // namespace quadrille
