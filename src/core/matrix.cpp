#include "core/matrix.h"

namespace quadrille {

Matrix Matrix::from(const Affine& flat, float scaleZ) {
    const glm::mat3x2 m(flat);
    return {{Vector{m[0].x, m[0].y, 0, 0},
             {m[1].x, m[1].y, 0, 0},
             {0, 0, scaleZ, 0},
             {m[2].x, m[2].y, 0, 1}}};
}

Matrix Matrix::looking(Vector eye, Vector forward) {
    const float distance = lengthOf(forward);
    forward = distance > 0 ? forward / distance : Vector{0, 0, 1, 0};
    Vector right{forward[2], 0, -forward[0], 0};
    right = lengthOf(right) > 1e-6F ? right / lengthOf(right) : Vector{1, 0, 0, 0};
    Matrix view = Matrix{{right, cross(forward, right), forward, {}}}.transposed();
    view[3] = Vector{0, 0, 0, 1} - view * (eye * Vector{1, 1, 1, 0});
    return view;
}

Matrix Matrix::operator*(const Matrix& inner) const {
    Matrix product = inner;
    for (Vector& column : product.columns) column = *this * column;
    return product;
}

Matrix Matrix::transposed() const {
    const auto& [a, b, c, d] = columns;
    return {{Vector{a[0], b[0], c[0], d[0]},
             {a[1], b[1], c[1], d[1]},
             {a[2], b[2], c[2], d[2]},
             {a[3], b[3], c[3], d[3]}}};
}

float Matrix::largestScale() const {
    const auto& [x, y, z, origin] = columns;
    // Where the axes lean on one another, some direction is stretched more than any of them.
    const float lean = std::abs(dot(x, y)) + std::abs(dot(y, z)) + std::abs(dot(z, x));
    return std::sqrt(std::max(dot(x, x), std::max(dot(y, y), dot(z, z))) + lean);
}

Affine Matrix::flattened() const {
    const auto& [x, y, z, origin] = columns;
    return {x[0], x[1], y[0], y[1], origin[0], origin[1]};
}

Matrix Matrix::unprojection() const {
    const auto plane = [this](size_t column) { return simd::pick<0, 1, 3, 2>(columns[column]); };
    const Vector x = cross(plane(1), plane(3));
    const float scale = 1 / dot(x, plane(0));
    const auto row = [&](Vector v) { return simd::pick<0, 1, 3, 2>(v) * scale; };
    return Matrix{{row(x), row(cross(plane(3), plane(0))), {}, row(cross(plane(0), plane(1)))}}
        .transposed();
}

}  // namespace quadrille
