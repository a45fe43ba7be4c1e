#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <cmath>
#include <memory>
#include <numeric>
#include <random>

#include "core/allocation_counter.h"
#include "core/color.h"
#include "core/flag_scan.h"
#include "core/radix_sort.h"
#include "core/recycle_pool.h"
#include "core/slot_pool.h"

namespace quadrille {

TEST_CASE("the radix sort agrees with std::stable_sort") {
    const size_t count = GENERATE(0, 1, 2, 48, 49, 5000);
    const int kind = GENERATE(0, 1, 2, 3);
    std::mt19937 random(count + kind);
    std::vector<double> keys(count);
    for (double& key : keys) {
        const double r = static_cast<double>(random()) - 0x1p31;
        const std::array choices{
            r / 1000,                               // spread out
            std::trunc(r / 0x1p29),                 // a few values, with both zeros
            std::copysign(1.7e12, r) + r / 0x1p22,  // timestamps, which differ only in low bits
            r * std::pow(10.0, std::fmod(r, 290)),  // vast and tiny
        };
        key = choices[kind];
    }
    const auto keyOf = [&](uint32_t index) { return keys[index]; };
    std::vector<uint32_t> actual(count);
    std::iota(actual.begin(), actual.end(), 0);
    std::vector<uint32_t> expected = actual;

    RadixSorter().sort(actual, keyOf);
    std::ranges::stable_sort(expected, {}, keyOf);

    CHECK(actual == expected);
}

TEST_CASE("the vector rotation agrees with libm, however many turns have gone by") {
    double worst = 0;
    for (int i = -40'000; i < 40'000; ++i) {
        const double a = i * 0.00037 + (i % 3 == 0 ? 1e7 : 0);
        const double b = -a * 1.3;
        const simd::F32x4 v = simd::rotationColumns(simd::rotationPhases(simd::F64x2{a, b}));
        worst = std::max({worst, std::abs(v[0] - std::cos(a)), std::abs(v[1] - std::sin(a)),
                          std::abs(v[2] + std::sin(b)), std::abs(v[3] - std::cos(b))});
    }
    CHECK(worst < 5e-7);
}

TEST_CASE("the vector rotation is exact at quarter turns") {
    const int quarters = GENERATE(-7, -2, -1, 0, 1, 2, 3, 4, 9);
    const double angle = quarters * std::numbers::pi / 2;

    const simd::F32x4 v = simd::rotationColumns(simd::rotationPhases(simd::F64x2{angle, angle}));

    CHECK(v[0] == std::round(std::cos(angle)));
    CHECK(v[1] == std::round(std::sin(angle)));
    CHECK(v[2] == -v[1]);
    CHECK(v[3] == v[0]);
}

TEST_CASE("a colour is unpacked, premultiplied and packed as RGBA") {
    CHECK(packColor(unpackColor(0x80FF4001)) == 0x800140FF);
    CHECK(packColor(premultiply(unpackColor(0x80FF4000))) == 0x80002080);
}

TEST_CASE("runs of equal flags are found across word boundaries") {
    std::vector<uint8_t> flags(41);
    std::fill(&flags[3], &flags[20], 1);
    flags[20] = 2;
    flags[40] = 1;
    std::vector<std::array<uint32_t, 3>> runs;

    forEachRun(flags.data(), 0, 41, [&](uint32_t first, uint32_t end, uint8_t value) {
        runs.push_back({first, end, value});
    });

    CHECK(runs == decltype(runs){{3, 20, 1}, {20, 21, 2}, {40, 41, 1}});
}

TEST_CASE("one flag is found wherever it is in a long array") {
    for (uint32_t at = 0; at < 300; ++at) {
        std::vector<uint8_t> flags(300);
        flags[at] = 4;
        CHECK(skipEqual(flags.data(), 0, 300, 0) == at);
    }
}

TEST_CASE("a stale handle never finds a later object") {
    SlotPool<int> pool;
    const auto stale = pool.add(1);
    pool.remove(stale);

    int found = 0;
    for (uint32_t i = 0; i < 3 * kLastGeneration; ++i) {
        const auto id = pool.add(2);
        found += pool.find(stale) ? 1 : 0;
        pool.remove(id);
    }

    CHECK(found == 0);
    CHECK(pool.find({}) == nullptr);
    CHECK(pool.size() == 0);
    CHECK(pool.slotCount() == 4);
}

TEST_CASE("a recycled object keeps its memory") {
    RecyclePool<std::vector<int>> pool;
    const uint32_t cold = allocationCount();
    pool.add().assign(100, 1);
    pool.reset();
    const uint32_t warm = allocationCount();
    pool.add().assign(100, 2);
    const uint32_t end = allocationCount();

    CHECK(warm - cold == 2);
    CHECK(end == warm);
    CHECK(pool.items().size() == 1);
}

}  // namespace quadrille
