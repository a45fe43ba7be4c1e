// 3D transforms: what the renderer needs beyond GLM's own. x runs right, y down and z into the
// screen. A default glm::mat4 is not the identity, so members are initialised with `{1.0F}`.
#pragma once

#include <array>
#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>

#include "core/affine.h"
#include "core/simd.h"

namespace quadrille {

inline glm::vec3 xyz(const glm::vec4& vector) {
    return vector;
}

inline glm::mat4 toMatrix(const Affine& flat, float scaleZ = 1) {
    return {glm::vec4(flat[0], 0, 0), glm::vec4(flat[1], 0, 0), glm::vec4(0, 0, scaleZ, 0),
            glm::vec4(flat[2], 0, 1)};
}

// What a transform does to x and y, for points at z = 0.
inline Affine flattened(const glm::mat4& matrix) {
    return {glm::dvec2(matrix[0]), glm::dvec2(matrix[1]), glm::dvec2(matrix[3])};
}

// GLM's own products use no SIMD in wasm. These are for what is done to each mesh in each frame.
inline simd::F32x4 columnOf(const glm::mat4& matrix, int index) {
    return simd::load<simd::F32x4>(&matrix[index]);
}

inline simd::F32x4 times(const glm::mat4& matrix, simd::F32x4 vector) {
    return (columnOf(matrix, 0) * vector[0] + columnOf(matrix, 1) * vector[1]) +
           (columnOf(matrix, 2) * vector[2] + columnOf(matrix, 3) * vector[3]);
}

inline glm::mat4 matrixOf(simd::F32x4 x, simd::F32x4 y, simd::F32x4 z, simd::F32x4 origin) {
    return std::bit_cast<glm::mat4>(std::array{x, y, z, origin});
}

inline glm::mat4 times(const glm::mat4& outer, const glm::mat4& inner) {
    return matrixOf(times(outer, columnOf(inner, 0)), times(outer, columnOf(inner, 1)),
                    times(outer, columnOf(inner, 2)), times(outer, columnOf(inner, 3)));
}

// The first three, which are all of a matrix that has no perspective.
using Rows = std::array<simd::F32x4, 3>;

inline Rows rowsOf(const glm::mat4& matrix) {
    using namespace simd;
    const auto [x, y, z, w] = std::bit_cast<std::array<F32x4, 4>>(matrix);
    const F32x4 xyLow = __builtin_shufflevector(x, y, 0, 4, 1, 5);
    const F32x4 zwLow = __builtin_shufflevector(z, w, 0, 4, 1, 5);
    return {__builtin_shufflevector(xyLow, zwLow, 0, 1, 4, 5),
            __builtin_shufflevector(xyLow, zwLow, 2, 3, 6, 7),
            __builtin_shufflevector(__builtin_shufflevector(x, y, 2, 6, 2, 6),
                                    __builtin_shufflevector(z, w, 2, 6, 2, 6), 0, 1, 4, 5)};
}

inline Rows times(const Rows& outer, const Rows& inner) {
    const auto row = [&](simd::F32x4 by) {
        return (inner[0] * by[0] + inner[1] * by[1]) +
               (inner[2] * by[2] + simd::F32x4{0, 0, 0, by[3]});
    };
    return {row(outer[0]), row(outer[1]), row(outer[2])};
}

inline bool mirrors(const glm::mat4& matrix) {
    using namespace simd;
    const F32x4 x = columnOf(matrix, 0);
    const F32x4 y = columnOf(matrix, 1);
    const F32x4 terms =
        (x * pick<1, 2, 0, 3>(y) - pick<1, 2, 0, 3>(x) * y) * pick<2, 0, 1, 3>(columnOf(matrix, 2));
    return terms[0] + terms[1] + terms[2] < 0;
}

// No length is stretched by more than this.
inline float largestScale(const glm::mat4& matrix) {
    using namespace simd;
    const auto [a, b, c] = rowsOf(matrix);
    const F32x4 squares = a * a + b * b + c * c;
    // Where the axes lean on one another, some direction is stretched more than any of them.
    const F32x4 dots = a * pick<1, 2, 0, 3>(a) + b * pick<1, 2, 0, 3>(b) + c * pick<1, 2, 0, 3>(c);
    const F32x4 lean = maximum(dots, -dots);
    const F32x4 longest =
        maximum(squares, maximum(pick<1, 1, 1, 1>(squares), pick<2, 2, 2, 2>(squares)));
    return std::sqrt(longest[0] + lean[0] + lean[1] + lean[2]);
}

// The view matrix of an eye that looks along `forward`, with y as near to down as it can be.
glm::mat4 lookingAlong(glm::vec3 eye, glm::vec3 forward);

// The inverse of a projection, for the plane z = 0. It takes (x, y, 0, 1) on the target to the
// point of the plane that lands there, with a w that is above zero if that is in front of the eye.
glm::mat4 unprojection(const glm::mat4& projection);

}  // namespace quadrille
