// Spine figures. One either has a pose of its own, which the host's runtime works out and this kind
// skins, or plays a baked clip. Neither is skinned, uploaded or drawn while it is out of view.
//
// Where other nodes are drawn between its slots, a figure is cut into sections. It draws the last
// itself, and has a hidden child for each of the others.
#pragma once

#include "kinds/spine/baked_clip.h"
#include "kinds/spine/skinner.h"

namespace quadrille {

struct SpineFigure {
    // JavaScript reads and writes these in place.
    struct Playback {
        double speed = 1;
        double isPlaying = 1;
        double elapsed = 0;  // in the last advance, at its speed
        double isFar = 0;    // it was out of view when last prepared
        // The rest are for a baked clip.
        double time = 0;
        double timeBefore = 0;
        double loops = 1;
        double reports = 0;
    };

    Playback playback;
    std::shared_ptr<BakedClip> clip;
    uint32_t frame = 0;  // of that, at the last advance

    std::vector<uint32_t> pose;  // see SkeletonPose
    uint64_t revision = 0;       // of that. No two poses on a page share one.
    PatchworkCopies copies;
    std::vector<NodeId> sections;
};

struct SpineSection {
    std::shared_ptr<SpineFigure> figure;
    uint32_t index = 0;
    bool isStale = true;
    float density = 0;  // these two are of what it last drew
    Box box;
};

// What the figures of a page share.
struct SpineWorkshop {
    // The result lasts until the next call. It may lack its layout if that is `knownLayout`.
    const Patchwork& patchworkOf(const SpineFigure& figure, uint64_t knownLayout = 0);
    const Patchwork& skin(std::span<const uint32_t> pose, uint64_t revision,
                          uint64_t knownLayout = 0);

    Attachments attachments;
    uint64_t lastRevision = 0;

private:
    Skinner skinner_;
    Patchwork built_;
    uint64_t builtRevision_ = UINT64_MAX;
};

class SpineSectionAssembler : public AssemblerOf<SpineSection> {
public:
    SpineSectionAssembler(SpineWorkshop& workshop, bool isHidden)
        : AssemblerOf({.prepares = Prepares::ForView, .drawsForParent = isHidden}),
          workshop_(workshop) {}

    void updateRenderData(NodeRun run, UpdateStep& step) override;
    bool prepare(std::span<const ShownNode> all, const PrepareStep& step) override;
    Box bounds(const Stores& stores, Slot slot) const override;
    bool hit(const Stores& stores, Slot slot, const Probe& probe) const override;
    bool meets(const Stores& stores, Slot slot, const Marquee& marquee) const override;
    std::optional<ImageTexel> texelAt(const Stores& stores, Slot slot,
                                      glm::dvec2 point) const override;

private:
    void prepareOne(ShownNode shown, const PrepareStep& step);

    SpineWorkshop& workshop_;
};

class SpineAssembler final : public SpineSectionAssembler {
public:
    SpineAssembler() : SpineSectionAssembler(workshop, false), hidden_(workshop, true) {}

    static SpineFigure& of(NodeStore& nodes, Slot slot) {
        return *nodes.data<SpineSection>(slot).figure;
    }

    // Makes a new node one of this kind.
    SpineFigure& make(NodeStore& nodes, NodeId node);
    // A pose that equals the last changes nothing.
    void setPose(NodeStore& nodes, Slot slot, std::span<const uint32_t> pose);
    // Gives it so many hidden sections, with its blend mode. False if the page has too many nodes.
    bool setSections(NodeStore& nodes, NodeId node, uint32_t count);

    void advance(const AdvanceStep& step) override;
    void fillBuffers(const StartStep& step) override;

    // Section `i` of `n` hidden ones has a local z of `2 * (i - n)` times this. So they draw after
    // the children that a program puts behind the figure, and leave a place after each.
    static constexpr double kSectionZ = 0x1p-80;

    SpineWorkshop workshop;

private:
    SpineSectionAssembler hidden_;
    uint32_t frameRevision_ = 0;
};

}  // namespace quadrille
