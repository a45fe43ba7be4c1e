// How an Assembler says what its nodes draw. It writes that to the renderer's tables, and notes in
// the layer's journal what must be ordered or packed again.
#pragma once

#include "assembler/steps.h"
#include "assembler/triangle_cutter.h"
#include "batch/data_writer.h"
#include "batch/patchwork_writer.h"
#include "scene/placement.h"

namespace quadrille {

class UpdateStep {
public:
    UpdateStep(const Stores& given, gfx::Device& device, RecordStore& records)
        : stores(given), device_(device), records_(records), data_(given, records) {}

    // Null if the node has none. A destroyed one is reported, and taken from the node.
    const SpriteFrame* findFrame(NodeBlock& b, Slot slot) {
        const SpriteFrame* frame = stores.frames.find(b.frame[slot]);
        if (!frame && b.frame[slot]) dropFrame(b, slot);
        return frame;
    }

    // For a frame that a kind keeps by itself.
    void reportDestroyedFrame(FrameId frame);

    // Enough for the geometries that have no method below.
    void draw(NodeBlock& b, Slot slot, Geometry geometry) {
        if (b.traits[slot].geometry() != geometry) changeGeometry(b, slot, geometry);
    }
    void drawAll(NodeRun run, Geometry geometry) {
        for (Slot slot = run.first; slot < run.end; ++slot) draw(run.block, slot, geometry);
    }
    // The frame, over the rectangle that the node's anchor and size give. As a Source, the node
    // draws its own quads in place of that, and each shows the frame.
    [[gnu::always_inline]] void drawQuad(NodeBlock& b, Slot slot, const SpriteFrame& frame,
                                         Geometry as = Geometry::Quad) {
        const Box shown = b.material(slot) ? withPadding(b, slot, frame) : frame.stored;
        place(b, slot, edgesOf(b, slot, frame, shown));
        setImage(b, slot, frame.image);
        noteDensity(frame.image, densityOf(b, slot, frame));
        data_.writeFrame(b, slot, frame);
        draw(b, slot, as);
    }
    // Does what drawQuad would for the first nodes of a run, while each `isQuad(slot, frame)` and
    // has only a new picture, as in most animations. Returns the first node that needs more. Its
    // loop calls nothing, which makes it twice as fast.
    template <class IsQuad>
    Slot swapFrames(NodeRun run, IsQuad isQuad) {
        const NodeBlock& b = run.block;
        if (b.extras || run.first == run.end) return run.first;
        gfx::ImageId image;
        float known = 0;
        return data_.writeKnownFrames(run, [&](Slot slot, const SpriteFrame& frame) {
            if (std::exchange(image, frame.image) != frame.image)
                known = records_.tables.reductions.densityOf(image);
            return densityOf(b, slot, frame) <= known &&
                   b.traits[slot].geometry() == Geometry::Quad && b.image[slot] == frame.image &&
                   liesAt(b, slot, edgesOf(b, slot, frame, frame.stored)) && isQuad(slot, frame);
        });
    }
    // Parts of the frame, stretched apart. A change of size writes no vertex, and packs nothing.
    void drawGrid(NodeBlock& b, Slot slot, const SpriteFrame& frame, const Grid& grid);
    // Likewise for any rectangle of the frame's UVs.
    void drawWindow(NodeBlock& b, Slot slot, const SpriteFrame& frame, const Window& window);
    // Any triangles in the node's space that show the frame.
    void drawVertices(NodeBlock& b, Slot slot, const SpriteFrame& frame, const VertexData& data);
    // The triangles that the kind has put in the node's RenderData, with its unit square over
    // `box`.
    void drawTriangles(NodeBlock& b, Slot slot, const Box& box);

    // Marks, with their box over `place`, or with none, over each view.
    void drawMarks(NodeBlock& b, Slot slot, const Marks& marks, const std::optional<Box>& place);
    // Frees the node's marks. It keeps its place in the order, for when it has some again.
    void dropMarks(NodeBlock& b, Slot slot);

    // Keeps the node's place in the order and what it draws, and has it prepared.
    void awaitPrepare(NodeBlock& b, Slot slot);

    // `shrink` is the most units of the node to one of its layer.
    void drawPatchwork(Slot slot, const PatchworkChoice& choice, float shrink);
    void hidePatchwork(Slot slot);
    // For a node that shows the same patchwork at another scale.
    void measurePatchwork(Slot slot, float density, float shrink);
    const PatchworkRecords& patchworkOf(Slot slot) {
        return records_.stateOf<PatchworkRecords>(slot);
    }

    // For Assembler::prepare, before it calls any of the above for a node.
    NodeBlock& enter(Slot slot);
    // For Assembler::prepare, once it has changed what a node draws.
    void redraw(Slot slot);

    // For the renderer: calls the kind of some nodes in the layer that has this journal.
    void run(NodeRun nodes, Journal& journal);

    const Stores stores;

private:
    [[gnu::always_inline]] static simd::F32x4 edgesOf(const NodeBlock& b, Slot slot,
                                                      const SpriteFrame& frame, const Box& shown) {
        using namespace simd;
        const auto setOr = [](const glm::dvec2& set, const glm::dvec2& unset) {
            const auto value = load<F64x2>(&set);
            return value == value ? value
                                  : load<F64x2>(&unset);  // NOLINT(misc-redundant-expression)
        };
        const F64x2 size = setOr(b.size[slot], frame.worldSize);
        const F64x2 anchor = setOr(b.anchor[slot], frame.layout.pivot);
        return __builtin_shufflevector(narrow((load<F64x2>(&shown.low) - anchor) * size),
                                       narrow((load<F64x2>(&shown.high) - anchor) * size), 0, 1, 4,
                                       5);
    }
    [[gnu::always_inline]] static bool liesAt(const NodeBlock& b, Slot slot, simd::F32x4 edges) {
        return simd::allLanes(edges == b.edges[slot]) &&
               !(b.dirty[slot] & (dirty::kBasis | dirty::kTurn));
    }
    [[gnu::always_inline]] void place(NodeBlock& b, Slot slot, simd::F32x4 edges) {
        if (!b.traits[slot].hasRecord() || !liesAt(b, slot, edges)) move(b, slot, edges);
    }
    void setImage(NodeBlock& b, Slot slot, gfx::ImageId image) {
        if (std::exchange(b.image[slot], image) != image) changeImage(b, slot);
    }
    [[gnu::always_inline]] static float densityOf(const NodeBlock& b, Slot slot,
                                                  const SpriteFrame& frame) {
        const glm::dvec2 size = b.size[slot];
        if (std::isnan(size.x) && std::isnan(size.y)) return static_cast<float>(frame.layout.scale);
        return densityOf(frame.layout.sourceSize,
                         glm::mix(size, frame.worldSize, glm::isnan(size)));
    }
    // What has no length shows nothing.
    static float densityOf(glm::dvec2 texels, glm::dvec2 units) {
        const auto along = [&](int axis) {
            return units[axis] != 0 ? std::abs(texels[axis] / units[axis]) : 0;
        };
        return static_cast<float>(std::max(along(0), along(1)));
    }
    void noteDensity(gfx::ImageId image, float density) {
        float& most = records_.tables.reductions.useOf(image).density;
        most = std::max(most, density);
    }
    void changeImage(const NodeBlock& b, Slot slot);
    Box withPadding(const NodeBlock& b, Slot slot, const SpriteFrame& frame) const;
    void move(NodeBlock& b, Slot slot, simd::F32x4 edges);
    void repack(const NodeBlock& b, Slot slot) const;
    void changeGeometry(NodeBlock& b, Slot slot, Geometry geometry);
    void dropFrame(NodeBlock& b, Slot slot);
    void writeTriangles(NodeBlock& b, Slot slot, RenderData& data, const Box& box);
    void measureTriangles(NodeBlock& b, Slot slot, const SpriteFrame& frame, RenderData& data);
    void placePrecisely(NodeBlock& b, Slot slot, const Box& box);

    gfx::Device& device_;
    RecordStore& records_;
    DataWriter data_;
    TriangleCutter cutter_;
    Journal* journal_ = nullptr;
};

}  // namespace quadrille
