// What lies behind a sprite's `mode`. Each stays within the sprite's rectangle, but for a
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

// A sprite whose content has changed.
struct ModeDrawing : AssembledNode {
    UpdateStep& step;
    NodeBlock& block;
    const SpriteFrame& shown;
    VertexData& scratch;
    VertexData* geometry;  // the user's, if it has any
};

class SpriteMode {
public:
    virtual ~SpriteMode() = default;
    virtual void draw(const ModeDrawing& sprite) const = 0;
    virtual bool showsGeometry() const { return false; }

    SpriteSettings settings;
};

// Corners keep their size, and the rest stretches. Where the corners would meet, all of them shrink
// by one factor, so that they keep their shape.
class SlicedMode final : public SpriteMode {
public:
    void draw(const ModeDrawing& sprite) const override;

private:
    // Over the untrimmed frame.
    Grid slice(const AssembledNode& node) const;
};

// One quad, however many tiles it shows. Not for polygon frames.
class TiledMode final : public SpriteMode {
public:
    void draw(const ModeDrawing& sprite) const override;
};

class FilledMode final : public SpriteMode {
public:
    void draw(const ModeDrawing& sprite) const override;
};

// The user's triangles, or with none, the frame's own polygon or rectangle.
class MeshMode final : public SpriteMode {
public:
    void draw(const ModeDrawing& sprite) const override;
    bool showsGeometry() const override { return true; }
};

}  // namespace quadrille
