// Spine figures, their attachments and their baked clips. JavaScript checks every number.
#include <emscripten/bind.h>

#include "kinds/spine/spine_assembler.h"
#include "page.h"
#include "spare_memory.h"

namespace quadrille {
namespace {

struct SpinePage {
    SlotPool<std::shared_ptr<BakedClip>> clips;
    // Apart from the scratch memory, since an attachment may be made while a pose is half written.
    std::vector<uint32_t> pose;
};

SpinePage& spinePage() {
    static SpinePage shared;
    return shared;
}

SpineWorkshop& workshop() {
    return kind<SpineAssembler>().workshop;
}

SpineFigure& spineOf(uint32_t node) {
    return SpineAssembler::of(page().nodes, slotOf(node));
}

// Returns the address of its Playback.
uintptr_t makeSpine(uint32_t node) {
    return addressOf(&kind<SpineAssembler>().make(page().nodes, {node}).playback);
}

// The scratch memory has the influences, and their ends if it is weighted. Unless it only clips,
// and so has no page, each vertex's uv and the indices follow.
uint32_t createSpineAttachment(uint32_t influenceCount, uint32_t endCount, uint32_t frame,
                               uint32_t indexCount) {
    requireSpareMemory();
    const auto* influences = reinterpret_cast<const Attachment::Influence*>(page().scratch.data());
    const auto* ends = reinterpret_cast<const uint32_t*>(influences + influenceCount);
    Attachment made;
    made.influences.assign(influences, influences + influenceCount);
    made.ends.assign(ends, ends + endCount);
    made.measure();
    if (const SpriteFrame* image = page().frames.find({frame})) {
        const std::span uvs(reinterpret_cast<const glm::vec2*>(ends + endCount),
                            made.vertexCount());
        made.paint(*image, uvs,
                   {reinterpret_cast<const uint32_t*>(uvs.data() + uvs.size()), indexCount});
    }
    return workshop().attachments.add(std::move(made)).bits;
}

// Makes room for so many words, and keeps those that are there.
uintptr_t spinePoseAddress(uint32_t words) {
    std::vector<uint32_t>& pose = spinePage().pose;
    if (words > pose.size()) pose.resize(std::bit_ceil(words));
    return addressOf(pose.data());
}

void poseSpine(uint32_t node, uint32_t words) {
    kind<SpineAssembler>().setPose(page().nodes, slotOf(node), {spinePage().pose.data(), words});
}

uint32_t createSpineClip(double rate, double duration) {
    requireSpareMemory();
    return spinePage().clips.add(std::make_shared<BakedClip>(BakedClip{rate, duration})).bits;
}

// False if the clip would be too large.
bool bakeSpinePose(uint32_t clip, uint32_t words) {
    requireSpareMemory();
    return spinePage().clips[{clip}]->add(
        workshop().skin({spinePage().pose.data(), words}, ++workshop().lastRevision));
}

// Shows the clip's frame for the figure's time.
void showSpineClip(uint32_t node, uint32_t clip) {
    SpineFigure& figure = spineOf(node);
    figure.clip = spinePage().clips[{clip}];
    figure.frame = figure.clip->frameAt(figure.playback.time);
    page().nodes.markDirty(slotOf(node), dirty::kContent);
}

}  // namespace

EMSCRIPTEN_BINDINGS(spine) {
    using namespace emscripten;
    using Playback = SpineFigure::Playback;
    using Op = SkeletonPose::Op;
    constant("SPINE_PLAYBACK_speed", offsetof(Playback, speed) / sizeof(double));
    constant("SPINE_PLAYBACK_isPlaying", offsetof(Playback, isPlaying) / sizeof(double));
    constant("SPINE_PLAYBACK_elapsed", offsetof(Playback, elapsed) / sizeof(double));
    constant("SPINE_PLAYBACK_isFar", offsetof(Playback, isFar) / sizeof(double));
    constant("SPINE_PLAYBACK_time", offsetof(Playback, time) / sizeof(double));
    constant("SPINE_PLAYBACK_timeBefore", offsetof(Playback, timeBefore) / sizeof(double));
    constant("SPINE_PLAYBACK_loops", offsetof(Playback, loops) / sizeof(double));
    constant("SPINE_PLAYBACK_reports", offsetof(Playback, reports) / sizeof(double));
    constant("SPINE_OP_draw", static_cast<uint32_t>(Op::Draw));
    constant("SPINE_OP_clip", static_cast<uint32_t>(Op::Clip));
    constant("SPINE_OP_endClip", static_cast<uint32_t>(Op::EndClip));
    constant("SPINE_OP_run", static_cast<uint32_t>(Op::Run));
    constant("SPINE_CLIP_convex", SkeletonPose::kConvex);
    constant("SPINE_CLIP_inverse", SkeletonPose::kInverse);
    constant("SPINE_SECTION_Z", SpineAssembler::kSectionZ);
    constant("MAX_SPINE_CLIP_CORNERS", PolygonClipper::kMaxCorners);
    constant("MAX_SPINE_BAKED_BYTES", BakedClip::kMaxTexels * sizeof(glm::uvec4));

    function("makeSpine", &makeSpine);
    function("createSpineAttachment", &createSpineAttachment);
    function("destroySpineAttachment", +[](uint32_t id) { workshop().attachments.remove({id}); });
    function("spinePoseAddress", &spinePoseAddress);
    function("poseSpine", &poseSpine);
    function(
        "setSpineSections", +[](uint32_t node, uint32_t count) {
            return kind<SpineAssembler>().setSections(page().nodes, {node}, count);
        });
    function(
        "spineSection", +[](uint32_t node, uint32_t i) { return spineOf(node).sections[i].bits; });
    function("createSpineClip", &createSpineClip);
    function("bakeSpinePose", &bakeSpinePose);
    function("finishSpineClip", +[](uint32_t clip) { spinePage().clips[{clip}]->finish(); });
    function("destroySpineClip", +[](uint32_t clip) { spinePage().clips.remove({clip}); });
    function("showSpineClip", &showSpineClip);
}

}  // namespace quadrille
