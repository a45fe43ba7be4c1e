// Cuts triangles to the inside of a polygon, or to the outside of a convex one. Cutting on the CPU
// needs no stencil, so a figure that clips still batches.
#pragma once

#include <span>
#include <vector>

#include "core/affine.h"

namespace quadrille {

class PolygonClipper {
public:
    // Finding the convex pieces of a polygon takes up to the cube of this.
    static constexpr uint32_t kMaxCorners = 256;

    enum class Mode : uint8_t { Inside, InsideHull, OutsideHull };
    // A position, and two numbers that are mixed along with it.
    using Vertex = glm::vec4;

    // The corners may run either way round.
    void start(std::span<const glm::vec2> corners, Mode mode);

    // Calls keep(vertices) for each convex part of the triangle that is kept.
    template <class Keep>
    void cut(const std::array<Vertex, 3>& triangle, Keep keep) {
        Box box;
        for (const Vertex& vertex : triangle) box.add(glm::vec2(vertex));
        if (isInverse_) rest_.assign(triangle.begin(), triangle.end());
        for (const Piece& piece : pieces_) {
            if (!piece.box.overlaps(box)) continue;
            if (!isInverse_) rest_.assign(triangle.begin(), triangle.end());
            for (uint32_t i = piece.first; i < piece.end && rest_.size() >= 3; ++i) {
                split(corners_[i], corners_[i + 1 < piece.end ? i + 1 : piece.first]);
                if (isInverse_ && outside_.size() >= 3) keep(std::span<const Vertex>(outside_));
            }
            if (isInverse_) return;
            if (rest_.size() >= 3) keep(std::span<const Vertex>(rest_));
        }
        if (isInverse_) keep(std::span<const Vertex>(rest_));
    }

private:
    // A convex polygon, as a range of `corners_`, with a positive area.
    struct Piece {
        uint32_t first;
        uint32_t end;
        Box box;
    };

    void addHull();
    void addPieces();
    // How many corners of the ring, from `first` on, make a piece that can be cut off.
    size_t longestEar(size_t first) const;
    void closePiece();
    // Leaves in `rest_` what is inside the edge, and moves the remainder to `outside_`.
    void split(glm::vec2 from, glm::vec2 to);

    bool isInverse_ = false;
    std::vector<glm::vec2> ring_;
    std::vector<glm::vec2> corners_;
    std::vector<Piece> pieces_;
    std::vector<Vertex> rest_;
    std::vector<Vertex> inside_;
    std::vector<Vertex> outside_;
};

}  // namespace quadrille
