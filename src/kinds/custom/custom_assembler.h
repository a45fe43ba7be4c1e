// CustomNodes, which draw with GL calls of their own.
#pragma once

#include "assembler/update_step.h"
#include "forward/model.h"

namespace quadrille {

class CustomAssembler final : public Assembler {
public:
    explicit CustomAssembler(CustomDrawer& drawer) : drawer_(drawer) {}

    void updateRenderData(NodeRun run, UpdateStep& step) override {
        step.drawAll(run, Geometry::Custom);
    }
    void fillModel(Model& model, const ModelStep&) override {
        model.what = model::Custom{&drawer_};
    }

private:
    CustomDrawer& drawer_;
};

}  // namespace quadrille
