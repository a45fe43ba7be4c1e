#include "kinds/particles/particle_pool.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <deque>
#include <random>

namespace quadrille {

TEST_CASE("a pool draws the living in the order of their birth, from any group on") {
    const uint32_t split = GENERATE(0, 1, 2);
    std::mt19937 random(split);
    ParticlePool pool;
    std::deque<std::pair<float, int>>
        expected;  // a name, which is its x, and the steps it has left
    float born = 0;
    for (int step = 0; step < 300; ++step) {
        const uint32_t more = 1 + random() % 9;
        pool.reserve(more, 200);
        for (uint32_t i = 0; i < more; ++i) {
            const int life = 1 + static_cast<int>(random() % 30);
            pool.add({.ageRate = 1 / (static_cast<float>(life) - 0.5F),
                      .position = {++born, 0},
                      .size = 1});
            expected.emplace_back(born, life);
        }
        pool.step(1, {});
        for (auto& [name, left] : expected) --left;
        std::erase_if(expected, [](const auto& particle) { return particle.second == 0; });

        std::vector<glm::vec2> origins(pool.room());
        std::vector<RecordLook> looks(pool.room());
        std::vector<glm::vec4> axes(pool.room());
        for (const auto& [first, end] : {std::pair(0U, split), {split, pool.room() / 4}}) {
            if (first == end) continue;
            const size_t quad = size_t{4} * first;
            pool.place({.edges = {0, 0, 1, 1}}, first, end,
                       {&origins[quad].x, &axes[quad].x, &looks[quad]});
        }
        std::vector<float> drawn;
        for (uint32_t i = 0; i < pool.room(); ++i) {
            if (axes[i].x != 0) drawn.push_back(origins[i].x);
        }
        REQUIRE(std::ranges::equal(drawn, expected, {}, {}, &std::pair<float, int>::first));
        REQUIRE(pool.count() == expected.size());
    }
    CHECK(pool.room() < 300);
}

}  // namespace quadrille
