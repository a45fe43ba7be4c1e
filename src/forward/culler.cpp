#include "forward/culler.h"

#include "forward/cell_box.h"

namespace quadrille {
namespace {

using namespace simd;

class CellBoxes {
public:
    explicit CellBoxes(const Model& model)
        : origins_(model.cells->origins),
          axes_(model.cells->axes),
          clipOf_(model.state.hasClips ? model.cells->clipOf : nullptr),
          clips_(model.cells->clips->boxes.data()) {}

    // A hole, a node scaled to nothing, or one that is outside its clip.
    bool isEmpty(uint32_t cell) const {
        if (!anyLane(axesOf(cell) != 0)) return true;
        if (!clipOf_ || clipOf_[cell] == 0) return false;
        const F32x4 limits = -pick<2, 3, 0, 1>(clipBox(cell));
        return !allLanes((*this)[cell] < limits);
    }

    F32x4 operator[](uint32_t cell) const {
        return clipOf_ ? -minimum(-unclipped(cell), -clipBox(cell)) : unclipped(cell);
    }

    // `limits` is from limitsOf.
    bool reaches(uint32_t cell, F32x4 limits) const {
        return allLanes((*this)[cell] < limits) && !isEmpty(cell);
    }

private:
    F32x4 unclipped(uint32_t cell) const { return cellBox(origins_, axes_, cell); }
    F32x4 clipBox(uint32_t cell) const {
        return load<F32x4>(&clips_[static_cast<uint32_t>(clipOf_[cell])]);
    }
    F32x4 axesOf(uint32_t cell) const { return load<F32x4>(axes_ + size_t{4} * cell); }

    const float* origins_;
    const float* axes_;
    const float* clipOf_;
    const glm::vec4* clips_;
};

F32x4 limitsOf(const Box& area) {
    return std::bit_cast<F32x4>(glm::vec4(area.high, -area.low));
}

bool knownToMiss(const Model& model, const Box& area) {
    return model.boundsRevision == model.cells->revision && (model.bounds & area).containsNothing();
}

}  // namespace

Culler::Culler(gfx::Device& device) : device_(device) {}

const Box& Culler::boundsOf(const Model& model) {
    if (std::exchange(model.boundsRevision, model.cells->revision) != model.cells->revision) {
        const CellBoxes boxes(model);
        F32x4 all = F32x4{} + std::numeric_limits<float>::infinity();
        for (uint32_t cell = model.firstCell; cell < model.endCell; ++cell) {
            if (!boxes.isEmpty(cell)) all = minimum(all, boxes[cell]);
        }
        model.bounds = {{all[0], all[1]}, {-all[2], -all[3]}};
    }
    return model.bounds;
}

bool Culler::reaches(const Model& model, const Box& area) {
    if (knownToMiss(model, area)) return false;
    const CellBoxes boxes(model);
    const F32x4 limits = limitsOf(area);
    for (uint32_t cell = model.firstCell; cell < model.endCell; ++cell) {
        if (boxes.reaches(cell, limits)) return true;
    }
    // For the next frame, by which particles will have moved.
    if (!model.state.hasTints) boundsOf(model);
    return false;
}

InputAssembler Culler::select(const Model& model, const Box& area, double slack) {
    std::unique_ptr<Selection>& selection = selections_.add();
    if (!selection) selection = std::make_unique<Selection>(device_);

    const bool lost =
        selection->input.indices == &selection->indices && !selection->indices.isCurrent();
    const bool same =
        selection->revision == model.cells->revision && selection->firstCell == model.firstCell;
    const Box& covered = selection->area;
    if (lost || !same || !covered.contains(area) ||
        !area.grown(area.size() * slack * 3.0).contains(covered)) {
        selection->revision = model.cells->revision;
        selection->firstCell = model.firstCell;
        selection->area = area.grown(area.size() * slack);
        gather(model, *selection);
    }
    return selection->input;
}

void Culler::gather(const Model& model, Selection& selection) {
    InputAssembler& input = selection.input = model.input;
    input.count = input.quads = 0;
    if (knownToMiss(model, selection.area)) return;

    const CellSource& cells = *model.cells;
    const CellBoxes boxes(model);
    const F32x4 limits = limitsOf(selection.area);
    scratch_.clear();
    scratch_.reserve(std::bit_ceil(model.input.count));
    uint32_t end = 0;
    for (uint32_t cell = model.firstCell; cell < model.endCell; ++cell) {
        if (!boxes.reaches(cell, limits)) continue;
        const uint32_t start = cells.start(cell);
        if (scratch_.empty()) input.first = start;
        end = cells.start(cell + 1);
        for (uint32_t i = start; i < end; ++i) scratch_.push_back(cells.indices[i]);
        input.quads += cells.isQuad.empty() ? 1 : cells.isQuad[cell];
    }
    input.count = static_cast<uint32_t>(scratch_.size());
    if (input.count == 0) boundsOf(model);  // for the next time
    // Neighbours, such as the rows of a list, are a range of the page's own indices.
    if (input.count == 0 || input.count == end - input.first) return;
    selection.list.reserve(scratch_.capacity());
    selection.list = scratch_;
    selection.indices.replace(scratch_);
    input.list = selection.list.data();
    input.indices = &selection.indices;
    input.first = 0;
}

}  // namespace quadrille
