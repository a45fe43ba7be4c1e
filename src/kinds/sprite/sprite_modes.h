// The builders behind a sprite's `mode`. Each stays within the sprite's rectangle, but for a
// mesh.
#pragma once

#include "assembler/vertex_builder.h"
#include "scene/grid.h"

namespace quadrille {

enum class FillDirection : uint8_t { Right, Left, Down, Up, Clockwise, Anticlockwise };

// As JavaScript writes them: nothing but doubles. Lengths are in the frame's units.
struct SpriteSettings {
    glm::dvec4 borders{kUnset};  // left, top, right, bottom; unset, they are the frame's
    glm::dvec2 tileOffset{0};
    glm::dvec2 tileScale{1};
    double fillDirection = 0;
    double fillStart = 0;  // these two are shares of the sprite, or of a turn from straight up
    double fillAmount = 1;
};

// It is given an empty VertexData each time.
class SpriteMode : public VertexBuilder {
public:
    // If it has one, that stands in for its triangles.
    virtual std::optional<Grid> gridOf(const AssembledNode&) const { return std::nullopt; }

    SpriteSettings settings;
    // What its triangles cover, in the units of the frame, if that is not the whole rectangle.
    std::optional<Box> extent;
};

// Corners keep their size, and the rest stretches. Where the corners would meet, all of them shrink
// by one factor, so that they keep their shape.
class SlicedMode final : public SpriteMode {
public:
    std::optional<Grid> gridOf(const AssembledNode& node) const override;
    // For a polygon frame.
    void updateRenderData(const AssembledNode& node, VertexData& data) override;

private:
    // Over the untrimmed frame.
    Grid slice(const AssembledNode& node) const;
};

// One quad, however many tiles it shows. Not for polygon frames.
class TiledMode final : public SpriteMode {
public:
    void updateRenderData(const AssembledNode& node, VertexData& data) override;
};

class FilledMode final : public SpriteMode {
public:
    void updateRenderData(const AssembledNode& node, VertexData& data) override;
};

// The user's triangles, or with none, the frame's own polygon or rectangle.
class MeshMode final : public SpriteMode {
public:
    void updateRenderData(const AssembledNode& node, VertexData& data) override;

    // Its positions are in the frame's units, and stretch with the sprite's rectangle.
    std::optional<VertexData> geometry;
};

}  // namespace quadrille
