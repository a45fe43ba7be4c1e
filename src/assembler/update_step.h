// How an Assembler says what its nodes draw. The renderer learns from it which later steps must
// run.
#pragma once

#include "assembler/mesh_cutter.h"
#include "assembler/steps.h"
#include "scene/placement.h"

namespace quadrille {

class UpdateStep {
public:
    UpdateStep(const Stores& given, gfx::Device& device);

    // Null if the node has none. A destroyed one is reported, and taken from the node.
    const SpriteFrame* findFrame(NodeBlock& b, Slot slot) {
        const SpriteFrame* frame = stores.frames.find(b.frame[slot]);
        if (!frame && b.frame[slot]) dropFrame(b, slot);
        return frame;
    }

    // Enough for all but a quad and triangles.
    void draw(NodeBlock& b, Slot slot, Geometry geometry) {
        if (b.traits[slot].geometry() == geometry) return;
        b.traits[slot].setGeometry(geometry);
        needsRecording = true;
    }
    void drawAll(NodeRun run, Geometry geometry) {
        for (Slot slot = run.first; slot < run.end; ++slot) draw(run.block, slot, geometry);
    }
    // The frame, over the rectangle that the node's anchor and size give.
    void drawQuad(NodeBlock& b, Slot slot, const SpriteFrame& frame) {
        fitEdges(b, slot, frame.layout);
        if (std::exchange(b.image[slot], frame.image) != frame.image) newImages.push_back(slot);
        draw(b, slot, Geometry::Quad);
    }
    // Any triangles in the node's space that show the frame.
    void drawVertices(NodeBlock& b, Slot slot, const SpriteFrame& frame, const VertexData& data);
    // The meshes that the kind has put in the node's RenderData, with its unit square over `place`.
    // If their number, sizes, images or indices have changed, set `needsPacking` too.
    void drawMeshes(NodeBlock& b, Slot slot, const Box& place);

    // Gives the node the edges that drawQuad would.
    void fitEdges(NodeBlock& b, Slot slot, const FrameLayout& frame);

    const Stores stores;

    // For the renderer to read and clear after each run of nodes.
    bool needsRecording = false;
    bool needsPacking = false;
    uint32_t keptEdges = 0;       // how many were quads that still lie where they did
    std::vector<Slot> newImages;  // quads that now show another image

private:
    void dropFrame(NodeBlock& b, Slot slot);

    gfx::Device& device_;
    MeshCutter cutter_;
};

}  // namespace quadrille
