// A fading ribbon along the path that its node has taken.
#pragma once

#include "assembler/vertex_builder.h"

namespace quadrille {

// As JavaScript writes them: nothing but doubles. Lengths are in the trail's space.
struct StreakSettings {
    double width = 16;
    double fadeTime = 0.5;  // seconds, above zero
    double minSegment = 2;
    double tapers = 1;
    // The bits of the node in whose space the trail is left. With none it is that of the top node's
    // children, so that moving a whole scene does not smear it.
    double space = 0;
};

class Streak final : public VertexBuilder {
public:
    static constexpr size_t kMaxPoints = 1024;

    void updateRenderData(const AssembledNode&, VertexData&) override { stale_ = true; }
    bool runsEachFrame() const override { return true; }
    bool fillBuffers(const AssembledNode& node, VertexData& data) override;
    void advance(const AssembledNode& node, double seconds) override;

    StreakSettings settings;

private:
    struct Point {
        glm::dvec2 position;
        double age;
        double length = 0;  // along the path
    };

    std::optional<Affine> toSpace(const AssembledNode& node) const;
    void tracePath(glm::dvec2 head);

    std::vector<Point> points_;  // oldest first
    std::vector<Point> path_;    // what is drawn of them, and the node's own position
    Point rest_{};               // where the node was last seen, and for how long
    Affine drawnAt_{0.0};
    bool stale_ = true;
};

}  // namespace quadrille
