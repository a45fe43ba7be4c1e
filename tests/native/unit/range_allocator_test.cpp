#include "core/range_allocator.h"

#include <catch2/catch_test_macros.hpp>
#include <random>

namespace quadrille {

TEST_CASE("leases never overlap, and their room is used again") {
    constexpr uint32_t kLargest = 700;
    RangeAllocator allocator(4);
    std::mt19937 random(1);
    std::vector<Lease> leases(200);
    std::vector<uint32_t> sizes(leases.size());
    for (int step = 0; step < 20'000; ++step) {
        const size_t i = random() % leases.size();
        sizes[i] = random() % 4 == 0 ? 0 : random() % kLargest;
        const uint32_t before = leases[i].first();
        if (sizes[i] == 0) leases[i].reset();
        if (!leases[i].fit(allocator, sizes[i])) REQUIRE(leases[i].first() == before);
        REQUIRE(leases[i].first() + sizes[i] <= allocator.end());

        const auto meets = [&](size_t other) {
            return std::max(leases[i].first(), leases[other].first()) <
                   std::min(leases[i].first() + sizes[i], leases[other].first() + sizes[other]);
        };
        size_t met = 0;
        for (size_t other = 0; other < leases.size(); ++other) met += other != i && meets(other);
        REQUIRE(met == 0);
    }
    CHECK(allocator.end() < leases.size() * kLargest);
}

TEST_CASE("neighbouring gaps serve one long range") {
    RangeAllocator allocator(1);
    for (uint32_t i = 0; i < 300; ++i) REQUIRE(allocator.take(1) == i);
    for (uint32_t first = 50; first < 250; ++first) allocator.giveBack(first, 1);
    const uint32_t end = allocator.end();

    CHECK(allocator.endAfter(201) > end);
    CHECK(allocator.endAfter(200) == end);
    CHECK(allocator.take(1) == 300);
    CHECK(allocator.take(200) == 50);
    CHECK(allocator.end() == end);
}

}  // namespace quadrille
