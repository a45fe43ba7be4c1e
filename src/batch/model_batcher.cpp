#include "batch/model_batcher.h"

namespace quadrille {
namespace {

// For a model with no records, until its kind gives it another.
const Effect kNoEffect;

}  // namespace

void ModelBatcher::batch(std::span<Chunk* const> chunks) {
    scene_.models.reset();
    scene_.spans.clear();
    outerZs_.clear();
    meetings_.clear();
    open_.clear();
    for (Chunk* chunk : chunks) {
        for (Segment& segment : chunk->segments.items()) {
            // A clip that the shader applies is left too, or its soft edge would count twice.
            leaveGroupsOutside(segment.container);
            outerZ_ = segment.outerZ;
            enterGroups(segment.container);
            addSegment(*chunk, segment);
        }
    }
    leaveGroupsOutside(kNoBranch);
}

std::pair<uint32_t, uint32_t> ModelBatcher::sliceAt(double globalZ) const {
    const auto [first, end] = std::ranges::equal_range(outerZs_, globalZ);
    return {first - outerZs_.begin(), end - outerZs_.begin()};
}

BranchId ModelBatcher::outerOf(BranchId group) const {
    return nodes_.parentBranch(nodes_.branch(group).node).forChildren().group;
}

void ModelBatcher::leaveGroupsOutside(BranchId group) {
    while (!open_.empty()) {
        const Branch& last = nodes_.branch(open_.back());
        while (nodes_.branch(group).depth > last.depth) group = outerOf(group);
        if (group == open_.back()) return;
        if (nodes_.block(last.node).is(last.node, Container::Clip))
            add(model::LeaveGroup{}, last.node);
        if (last.isolation.isOn) add(model::LeaveGroup{}, last.node);
        open_.pop_back();
    }
}

// A picture goes around a clip, so that its filters apply to what it shows.
void ModelBatcher::enterGroups(BranchId container) {
    const size_t first = open_.size();
    const uint32_t openDepth = open_.empty() ? 0 : nodes_.branch(open_.back()).depth;
    for (; nodes_.branch(container).depth > openDepth; container = outerOf(container))
        open_.insert(open_.begin() + static_cast<ptrdiff_t>(first), container);

    for (const BranchId id : std::span(open_).subspan(first)) {
        const Branch& group = nodes_.branch(id);
        const NodeBlock& b = nodes_.block(group.node);
        const auto enter = [&](const model::Any& what) {
            Model& model = add(what, group.node);
            model.tilt = group.inherited.tilt;
            model.state.blend = b.blend[group.node];
        };
        if (group.isolation.isOn) enter(model::EnterPicture{});
        if (b.is(group.node, Container::Clip)) enter(model::EnterClip{});
    }
}

Model& ModelBatcher::add(const model::Any& what, Slot subject) {
    outerZs_.push_back(outerZ_);
    return scene_.models.add() = {
               .what = what, .subject = subject, .state = {.effect = &kNoEffect}};
}

void ModelBatcher::addSegment(const Chunk& chunk, Segment& segment) {
    using enum Segment::Type;
    if (segment.type == Command) return addCommand(chunk, segment);
    if (segment.type == Entries && extendsLast(segment)) return;

    const auto index = static_cast<uint32_t>(scene_.spans.size());
    scene_.spans.push_back(&segment);
    model::Any what = model::OwnFormat{segment.input, &segment};
    if (segment.type != OwnFormat) {
        what = model::Entries{&scene_, index, index + 1, segment.range.count,
                              segment.type == ViewFill};
    }
    Model& model = add(what, segment.subject);
    model.mask = segment.command->inherited.mask;
    model.state = segment.state;
}

bool ModelBatcher::extendsLast(Segment& segment) {
    if (outerZs_.empty() || outerZs_.back() != outerZ_) return false;
    Model& last = scene_.models.items().back();
    auto* entries = last.as<model::Entries>();
    if (!entries || entries->fillsView || last.mask != segment.command->inherited.mask ||
        !last.state.canAbsorb(segment.state) ||
        !meetings_.drawAlike(stores_.materials, last.state.material, segment.state.material)) {
        return false;
    }
    scene_.spans.push_back(&segment);
    last.state.absorb(segment.state);
    ++entries->endSpan;
    entries->count += segment.range.count;
    return true;
}

void ModelBatcher::addCommand(const Chunk& chunk, const Segment& segment) {
    const RenderCommand& command = *segment.command;
    if (command.type == CommandType::Empty) return;
    model::Any what = model::Primitive{};
    if (command.type == CommandType::Custom) what = model::Custom{};
    if (command.type == CommandType::Mesh) what = model::Meshes{chunk.list.nodesOf(command)};
    if (command.type == CommandType::Batch) what = model::Slice{command.inherited.globalZ};
    Model& model = add(what, segment.subject);
    model.mask = command.inherited.mask;
    model.tilt = command.inherited.tilt;
    model.state.blend = command.blend;
}

}  // namespace quadrille
