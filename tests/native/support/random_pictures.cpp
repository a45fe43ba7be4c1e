// The part of RandomWorld that isolates nodes, masks them, and blends them in the modes that do.
#include <catch2/catch_test_macros.hpp>

#include "support/random_world.h"

namespace quadrille::test {

bool RandomWorld::isMask(const Twin& twin) const {
    return std::ranges::any_of(twins_, [&](const auto& other) { return other->mask == &twin; });
}

void RandomWorld::setBlend(Twin& twin, BlendMode mode) {
    if (readsBackdrop(std::exchange(twin.properties.blend, mode)) || readsBackdrop(mode))
        page_.nodes.setBlend(twin.id.slot(), mode);
}

void RandomWorld::setMask(Twin& twin, Twin* mask) {
    REQUIRE(page_.nodes.setMask(twin.id, mask ? mask->id : NodeId{}) == Status::Ok);
    twin.mask = mask;
    twin.hasMask = mask != nullptr;
}

void RandomWorld::changeIsolation(Twin& twin) {
    Random& r = random_;
    const int roll = r.whole(0, 3);
    if (roll == 0 || isRoot(twin)) {
        twin.isolates = r.chance(0.6);
        twin.masksByLuminance = !aligned_ && r.chance(0.4);
        page_.nodes.setIsolated(twin.id.slot(), twin.isolates, twin.masksByLuminance);
    } else if (roll == 1 && !aligned_) {
        const int first = static_cast<int>(BlendMode::Overlay);
        setBlend(twin,
                 static_cast<BlendMode>(r.whole(first, static_cast<int>(BlendMode::Luminosity))));
    } else if (r.chance(0.25)) {
        setMask(twin, nullptr);
    } else {
        // One that is a mask already, or else a new one.
        Twin* mask = nullptr;
        for (int tries = 0; tries < 20 && !mask; ++tries) {
            if (Twin& other = anyNode(); isMask(other) && &other != &rootOf(twin)) mask = &other;
        }
        if (!mask) {
            const Art& art = r.among(r.among(sheets_).art);
            if (art.picture->destroyed) return;
            mask = &addTwin(page_.nodes.create());
            mask->picture = art.picture;
            mask->properties = {.position = {length(-4, 4), length(-4, 4)}, .frame = art.frame};
            write(page_.nodes, mask->id, mask->properties);
        }
        setMask(twin, mask);
    }
}

// Masks may have masks, but no circle, as only those without any may be masks' masks.
void RandomWorld::keepMasksShallow() {
    const auto hasMaskWithin = [this](const NaiveNode* root) {
        return std::ranges::any_of(
            twins_, [&](const auto& other) { return other->mask && &rootOf(*other) == root; });
    };
    for (const auto& twin : twins_) {
        if (twin->mask && isMask(rootOf(*twin)) && hasMaskWithin(twin->mask))
            setMask(*twin, nullptr);
    }
}

}  // namespace quadrille::test
