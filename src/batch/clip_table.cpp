#include "batch/clip_table.h"

namespace quadrille {

bool ClipTable::addShape(const Branch& group, Shapes& shapes) const {
    if (group.isolation.isOn || group.inherited.tilt != kNoSlot ||
        !nodes_.block(group.node).is(group.node, Container::Clip)) {
        return false;
    }
    const Clip& clip = nodes_.data<Clip>(group.node);
    if (clip.stencil || !clip.rect) return !clip.stencil;

    const std::optional<Affine> fromRecords = invert(group.world);
    if (!fromRecords || !clip.rect->hasArea()) {
        if (!clip.inverted) shapes.bounds = {};
        return true;
    }
    const glm::dvec2 half = clip.rect->size() / 2.0;
    const Shape shape{*fromRecords, *clip.rect, std::min({clip.radius, half.x, half.y}),
                      clip.inverted};
    if (!clip.inverted) shapes.bounds = shapes.bounds & shape.rect.transformed(group.world);

    for (Shape& other : std::span(shapes.list).first(shapes.count)) {
        const Affine toOther = concatenate(other.fromRecords, group.world);
        if (!shape.isPlain() || !other.isPlain() || !isUpright(toOther)) continue;
        other.rect = other.rect & shape.rect.transformed(toOther);
        return true;
    }
    if (shapes.count == shapes.list.size()) return false;
    shapes.list[shapes.count++] = shape;
    return true;
}

bool ClipTable::refresh(BranchId group) {
    if (group >= entries_.size()) entries_.resize(nodes_.branchCount());
    if (!entries_[group]) entries_[group] = std::make_unique<Entry>();
    Entry& entry = *entries_[group];
    const Branch& branch = nodes_.branch(group);
    const BranchId outer = nodes_.parentBranch(branch.node).forChildren().group;

    entry.shapes = outer == kNoBranch ? Shapes{} : entries_[outer]->shapes;
    Clipping clipping{group};
    if (addShape(branch, entry.shapes)) {
        const auto count = static_cast<uint8_t>(std::max(entry.shapes.count, 1U));
        clipping = {clippingOf(outer).container, write(entry), count};
    } else {
        entry.shapes = {};
    }
    return std::exchange(entry.clipping, clipping) != clipping;
}

// As shaders/clip.glsl reads it. Returns its address.
uint32_t ClipTable::write(Entry& entry) {
    std::array<glm::vec4, RecordTables::kClipTexels> texels{};
    for (int k = 0; k < 2; ++k) {
        const auto& [fromRecords, rect, radius, inverted] = entry.shapes.list[k];
        texels[1 + 2 * k] = {fromRecords[0], fromRecords[1]};
        texels[2 + 2 * k] = {rect.low - fromRecords[2], rect.high - fromRecords[2]};
        texels[0][k] = static_cast<float>(radius);
        texels[0][2 + k] = inverted ? -1 : 1;
    }
    texels.back() = {entry.shapes.bounds.low, -entry.shapes.bounds.high};
    const uint32_t address = tables_.leaseData(entry.data, texels.size());
    using Texels = std::array<RecordTables::Texel, RecordTables::kClipTexels>;
    tables_.data.update(address, std::bit_cast<Texels>(texels));
    return address;
}

}  // namespace quadrille
