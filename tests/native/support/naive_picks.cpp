// The part of NaiveImage that says what a pick must find: what is drawn on a pixel, whatever clips,
// filters or fades it.
#include <algorithm>
#include <map>

#include "support/naive_renderer.h"

namespace quadrille::test {

NaiveImage::Picks NaiveImage::pickScene(const NaiveNode& root, const Camera& camera) {
    lookThrough(camera);
    Picks picks(pixels_.size());
    pickItems(collect(root, {}, false), static_cast<uint32_t>(camera.mask), picks);
    for (std::vector<Found>& found : picks) std::ranges::reverse(found);
    return picks;
}

void NaiveImage::pickItems(const std::vector<Item>& items, uint32_t cameraMask,
                           Picks& picks) const {
    for (const std::vector<const Item*>& step : inDrawOrder(items, cameraMask)) {
        pickItems(step[0]->filtered, cameraMask, picks);
        pickItems(step[0]->clipped, cameraMask, picks);
        if (!step[0]->filtered.empty() || !(step[0]->mask & cameraMask)) continue;

        std::map<size_t, std::vector<Found>> byPixel;
        for (const Item* item : step) {
            for (const auto& [pixel, found] : pickItem(*item)) byPixel[pixel].push_back(found);
        }
        for (auto& [pixel, found] : byPixel) {
            std::ranges::sort(found, std::greater{}, &Found::distance);
            for (size_t i = 1; i < found.size(); ++i) {
                if (areLevel(found[i - 1].distance, found[i].distance))
                    found[i - 1].isSure = found[i].isSure = false;
            }
            picks[pixel].insert(picks[pixel].end(), found.begin(), found.end());
        }
    }
}

std::map<size_t, NaiveImage::Found> NaiveImage::pickItem(const Item& item) const {
    const NaiveNode& node = *item.node;
    std::map<size_t, Found> found;
    if (node.kind == NodeKind::Custom) return found;
    const bool hasLook = !node.look.isPlain() || node.kind == NodeKind::Billboard;
    if (hasLook && node.picture && !node.picture->destroyed) {
        // These may be hit where they are clear, such as in the margin that a packer trimmed away.
        const Box box = boxOf(node.look, node.properties, *node.picture);
        const glm::dmat3 toScreen = node.isSolid() ? billboardToPixels(item) : toPixels(item.world);
        const glm::dmat3 corner = transformOf({.position = box.low});
        if (box.hasArea()) {
            for (const Sample& seen : scan(rectangle(box.size()), toScreen * corner, size_))
                found[seen.pixel] = {node.slot, false, seen.distance};
        }
    }
    for (const Fragment& fragment : rasterize(item, false)) {
        Found& entry = found[fragment.pixel];
        if (!entry.isSure) entry = {node.slot, !fragment.atEdge, fragment.distance};
    }
    return found;
}

}  // namespace quadrille::test
