#include "material/shelf_packer.h"

#include <catch2/catch_test_macros.hpp>
#include <random>

#include "core/affine.h"

namespace quadrille {

TEST_CASE("a packer never overlaps rectangles, and all of its space comes back") {
    std::mt19937 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp)
    ShelfPacker packer(256);
    std::vector<Box> taken;
    const auto giveBack = [&](size_t index) {
        packer.giveBack(taken[index].low, taken[index].size());
        taken.erase(taken.begin() + static_cast<ptrdiff_t>(index));
    };
    int refusals = 0;
    for (int step = 0; step < 5000; ++step) {
        if (taken.size() == 40) giveBack(random() % taken.size());
        const glm::uvec2 size(1 + random() % 40, 1 + random() % 40);
        const std::optional<glm::uvec2> corner = packer.take(size);
        refusals += corner ? 0 : 1;
        if (!corner) continue;
        const Box box{*corner, *corner + size};
        REQUIRE(Box{{0, 0}, {256, 256}}.contains(box));
        REQUIRE(std::ranges::none_of(taken, [&](const Box& other) { return other.overlaps(box); }));
        taken.push_back(box);
    }
    // Thirty times its area has passed through it.
    CHECK(refusals < 50);
    while (!taken.empty()) giveBack(0);
    CHECK(packer.take({256, 256}) == glm::uvec2(0, 0));
}

}  // namespace quadrille
