// Hands out rectangles of a square, in rows of like height, and takes them back. A row that empties
// joins its empty neighbours, so its space can go to rectangles of any height.
#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <optional>
#include <vector>

namespace quadrille {

class ShelfPacker {
public:
    explicit ShelfPacker(uint32_t side) : side_(side), shelves_{{0, side, {{0, side}}}} {}

    // The rectangle's top left.
    std::optional<glm::uvec2> take(glm::uvec2 size);
    // It never allocates.
    void giveBack(glm::uvec2 corner, glm::uvec2 size);

private:
    struct Gap {
        uint32_t x;
        uint32_t width;
    };
    struct Shelf {
        uint32_t y;
        uint32_t height;
        std::vector<Gap> gaps;  // from left to right, and never touching
        uint32_t taken = 0;     // rectangles, each of which may come back as a gap
    };

    bool isEmpty(const Shelf& shelf) const {
        return !shelf.gaps.empty() && shelf.gaps[0].width == side_;
    }

    // An empty shelf keeps this much of its height, and the rest becomes another.
    void split(size_t index, uint32_t height);

    uint32_t side_;
    std::vector<Shelf> shelves_;               // from top to bottom, covering the square
    std::vector<std::vector<Gap>> spareGaps_;  // the memory of shelves that were joined
};

}  // namespace quadrille
