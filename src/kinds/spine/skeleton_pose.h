// One pose of a skeleton, as words that the host writes: the number of bones, each bone's
// transform, and then steps in draw order. It names attachments and holds no vertices.
#pragma once

#include "kinds/spine/attachment.h"

namespace quadrille {

class SkeletonPose {
public:
    struct Bone {
        glm::vec4 axes;
        glm::vec2 origin;
    };

    enum class Op : uint32_t {
        Draw,     // a Draw follows, and then its deform
        Clip,     // likewise, for a polygon that cuts what is drawn from here on
        EndClip,  // nothing follows
        Run,      // a blend mode and a section follow, for what is drawn from here on
    };

    struct Draw {
        Attachments::Id attachment;
        uint32_t bone;
        glm::vec4 color;  // not premultiplied
        uint32_t extra;   // the dark colour as 0xRRGGBB, or a polygon's bits
        // Floats. They replace the offsets of an attachment with no weights, and add to any
        // other's.
        uint32_t deformCount;
    };
    static constexpr uint32_t kConvex = 1;   // the polygon stands for its hull
    static constexpr uint32_t kInverse = 2;  // what lies outside its hull is kept

    struct Step {
        Op op;
        BlendMode blend = BlendMode::Normal;
        uint32_t section = 0;
        const Draw* draw = nullptr;
        const Attachment* attachment = nullptr;
        const glm::vec2* deform = nullptr;  // one for each influence
    };

    explicit SkeletonPose(std::span<const uint32_t> words) : words_(words) {}

    std::span<const Bone> bones() const {
        if (words_.empty()) return {};
        return {reinterpret_cast<const Bone*>(words_.data() + 1), words_[0]};
    }

    // It passes over an attachment that has been freed, or that names a bone that there is not.
    template <class Visit>
    void forEachStep(const Attachments& attachments, Visit visit) const {
        const size_t boneCount = bones().size();
        for (size_t at = 1 + boneCount * sizeof(Bone) / 4; at < words_.size();) {
            Step step{static_cast<Op>(words_[at++])};
            if (step.op == Op::Run) {
                step.blend = static_cast<BlendMode>(words_[at++]);
                step.section = words_[at++];
            } else if (step.op != Op::EndClip) {
                step.draw = reinterpret_cast<const Draw*>(&words_[at]);
                at += sizeof(Draw) / 4 + step.draw->deformCount;
                step.attachment = attachments.find(step.draw->attachment);
                if (!step.attachment || step.attachment->boneLimit > boneCount) continue;
                if (step.draw->deformCount == 2 * step.attachment->influences.size())
                    step.deform = reinterpret_cast<const glm::vec2*>(step.draw + 1);
            }
            visit(step);
        }
    }

    // Around all that it can draw, and found with no skinning.
    Box looseBounds(const Attachments& attachments) const;
    // As in Patchwork.
    uint64_t layout(const Attachments& attachments) const;
    // Writes the position of each vertex of a step's attachment.
    void skin(const Step& step, glm::vec2* out) const;

private:
    std::span<const uint32_t> words_;
};

}  // namespace quadrille
