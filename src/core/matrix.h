// A 4 by 4 transform, by columns. x runs right, y down and z into the screen.
#pragma once

#include <array>

#include "core/affine.h"
#include "core/simd.h"

namespace quadrille {

using Vector = simd::F32x4;

// These three ignore w.
inline float dot(Vector a, Vector b) {
    const Vector product = a * b;
    return product[0] + product[1] + product[2];
}

inline Vector cross(Vector a, Vector b) {
    using simd::pick;
    return pick<1, 2, 0, 3>(a * pick<1, 2, 0, 3>(b) - pick<1, 2, 0, 3>(a) * b);
}

inline float lengthOf(Vector v) {
    return std::sqrt(dot(v, v));
}

struct Matrix {
    std::array<Vector, 4> columns{Vector{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}};

    static Matrix from(const Affine& flat, float scaleZ = 1);
    // To the space of an eye that looks along `forward`, with y as near to down as it can be.
    static Matrix looking(Vector eye, Vector forward);

    Vector& operator[](size_t column) { return columns[column]; }
    Vector operator[](size_t column) const { return columns[column]; }
    Vector operator*(Vector v) const {
        return (columns[0] * v[0] + columns[1] * v[1]) + (columns[2] * v[2] + columns[3] * v[3]);
    }
    Matrix operator*(const Matrix& inner) const;

    Matrix transposed() const;
    float largestScale() const;
    bool mirrors() const { return dot(cross(columns[0], columns[1]), columns[2]) < 0; }
    // What it does to x and y, for points at z = 0.
    Affine flattened() const;
    // From where such a point lands, as x, y, 0, 1, back to it, times a w that is above zero if it
    // is in front of the eye.
    Matrix unprojection() const;
};

}  // namespace quadrille
