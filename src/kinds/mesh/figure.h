// One model: a rig that it may share with others, and a pose of its own. It plays one clip, and can
// fade into that from what it did before.
#pragma once

#include <memory>

#include "core/slot_pool.h"
#include "material/mesh_data.h"

namespace quadrille {

// As JavaScript's glTF reader writes it, which has checked every number. It starts with a
// RigHeader, and its records name each other by their places. A pose is twelve floats for each node
// (position, rotation and scale), and then the morph weights.
using Rig = std::vector<uint32_t>;

class Figure {
public:
    // JavaScript reads and writes these.
    struct Playback {
        double time = 0;
        double speed = 1;
        double loops = 1;
        double isPlaying = 0;
    };

    explicit Figure(std::shared_ptr<const Rig> shared) : rig(std::move(shared)) {}

    // `clip` is its place in the rig, or zero for the rest pose.
    void play(uint32_t clip, double fadeSeconds);

    // Returns bits from animation_event, of which kFrame says that it has moved.
    uint32_t advance(double seconds);
    // Adds its parts, each with a place, a geometry, a material and a pose of its own. The poses
    // last until the next call.
    void addParts(const glm::mat4& world, simd::F32x4 color,
                  const SlotPool<MeshGeometry>& geometries, MeshList& parts);

    const std::shared_ptr<const Rig> rig;
    Playback playback;

private:
    template <class T>
    const T* at(uint32_t place) const {
        return reinterpret_cast<const T*>(rig->data() + place);
    }
    uint32_t step(Playback& track, uint32_t clip, double seconds) const;
    void sample(uint32_t clip, double time, std::vector<glm::vec4>& pose) const;
    void findPose();

    uint32_t clip_ = 0;
    // What it fades from: a clip that plays on, or with `isFrozen_`, the pose in `before_`.
    uint32_t oldClip_ = 0;
    Playback old_;
    bool isFrozen_ = false;
    double fade_ = 1;
    double fadeRate_ = 0;

    std::vector<glm::vec4> pose_, before_, palette_;
    std::vector<glm::mat4> globals_;
};

}  // namespace quadrille
