// Steps 2 to 4 for a scene or a target, with the batches and stencils that it uses. It leaves their
// models ready for any number of views, and skips whatever still holds.
#pragma once

#include "pipeline/command_survey.h"
#include "pipeline/label_refiner.h"
#include "pipeline/tree_recorder.h"

namespace quadrille {

// Whoever holds the paths of shapes.
class ShapeRefiner {
public:
    virtual ~ShapeRefiner() = default;
    // Replaces the shape's triangles with ones that are smooth at this many pixels to a unit.
    virtual void refineShape(Slot shape, double scale) = 0;
};

// Where in a layer the closest look is aimed, and how close it is.
struct Focus {
    glm::dvec2 point{};
    double scale = 1;  // pixels to a unit

    // The same look, in a space that `transform` places in this one.
    Focus within(const Affine& transform) const {
        return {apply(invert(transform).value_or(Affine(0.0)), point),
                scale * largestScale(transform)};
    }
};

// Ways to save draw calls. None changes the picture; the last is for views.
struct Batching {
    bool clips = true;
    bool additive = true;
    bool reorder = true;
};

// How a scene or a target is about to be seen, in the space of its root's children.
struct Viewing {
    Focus focus;
    std::span<const Sight> sights;
    bool isOpaque = false;  // whether all that it is drawn on starts so
    bool isFlat = true;
};

class LayerBuilder {
public:
    LayerBuilder(const Stores& stores, LayerSet& layers, RenderFlow& flow, gfx::Device& device,
                 ShapeRefiner& refiner, GlyphMaker& glyphMaker, Batching batching);

    // Fills in `root.surface` too.
    void build(Layer& root, const Viewing& viewing);
    // From the space of a layer's cells to that of its root's children.
    Affine cellsToLayer(const Layer& layer) const;

private:
    // What holds inside an open group.
    struct Nesting {
        uint32_t clip = ClipTable::kNone;
        bool isFiltered = false;
        bool hasModel = false;  // the group itself, which then needs another at its end
    };

    void record(Layer& root);
    void survey(Layer& root, const Viewing& viewing);
    // `placement` takes the layer's cells to the space of the sights.
    void prepare(Layer& layer, double scale, const Affine& placement, Surface& surface);
    void findSights(const Layer& layer, const Affine& placement);
    void refreshSources(Layer& layer);
    void keepPrecise(Layer& layer, Focus focus);
    void refineShapes(Layer& layer, double scale);
    void visitRenderQueue(Layer& layer);
    void processRenderCommand(Layer& layer, const RenderCommand& command,
                              std::span<const Slot> slots);
    void renewModels(Layer& layer, Surface& surface);
    void noteMeshes(Layer& layer, const Model& model, Surface& surface);
    void noteMaterial(Layer& layer, MaterialId id, uint32_t mask, Surface& surface);
    void renewFilters(Layer& layer, Model& model, Surface& surface);
    void renewClip(Model& model);
    void prepareStencils(Layer& layer, double scale, const Affine& placement, Surface& surface);
    Affine toCells(Slot node) const;

    NodeStore& nodes_;
    const FrameStore& frames_;
    const MaterialStore& materials_;
    LayerSet& layers_;
    RenderFlow& flow_;
    gfx::Device& device_;
    ShapeRefiner& refiner_;
    const Batching batching_;
    TreeRecorder recorder_;
    CommandSurvey survey_;
    LabelRefiner labels_;
    std::span<const Sight> sights_;
    std::vector<Sight> sightsInCells_;
    std::vector<Box> areas_;
    std::vector<Nesting> nesting_;
    std::vector<double> oldSlices_;
};

}  // namespace quadrille
