#include "kinds/spine/spine_assembler.h"

#include "forward/draw_list.h"
#include "scene/marquee.h"
#include "scene/node_math.h"

namespace quadrille {
namespace {

// A figure stays in the draw until it is this share of a view's size outside it, so that one at
// the edge does not have its chunk packed on every frame.
constexpr double kLinger = 1.0 / 16;

// `box` is in the space of the layer's records.
bool isInView(const Box& box, ShownNode shown, const PrepareStep& step, double margin) {
    if (!step.knowsViewsOf(shown)) return true;
    const double pixels = shown.isIsolated || step.isIsolated ? 2 * kMaxFilterPadding : 1;
    return std::ranges::any_of(step.sights, [&](const Sight& sight) {
        const Box area = sight.area.grown(sight.area.size() * margin + pixels / sight.scale);
        return (sight.mask & shown.mask) && area.overlaps(box);
    });
}

void markSections(NodeStore& nodes, Slot slot, const SpineFigure& figure) {
    nodes.markDirty(slot, dirty::kContent);
    for (const NodeId section : figure.sections) nodes.markDirty(section.slot(), dirty::kContent);
}

// Returns whether it has come to another frame.
bool playClip(SpineFigure& figure) {
    SpineFigure::Playback& playback = figure.playback;
    const double duration = figure.clip->duration;
    playback.timeBefore = playback.time;
    playback.time += playback.elapsed;
    if (playback.loops == 0 && playback.time >= duration) {
        playback.time = duration;
        playback.isPlaying = 0;
    } else if (playback.time > duration) {
        playback.time = duration > 0 ? std::fmod(playback.time, duration) : 0;
    }
    const uint32_t frame = figure.clip->frameAt(playback.time);
    return std::exchange(figure.frame, frame) != frame;
}

}  // namespace

const Patchwork& SpineWorkshop::patchworkOf(const SpineFigure& figure, uint64_t knownLayout) {
    return figure.clip ? figure.clip->frames[figure.frame]
                       : skin(figure.pose, figure.revision, knownLayout);
}

// Every figure is skinned into the same memory, which so stays in the cache.
const Patchwork& SpineWorkshop::skin(std::span<const uint32_t> pose, uint64_t revision,
                                     uint64_t knownLayout) {
    if (builtRevision_ == revision && (built_.hasLayout || built_.layout == knownLayout))
        return built_;
    builtRevision_ = UINT64_MAX;
    skinner_.build(SkeletonPose(pose), attachments, knownLayout, built_);
    builtRevision_ = revision;
    return built_;
}

void SpineSectionAssembler::updateRenderData(NodeRun run, UpdateStep& step) {
    for (Slot slot = run.first; slot < run.end; ++slot) {
        dataAt(run.block.kindData[slot]).isStale = true;
        step.awaitPrepare(run.block, slot);
    }
}

bool SpineSectionAssembler::prepare(std::span<const ShownNode> all, const PrepareStep& step) {
    for (const ShownNode shown : all) prepareOne(shown, step);
    return false;
}

void SpineSectionAssembler::prepareOne(ShownNode shown, const PrepareStep& step) {
    NodeStore& nodes = step.stores.nodes;
    const Slot slot = shown.slot;
    SpineSection& section = dataAt(nodes.block(slot).kindData[slot]);
    SpineFigure& figure = *section.figure;
    const Affine toRecords = layerTransform(nodes, slot);
    const PatchworkRecords& drawn = step.update.patchworkOf(slot);
    const bool wasShown = drawn.isShown;
    const auto isNear = [&](const Box& box) {
        const bool isSeen =
            isInView(box.transformed(toRecords), shown, step, wasShown ? kLinger : 0);
        figure.playback.isFar = isSeen ? 0 : 1;
        if (!isSeen) step.update.hidePatchwork(slot);
        return isSeen;
    };
    if (!section.isStale && !isNear(section.box)) return;

    const double area = std::abs(glm::determinant(glm::dmat2(toRecords)));
    const auto shrink = static_cast<float>(area > 0 ? largestScale(toRecords) / area : 0);
    if (!section.isStale && wasShown)
        return step.update.measurePatchwork(slot, section.density, shrink);
    if (!wasShown && !figure.clip &&
        !isNear(SkeletonPose(figure.pose).looseBounds(workshop_.attachments)))
        return;

    const Patchwork& patchwork = workshop_.patchworkOf(figure, drawn.layoutOf(figure.copies));
    section.isStale = false;
    section.box = patchwork.box;
    section.density = patchwork.density;
    if (!isNear(section.box)) return;
    step.update.drawPatchwork(
        slot,
        figure.clip
            ? PatchworkChoice{figure.clip->copies, figure.clip->frames, 1, figure.frame}
            : PatchworkChoice{figure.copies, {&patchwork, 1}, figure.revision, 0, section.index},
        shrink);
}

Box SpineSectionAssembler::bounds(const Stores& stores, Slot slot) const {
    return workshop_.patchworkOf(*stores.nodes.data<SpineSection>(slot).figure).bounds;
}

bool SpineSectionAssembler::hit(const Stores& stores, Slot slot, const Probe& probe) const {
    return texelAt(stores, slot, probe.point).has_value();
}

bool SpineSectionAssembler::meets(const Stores& stores, Slot slot, const Marquee& marquee) const {
    return marquee.meets(bounds(stores, slot));
}

std::optional<ImageTexel> SpineSectionAssembler::texelAt(const Stores& stores, Slot slot,
                                                         glm::dvec2 point) const {
    const auto& section = stores.nodes.data<SpineSection>(slot);
    const auto found = findHit(workshop_.patchworkOf(*section.figure), section.index, point);
    const gfx::Image* image = found ? stores.frames.images().find(found->image) : nullptr;
    if (!image) return std::nullopt;
    const glm::vec2 last = glm::vec2(image->size) - 1.0F;
    return ImageTexel{found->image, glm::clamp(found->texel, glm::vec2(0), last), true};
}

SpineFigure& SpineAssembler::make(NodeStore& nodes, NodeId node) {
    const auto figure = std::make_shared<SpineFigure>();
    figure->revision = ++workshop.lastRevision;
    nodes.setKind(node, *this);
    nodes.edit<SpineSection>(node.slot()).figure = figure;
    setMoving(nodes, node.slot(), true);
    return *figure;
}

void SpineAssembler::setPose(NodeStore& nodes, Slot slot, std::span<const uint32_t> pose) {
    SpineFigure& figure = of(nodes, slot);
    if (std::ranges::equal(pose, figure.pose)) return;
    reserveAtLeast(figure.pose, pose.size());
    figure.pose.assign(pose.begin(), pose.end());
    figure.revision = ++workshop.lastRevision;
    markSections(nodes, slot, figure);
}

bool SpineAssembler::setSections(NodeStore& nodes, NodeId node, uint32_t count) {
    const Slot slot = node.slot();
    const std::shared_ptr<SpineFigure> figure = nodes.data<SpineSection>(slot).figure;
    std::vector<NodeId>& sections = figure->sections;
    sections.reserve(count);
    for (; sections.size() > count; sections.pop_back()) nodes.destroy(sections.back());
    while (sections.size() < count) {
        const NodeId added = nodes.create();
        if (!added) return false;
        nodes.setKind(added, hidden_);
        nodes.data<SpineSection>(added.slot()) = {figure, static_cast<uint32_t>(sections.size())};
        nodes.attach(added, node);
        sections.push_back(added);
    }
    // The blend mode of an isolated node is for its picture.
    const BlendMode blend =
        nodes.branchOf(slot).isolation.isOn ? BlendMode::Normal : nodes.block(slot).blend[slot];
    for (uint32_t i = 0; i < count; ++i) {
        const Slot own = sections[i].slot();
        nodes.block(own).blend[own] = blend;
        nodes.block(own).z[own].local = -2 * kSectionZ * (count - i);
        nodes.markDirty(own, dirty::kContent | dirty::kOrder | dirty::kStructure);
    }
    nodes.edit<SpineSection>(slot).index = count;
    return true;
}

void SpineAssembler::advance(const AdvanceStep& step) {
    forEachMoving([&](Slot slot, const SpineSection& section) {
        SpineFigure& figure = *section.figure;
        SpineFigure::Playback& playback = figure.playback;
        if (playback.isPlaying == 0 || !step.owns(slot)) return;
        if (paceOf(step.stores.nodes, slot) == 0) return;
        playback.elapsed = step.secondsFor(slot) * playback.speed;
        if (figure.clip && playClip(figure)) step.stores.nodes.markDirty(slot, dirty::kContent);
        if (!figure.clip || playback.reports != 0)
            step.events.push_back({slot, animation_event::kTick});
    });
}

// A page that has been destroyed must leave the draw.
void SpineAssembler::fillBuffers(const StartStep& step) {
    const uint32_t revision = step.stores.frames.revision();
    if (std::exchange(frameRevision_, revision) == revision) return;
    forEachMoving([&](Slot slot, const SpineSection& section) {
        markSections(step.stores.nodes, slot, *section.figure);
    });
}

}  // namespace quadrille
