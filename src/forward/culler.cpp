#include "forward/culler.h"

#include <iterator>
#include <tuple>

namespace quadrille {
namespace {

using namespace simd;

// How far outside the view a selection reaches, as a fraction of the view's size.
constexpr double kSlack = 1.0 / 8;
// A model this large is thinned without being asked, wherever it has stayed still for so long.
constexpr uint32_t kLargeModel = 16384;
constexpr uint32_t kStillFrames = 4;
constexpr uint32_t kSpansToJoin = 16;

// Boxes are as RecordTables::boxOf gives them.
F32x4 limitsOf(const Box& area) {
    return std::bit_cast<F32x4>(glm::vec4(area.high, -area.low));
}

uint32_t boxCountOf(const EntrySpan& span) {
    return span.isOneRecord ? 1 : span.range.count;
}

// Calls visit(index, box) for each entry that covers anything, until that returns true. A node
// scaled to nothing does not, nor does one that is outside its clip. Returns where it stopped.
template <class Visit>
uint32_t findEntry(const RecordTables& tables, const EntrySpan& span, F32x4 limits, Visit visit) {
    const uint32_t* entries = tables.entries.data();
    const bool hasClips = span.hasClips;
    for (uint32_t i = span.range.first, end = i + boxCountOf(span); i < end; ++i) {
        const uint32_t record = tables.recordOf(entries[i]);
        F32x4 box = tables.boxOf(record);
        if (!allLanes(box < limits) || !anyLane(load<F32x4>(&tables.axes[record]) != 0)) continue;
        if (hasClips && (entries[i] & entry::kScoped)) {
            const F32x4 clip = tables.clipBoxAt(tables.scopes[record]);
            box = maximum(box, clip);
            if (!allLanes(box < minimum(limits, -pick<2, 3, 0, 1>(clip)))) continue;
        }
        if (visit(i, box)) return i;
    }
    return span.range.end();
}

// Whether it covers an area, and not so much more that it is worth making again.
bool serves(const Selection& selection, const Box& area, const Box& loose) {
    return selection.area.contains(area) && loose.contains(selection.area);
}

bool isKnownToMiss(const EntrySpan& span, const Box& area) {
    return span.boundsRevision == span.revision && (span.bounds & area).containsNothing();
}

}  // namespace

void Culler::beginFrame() {
    ++frame_;
    joinedUsed_ = 0;
}

const Box& Culler::boundsOf(const Model& model) {
    const auto& entries = *model.as<model::Entries>();
    const RenderScene& scene = *entries.scene;
    if (std::exchange(entries.boundsRevision, scene.revision) != scene.revision) {
        entries.bounds = {};
        for (EntrySpan* span : scene.spansOf(entries)) entries.bounds |= boundsOf(*span);
    }
    return entries.bounds;
}

const Box& Culler::boundsOf(EntrySpan& span) {
    if (std::exchange(span.boundsRevision, span.revision) == span.revision) return span.bounds;
    const F32x4 infinite = F32x4{} + std::numeric_limits<float>::infinity();
    F32x4 all = infinite;
    findEntry(tables_, span, infinite, [&](uint32_t, F32x4 box) {
        all = minimum(all, box);
        return false;
    });
    tables_.work.entries += boxCountOf(span);
    return span.bounds = {{all[0], all[1]}, {-all[2], -all[3]}};
}

// It costs almost nothing for a span that is in view, as it stops at the first entry that is.
bool Culler::reaches(EntrySpan& span, const Box& area) {
    if (isKnownToMiss(span, area)) return false;
    const uint32_t found =
        findEntry(tables_, span, limitsOf(area), [](uint32_t, F32x4) { return true; });
    tables_.work.entries += std::min(found - span.range.first, boxCountOf(span));
    if (found < span.range.end()) return true;
    if (!span.isRestless) boundsOf(span);  // for the next frame
    return false;
}

bool Culler::isWorthThinning(EntrySpan& span, const Box& loose) {
    if (std::exchange(span.seenRevision, span.revision) != span.revision) span.stillFrames = 0;
    if (span.stillFrames < kStillFrames) {
        ++span.stillFrames;
        return false;
    }
    return !loose.contains(boundsOf(span));
}

// Views ask in the same order on every frame, so that order says whose a selection is.
Selection& Culler::nextSelection(EntrySpan& span) const {
    if (std::exchange(span.lastFrame, frame_) != frame_) span.selectionsUsed = 0;
    if (span.selectionsUsed == span.selections.size()) span.selections.emplace_back();
    return span.selections[span.selectionsUsed++];
}

EntryRanges Culler::cull(const Model& model, const Box& area, Effort effort,
                         std::vector<EntryRange>& out) {
    const auto& entries = *model.as<model::Entries>();
    if (effort != Effort::Retained || entries.endSpan - entries.firstSpan < kSpansToJoin)
        return cullSpans(entries, area, effort, out);

    if (joinedUsed_ == joined_.size()) joined_.emplace_back();
    auto& [scene, firstSpan, endSpan, all] = joined_[joinedUsed_++];
    const bool isStill =
        std::tie(scene, firstSpan, endSpan, all.revision) ==
        std::tie(entries.scene, entries.firstSpan, entries.endSpan, entries.scene->revision);
    const auto first = static_cast<uint32_t>(out.size());
    if (!isStill || !serves(all, area, area.grown(area.size() * 3.0 * kSlack))) {
        const uint32_t workBefore = tables_.work.entries;
        const EntryRanges parts = cullSpans(entries, area, effort, out);
        scene = entries.scene;
        firstSpan = entries.firstSpan;
        endSpan = entries.endSpan;
        all.revision = scene->revision;
        all.area = {};
        // Only a frame that has scanned, and so uploads anyway, pays for joining.
        const bool isDue = isStill && tables_.work.entries != workBefore;
        if (!isDue || !heldArea_.contains(area) || parts.count > kLargeModel) return parts;
        scratch_.clear();
        scratch_.reserve(kLargeModel);
        for (const EntryRange range : std::span(out).subspan(first))
            std::copy_n(&tables_.entries[range.first], range.count, std::back_inserter(scratch_));
        out.resize(first);
        all.area = heldArea_;
        all.range = tables_.writeEntries(all.list, scratch_);
        all.quads = parts.quads;
    }
    out.push_back(all.range);
    return {first, first + 1, all.range.count, all.quads};
}

EntryRanges Culler::cullSpans(const model::Entries& entries, const Box& area, Effort effort,
                              std::vector<EntryRange>& out) {
    heldArea_ = {glm::dvec2(-Box::kFar), glm::dvec2(Box::kFar)};
    const glm::dvec2 slack = area.size() * (effort == Effort::Exact ? 0 : kSlack);
    const Box loose = area.grown(slack * 3.0);
    const bool mayThin = effort == Effort::Spans && entries.count >= kLargeModel;
    EntryRanges kept{.first = static_cast<uint32_t>(out.size())};
    const auto keep = [&](EntryRange range, uint32_t quads) {
        if (range.count == 0) return;
        if (kept.count > 0 && out.back().end() == range.first) {
            out.back().count += range.count;
        } else {
            out.push_back(range);
        }
        kept.count += range.count;
        kept.quads += quads;
    };

    for (EntrySpan* span : entries.scene->spansOf(entries)) {
        const bool selects =
            !span->isRestless && !span->isOneRecord &&
            (effort >= Effort::Retained || (mayThin && isWorthThinning(*span, loose)));
        if (!selects) {
            heldArea_ = {};
            if (effort == Effort::None || reaches(*span, area)) keep(span->range, span->quads);
            continue;
        }
        Selection& selection = nextSelection(*span);
        if (selection.revision != span->revision || !serves(selection, area, loose)) {
            selection.area = area.grown(slack);
            gather(*span, selection);
        }
        heldArea_ = heldArea_ & selection.area;
        keep(selection.range, selection.quads);
    }
    kept.end = static_cast<uint32_t>(out.size());
    return kept;
}

void Culler::gather(EntrySpan& span, Selection& selection) {
    selection.revision = span.revision;
    selection.range = {};
    selection.quads = 0;
    if (isKnownToMiss(span, selection.area)) return;

    scratch_.clear();
    scratch_.reserve(std::bit_ceil(span.range.count));
    uint32_t last = 0;
    findEntry(tables_, span, limitsOf(selection.area), [&](uint32_t i, F32x4) {
        if (scratch_.empty()) selection.range.first = i;
        last = i;
        scratch_.push_back(tables_.entries[i]);
        selection.quads += (scratch_.back() & entry::kType) == entry::kQuad ? 1 : 0;
        return false;
    });
    tables_.work.entries += span.range.count;
    selection.range.count = static_cast<uint32_t>(scratch_.size());
    if (scratch_.empty()) {
        boundsOf(span);  // for the next time
    } else if (selection.range.end() != last + 1) {
        // Neighbours, such as the rows of a list, need no list of their own.
        selection.range = tables_.writeEntries(selection.list, scratch_);
    }
}

}  // namespace quadrille
