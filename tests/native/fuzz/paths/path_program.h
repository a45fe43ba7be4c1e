// Reads any bytes as a shape that JavaScript could have written, and as a view of it. It paints,
// picks and measures that shape.
#pragma once

#include <cstdlib>

#include "kinds/shape/painter.h"
#include "kinds/shape/shape_queries.h"
#include "support/shape_writer.h"

namespace quadrille::test {

class PathProgram final : gfx::PixelSource {
public:
    // The marks last until the next run.
    const Marks& run(std::span<const uint8_t> bytes) {
        bytes_ = bytes;
        const double scale = length() + 1e-9;
        const glm::dvec2 turn = unitVector(byte() / 8.0) * scale;
        const double stretch = among({1.0, 1.0, -1.0, 1e-4, 30.0});
        const glm::dmat2 toPixels(turn, glm::dvec2(-turn.y, turn.x) * stretch);
        const glm::dvec2 centre{number(), number()};
        const uint8_t freedoms = byte();

        Shape shape;
        ShapeWriter writer(shape);
        for (int calls = 0; !bytes_.empty() && calls < 200; ++calls) addCall(writer);
        shape.survey();

        const glm::dvec2 half = 24.0 / glm::dvec2(scale, scale * std::abs(stretch));
        Detail detail{Box{centre, centre}.grown(glm::max(half, glm::abs(centre) * 1e-14)),
                      toPixels};
        painter_.paintAll(frames_, shape, {&detail, 1}, freedoms);
        holdsPoint(shape, {centre, glm::inverse(toPixels)}, tracer_);
        if (const Box bounds = measureShape(shape, tracer_);
            std::isnan(bounds.low.x + bounds.low.y))
            std::abort();
        return painter_.writer.marks();
    }

private:
    bool upload(gfx::ImageId) override { return false; }
    bool uploadAt(gfx::ImageId, glm::uvec2) override { return false; }

    uint8_t byte() {
        if (bytes_.empty()) return 0;
        return std::exchange(bytes_, bytes_.subspan(1)).front();
    }
    double among(std::initializer_list<double> values) {
        return values.begin()[byte() % values.size()];
    }
    // Mostly on a coarse grid, where points and edges coincide.
    double number() {
        const int steps = byte() - 128;
        return steps * among({0, 0.125, 0.125, 0.125, 1, 1, 0.1, 1e-3, 1e-12, 1e-200, 1e4, 7e12});
    }
    double length() { return std::abs(number()); }

    void addCall(ShapeWriter& writer) {
        const double sweep = among({kTau, -kTau, 1, -3, 1e-9, 0});
        switch (byte() % 14) {
            case 0:
                writer.add(Verb::Move, {number(), number()});
                break;
            case 1:
                writer.add(Verb::Quadratic, {number(), number(), number(), number()});
                break;
            case 2:
                writer.add(Verb::Cubic,
                           {number(), number(), number(), number(), number(), number()});
                break;
            case 3:
                writer.add(Verb::Arc,
                           {number(), number(), length(), length(), number(), number(), sweep});
                break;
            case 4:
                writer.add(Verb::ArcTo, {number(), number(), number(), number(), length()});
                break;
            case 5:
                writer.add(Verb::Ellipse, {number(), number(), length(), length(), 0, kTau});
                break;
            case 6:
                writer.add(Verb::Box, {number(), number(), number(), number(), length(), length(),
                                       length(), length()});
                break;
            case 7:
                writer.add(Verb::Close);
                break;
            case 8:
            case 9:
                addOperation(writer);
                break;
            default:
                writer.add(Verb::Line, {number(), number()});
        }
    }

    void addOperation(ShapeWriter& writer) {
        const Operation operation{
            .type = static_cast<Operation::Type>(byte() % 3),
            .rule = static_cast<FillRule>(byte() % 2),
            .cap = static_cast<Cap>(byte() % 3),
            .join = static_cast<Join>(byte() % 3),
            .align = static_cast<Align>(byte() % 3),
            .isOnScreen = byte() % 4 == 0,
            .color = byte() % 2 == 0 ? 0xFF000000 : 0x80000000,
            .width = length(),
        };
        writer.paint(operation, std::array{length(), length(), number(), among({0, 0, 2}), length(),
                                           length()});
    }

    std::span<const uint8_t> bytes_;
    gfx::ImageStore images_{*this};
    FrameStore frames_{images_};
    Painter painter_;
    PathTracer tracer_;
};

}  // namespace quadrille::test
