// Turns a skeleton's pose into a patchwork: it skins each attachment, and cuts what is clipped.
#pragma once

#include "kinds/spine/polygon_clipper.h"
#include "kinds/spine/skeleton_pose.h"
#include "scene/patchwork.h"

namespace quadrille {

class Skinner {
public:
    // It leaves the layout out if that is `knownLayout`.
    void build(const SkeletonPose& pose, const Attachments& attachments, uint64_t knownLayout,
               Patchwork& out);

private:
    void startRun(BlendMode blend, uint32_t section);
    void startClip(const SkeletonPose& pose, const SkeletonPose::Step& step);
    void draw(const SkeletonPose& pose, const SkeletonPose::Step& step);
    void addLayout(const Attachment& attachment, uint32_t list, uint32_t dark);
    void drawClipped(const Attachment& attachment, glm::uvec4 head, uint32_t dark);
    // Into `skinned_`.
    void skinApart(const SkeletonPose& pose, const SkeletonPose::Step& step);
    // It fills the rest of the last texel with a copy of the last point.
    void measure(glm::vec2* points, uint32_t count);

    Patchwork* out_ = nullptr;
    PolygonClipper clipper_;
    bool isClipping_ = false;
    std::vector<glm::vec2> skinned_;
    uint32_t patchCount_ = 0;
    simd::F32x4 low_{};
    simd::F32x4 high_{};
    // Of each attachment's sample, in the image and in the pose.
    float sampleTexels_ = 0;
    float sampleArea_ = 0;
};

// Gives a box some size, to be divided by.
Box withSomeSize(const Box& bounds);

// The texel that the topmost triangle of a section shows at a point, if any covers that.
struct PatchworkHit {
    gfx::ImageId image;
    glm::vec2 texel;
};
std::optional<PatchworkHit> findHit(const Patchwork& patchwork, uint32_t section, glm::dvec2 point);

}  // namespace quadrille
