// A kind whose nodes each keep a list of triangles, and need a frame to show on them.
#pragma once

#include "assembler/steps.h"
#include "assembler/vertex_builder.h"

namespace quadrille {

struct NodeVertices {
    VertexData source;  // written by the builder, or with none, from outside a frame
    std::shared_ptr<VertexBuilder> builder;
    bool isFresh = false;  // the builder has written it in this frame
};

class VertexAssembler : public AssemblerOf<NodeVertices> {
public:
    // The node starts again with no triangles.
    void setBuilder(NodeStore& nodes, Slot slot, std::shared_ptr<VertexBuilder> builder);

    void advance(const AdvanceStep& step) override;
    void fillBuffers(const StartStep& step) override;
    void updateRenderData(NodeRun run, UpdateStep& step) override;
    Box bounds(const Stores& stores, Slot slot) const override;
};

}  // namespace quadrille
