// What a page has, for native tests: the shared stores, and scenes that each have a GL context.
#pragma once

#include <map>
#include <optional>

#include "kinds/assembled/render_node_assembler.h"
#include "kinds/batch/batch_assembler.h"
#include "kinds/clip/clip_assembler.h"
#include "kinds/custom/custom_assembler.h"
#include "kinds/mesh/mesh_assembler.h"
#include "kinds/particles/particle_assembler.h"
#include "kinds/primitive/primitive_assembler.h"
#include "kinds/shape/fill_assembler.h"
#include "kinds/sprite/sprite_assembler.h"
#include "kinds/target/target_assembler.h"
#include "kinds/text/label_assembler.h"
#include "kinds/tilemap/tile_map_assembler.h"
#include "pipeline/renderer.h"
#include "support/block_font.h"
#include "support/custom_draw.h"
#include "support/gl_context.h"
#include "support/kind_settings.h"
#include "support/properties.h"

namespace quadrille::test {

// How a rectangle is painted. Each takes other marks.
enum class ShapeWay : uint8_t { Polygon, Box, Segment, TwoSegments };

class TestPage final : public gfx::PixelSource, public CustomDrawer {
public:
    gfx::ImageId addImage(Pixels content, gfx::Filter filter = gfx::Filter::Linear);
    void updateImage(gfx::ImageId image, Pixels content);
    // A frame that covers a new image.
    FrameId addFrame(const Pixels& content);
    FrameId addSolid(Rgba color) { return addFrame(Pixels(1, 1, color)); }
    FrameId white() { return white_ ? white_ : white_ = addSolid(kWhite); }

    // For any kind but Tiles; see addTiles.
    NodeId addNode(NodeKind kind);
    // Gives a target node its image, or a new size, and returns the frame that shows it.
    FrameId sizeTarget(NodeId node, glm::ivec2 size, FrameId frame = {});
    // Makes a shape a convex polygon whose points run clockwise.
    void setShape(NodeId node, const std::vector<glm::dvec2>& outline, uint32_t color,
                  ShapeWay way = ShapeWay::Polygon);

    // Gives a label a row of plain glyphs that fill a rectangle from its origin.
    void setText(NodeId node, glm::dvec2 size, int glyphs, uint32_t color);
    void setText(NodeId node, const RichText& rich);

    // The rest of what only one kind of node has is in test_kinds.cpp.
    void setClip(NodeId node, const Clip& clip);
    void setPrimitive(NodeId node, const std::vector<glm::dvec2>& corners, uint32_t color,
                      bool indexed);
    glm::ivec2 targetSize(NodeId node) const;
    // What the node's builder last wrote.
    const VertexData& trianglesOf(NodeId node) const;

    void emitParticle(NodeId node, ParticleSpace space, const ParticleSettings& particle);
    void clearParticles(NodeId node);
    // Lets time pass for one particle system, or one layer's tiles.
    void advanceAlone(NodeId node, double seconds);

    void setTileSet(NodeId map, const std::vector<TileSettings>& tiles);
    // Gives a batch the child that makes it a tile layer, and returns that child.
    NodeId addTiles(NodeId layer, NodeId map);
    void setTile(NodeId tiles, glm::ivec2 cell, uint32_t gid);
    void setParallax(NodeId map, NodeId layer, glm::dvec2 share);
    void dropDestroyedLayers(NodeId map);
    glm::dvec2 positionWithParallax(NodeId layer) const;

    // Returns a number for a geometry and a material, which meshes may share.
    uint32_t addSolidLook(const SolidSettings& solid, bool blends = false);
    void setSolidLook(NodeId node, uint32_t look);
    void startBillboard(NodeId node);
    void setLight(NodeId node, const LightSettings& light);

    bool upload(gfx::ImageId image) override;
    bool uploadAt(gfx::ImageId image, glm::uvec2 offset) override;
    // Draws a red square of kCustomSize, and then leaves the GL state in a mess.
    void drawCustom(uint32_t subject, int32_t camera, const CustomFrame& frame) override;

    gfx::ImageStore images{*this};
    FrameStore frames{images};
    MaterialStore materials;
    SpriteAssembler sprites;
    ShapeAssembler shapes;
    FillAssembler fills;
    PrimitiveAssembler primitives;
    CustomAssembler customs{*this};
    ClipAssembler clips;
    BatchAssembler batches;
    TargetAssembler targets;
    RenderNodeAssembler renderNodes;
    BlockFont font;
    LabelAssembler labels{font, nodes, frames};
    ParticleAssembler particles;
    TileLayerAssembler tileLayers;
    TileMapAssembler maps;
    MeshAssembler meshes;
    BillboardAssembler billboards;
    LightAssembler lights;
    NodeStore nodes{sprites};
    bool refusesUploads = false;
    bool packsImages = true;
    Batching batching;  // of the scenes that are made from now on

private:
    std::map<uint32_t, Pixels> contents_;
    std::map<double, BitmapFontId> rowFonts_;  // by the height of a glyph
    FrameId white_;
    std::vector<Solid> solidLooks_;
    std::optional<uint32_t> billboardLook_;
};

class TestScene {
public:
    static constexpr int kSize = 64;

    explicit TestScene(TestPage& page, Rgba background = kClear);
    ~TestScene();

    NodeId add(NodeId parent, const Properties& properties = {});
    NodeId add(NodeId parent, NodeKind kind, const Properties& properties = {});
    NodeId addClip(NodeId parent, const Clip& clip, const Properties& properties = {});
    NodeId add(const Properties& properties) { return add(root, properties); }

    Pixels render();
    // As the loop does: the picture is the old one if nothing was thought to have changed.
    Pixels renderIfChanged();
    // Does all of a frame but its drawing.
    void update();
    void loseContext();
    // All the nodes under a point, topmost first, whatever clips them.
    std::vector<Slot> pick(glm::dvec2 point, size_t camera = 0);
    std::vector<Slot> pickAll(const Box& area, size_t camera = 0);

    Renderer& renderer() { return *renderer_; }
    const FrameStats& stats() const { return renderer_->stats(); }

    const NodeId root;

private:
    TestPage& page_;
    GlContext context_{kSize, kSize};
    std::optional<Renderer> renderer_;
};

}  // namespace quadrille::test
