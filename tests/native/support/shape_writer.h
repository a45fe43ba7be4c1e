// Writes a shape's arrays as web/kinds/shape/shape-writer.ts does.
#pragma once

#include "kinds/shape/shape.h"

namespace quadrille::test {

class ShapeWriter {
public:
    // It clears the shape.
    explicit ShapeWriter(Shape& shape) : shape_(shape) {
        shape.numbers = {0, 1};
        shape.operations.clear();
    }

    ShapeWriter& add(Verb verb, std::initializer_list<double> numbers = {}) {
        if (std::exchange(isPainted_, false)) first_ = size();
        shape_.numbers.push_back(static_cast<double>(verb));
        shape_.numbers.insert(shape_.numbers.end(), numbers);
        end_ = size();
        return *this;
    }
    ShapeWriter& polygon(std::span<const glm::dvec2> points, bool isClosed = true) {
        for (const glm::dvec2& point : points)
            add(&point == points.data() ? Verb::Move : Verb::Line, {point.x, point.y});
        return isClosed ? add(Verb::Close) : *this;
    }
    // `extras` are the numbers of a StrokeExtras and its dashes, or of a ShadowExtras.
    ShapeWriter& paint(Operation operation, std::span<const double> extras = {}) {
        operation.first = first_;
        operation.end = end_;
        operation.continues = true;
        operation.extras = extras.empty() ? 0 : size();
        shape_.numbers.insert(shape_.numbers.end(), extras.begin(), extras.end());
        shape_.operations.push_back(operation);
        ++shape_.numbers[Shape::kCountAt];
        isPainted_ = true;
        return *this;
    }

private:
    uint32_t size() const { return static_cast<uint32_t>(shape_.numbers.size()); }

    Shape& shape_;
    uint32_t first_ = Shape::kFirstNumber;
    uint32_t end_ = Shape::kFirstNumber;
    bool isPainted_ = false;
};

}  // namespace quadrille::test
