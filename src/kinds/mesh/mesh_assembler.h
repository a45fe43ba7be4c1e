// Meshes and models, billboards, and lights.
#pragma once

#include "assembler/steps.h"
#include "kinds/mesh/figure.h"

namespace quadrille {

// A mesh, a billboard or a model.
struct Solid {
    Handle<MeshGeometry> geometry;
    Handle<Material> material;
    std::shared_ptr<Figure> figure;  // for a model, in place of those two
    bool castsShadow = false;
    bool reports = false;  // its figure's events
};

class MeshAssembler : public AssemblerOf<Solid> {
public:
    // Makes the node a model.
    Figure& setRig(NodeStore& nodes, Slot slot, std::shared_ptr<const Rig> rig);
    // Around the node's parts, as the lowest and the highest corner. The first is past the second
    // if there are none.
    std::array<glm::vec3, 2> measure(const Stores& stores, Slot slot, const glm::mat4& world) const;

    void advance(const AdvanceStep& step) override;
    void updateRenderData(NodeRun run, UpdateStep& step) override;
    void fillModel(Model& model, const ModelStep&) override;
    void addInstances(const Stores& stores, Slot slot, const glm::mat4& world,
                      MeshList& meshes) const override;
    Box worldBounds(const Stores& stores, Slot slot, const WorldTransform& world) const override;
    double nearestDepth(const Stores& stores, Slot slot,
                        const WorldTransform& world) const override;
    bool spansArea(const Stores& stores, Slot slot, const glm::mat4& world, const Lens& lens,
                   const Box& area) const override;
    std::optional<float> hitDepth(const MaterialStore& materials, const MeshInstance& part,
                                  const glm::mat4& toRay, bool isMirrored) const override;
};

// A sprite that faces the eye. It keeps the size that its ancestors give it, and only its own turn.
class BillboardAssembler final : public MeshAssembler {
public:
    void record(RenderCommand& command) const override;
    void addInstances(const Stores& stores, Slot slot, const glm::mat4& world,
                      MeshList& meshes) const override;
};

class LightAssembler final : public AssemblerOf<Light> {
public:
    LightAssembler() : AssemblerOf({.prepares = Prepares::Always}) {}

    bool prepare(std::span<const ShownNode> lights, const PrepareStep& step) override;
};

}  // namespace quadrille
