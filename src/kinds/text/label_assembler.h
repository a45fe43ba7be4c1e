// Labels. It lays one out when it is edited, and makes its glyphs when a view needs them. What a
// zoom asks for is spread over frames, and meanwhile a label shows the glyphs that it has.
#pragma once

#include "kinds/text/glyph_builder.h"
#include "kinds/text/label_views.h"

namespace quadrille {

class LabelAssembler final : public AssemblerOf<Label> {
public:
    // Past this, a frame makes only the glyphs that cannot wait. See text_work.
    static constexpr double kWorkInFrame = 4e6;

    LabelAssembler(TextHost& host, NodeStore& nodes, const FrameStore& frames)
        : AssemblerOf({.prepares = Prepares::ForView}),
          typesetter(host, frames),
          atlas(frames.images()),
          host_(host),
          nodes_(nodes),
          frames_(frames),
          builder_(host, typesetter, atlas, frames) {}

    // After a label's text, spans or frame have changed.
    void layOut(Slot slot);
    void reveal(Slot slot, uint32_t characters);
    // After the host's fonts have changed.
    void layOutAll();

    void start(NodeStore& nodes, Slot slot) override;
    void moveNodes(const StartStep& step) override;
    void updateRenderData(NodeRun run, UpdateStep& step) override;
    bool prepare(std::span<const ShownNode> labels, const PrepareStep& step) override;
    Box bounds(const Stores& stores, Slot slot) const override;
    Box worldInk(const Stores& stores, Slot slot, const WorldTransform& world) const override;
    bool hit(const Stores& stores, Slot slot, const Probe& probe) const override;
    bool meets(const Stores& stores, Slot slot, const Marquee& marquee) const override;

    mutable Typesetter typesetter;  // it keeps caches
    GlyphAtlas atlas;

private:
    struct Job {
        GlyphNeed need;
        bool isRough = false;
    };

    template <class Visit>
    void forEachLabel(Visit visit);
    void dropGlyphs(Slot slot);
    void followTextures();
    void tendAtlas();
    bool isLost(const Span& span) const;
    std::optional<Job> postpone(const GlyphNeed& need);
    bool make(const Job& job, UpdateStep& update);

    TextHost& host_;
    NodeStore& nodes_;
    const FrameStore& frames_;
    GlyphBuilder builder_;
    std::vector<GlyphNeed> needs_;
    std::vector<Job> waiting_;  // for their pieces to be painted
    uint32_t frameRevision_ = 0;
    uint32_t framesToSweepEnd_ = 0;
};

}  // namespace quadrille
