#include "kinds/mesh/figure.h"

#include <glm/gtc/quaternion.hpp>

#include "assembler/steps.h"

namespace quadrille {
namespace {

using namespace simd;

struct RigHeader {
    uint32_t nodeCount, parents;  // a parent comes before its children
    uint32_t poseLength, rest;    // in vectors
    uint32_t partCount, parts;
    uint32_t paletteLength;
};

struct Part {
    uint32_t geometry, material, node, weights, jointCount, joints;
};

struct Joint {
    uint32_t node;
    glm::mat4 inverseBind;
};

struct AnimationClip {
    float duration;
    uint32_t channelCount, channels;
};

// It animates one vector of a pose.
struct Channel {
    enum Interpolation : uint8_t { Step, Linear, Cubic };
    uint32_t target, interpolation, isRotation, keyCount, times, values;
};

glm::vec4 normalized(glm::vec4 q) {
    return q / std::sqrt(std::max(glm::dot(q, q), 1e-30F));
}

glm::vec4 blend(glm::vec4 a, glm::vec4 b, float t, bool isRotation) {
    if (!isRotation) return a + (b - a) * t;
    if (glm::dot(a, b) < 0) b = -b;
    // Halving the arc until it is nearly straight keeps the speed even, with no trigonometry.
    for (int i = 0; i < 4 && glm::dot(a, b) < 0.99F; ++i) {
        const bool isLate = t >= 0.5F;
        (isLate ? a : b) = normalized(a + b);
        t = 2 * t - (isLate ? 1.0F : 0.0F);
    }
    return normalized(a + (b - a) * t);
}

glm::mat4 matrixOf(glm::vec3 position, glm::vec4 rotation, glm::vec3 scale) {
    const glm::mat4 turn = glm::mat4_cast(glm::quat(rotation.w, xyz(rotation)));
    return {turn[0] * scale.x, turn[1] * scale.y, turn[2] * scale.z, {position, 1}};
}

}  // namespace

void Figure::play(uint32_t clip, double fadeSeconds) {
    isFrozen_ = fade_ < 1;
    if (isFrozen_) {
        findPose();
        before_ = pose_;
    }
    oldClip_ = std::exchange(clip_, clip);
    old_ = playback;
    fade_ = fadeSeconds > 0 ? 0 : 1;
    fadeRate_ = 1 / fadeSeconds;
}

uint32_t Figure::step(Playback& track, uint32_t clip, double seconds) const {
    using namespace animation_event;
    if (clip == 0 || track.isPlaying == 0 || seconds * track.speed == 0) return 0;
    const double duration = at<AnimationClip>(clip)->duration;
    track.time += seconds * track.speed;
    if (track.time >= 0 && track.time < duration) return kFrame;
    if (track.loops != 0) {
        track.time = duration > 0 ? track.time - duration * std::floor(track.time / duration) : 0;
        return kFrame | kLoop;
    }
    track.time = std::clamp(track.time, 0.0, duration);
    track.isPlaying = 0;
    return kFrame | kComplete;
}

uint32_t Figure::advance(double seconds) {
    const uint32_t events = step(playback, clip_, seconds);
    if (fade_ >= 1) return events;
    // A fade goes on after its clip has ended, but not while that is held part of the way.
    const bool hasEnded =
        clip_ == 0 ||
        playback.time == (playback.speed < 0 ? 0 : at<AnimationClip>(clip_)->duration);
    if (playback.isPlaying == 0 && !hasEnded) return events;
    step(old_, oldClip_, seconds);
    fade_ += seconds * fadeRate_;
    return events | animation_event::kFrame;
}

void Figure::sample(uint32_t clip, double seconds, std::vector<glm::vec4>& pose) const {
    const RigHeader& header = *at<RigHeader>(0);
    pose.resize(header.poseLength);
    std::memcpy(pose.data(), at<float>(header.rest), sizeof(glm::vec4) * pose.size());
    if (clip == 0) return;
    const auto time = static_cast<float>(seconds);
    for (const Channel& channel : std::span(at<Channel>(at<AnimationClip>(clip)->channels),
                                            at<AnimationClip>(clip)->channelCount)) {
        const auto* times = at<float>(channel.times);
        const auto next =
            static_cast<uint32_t>(std::upper_bound(times, times + channel.keyCount, time) - times);
        const uint32_t key = std::max(next, 1U) - 1;
        // A cubic key is the tangent that arrives, the value, and the tangent that leaves.
        const bool isCubic = channel.interpolation == Channel::Cubic;
        const auto* values = at<float>(channel.values + (isCubic ? 12 * key + 4 : 4 * key));
        glm::vec4& value = pose[channel.target] = load<glm::vec4>(values);
        if (next == 0 || next == channel.keyCount || channel.interpolation == Channel::Step)
            continue;

        const float span = times[next] - times[key];
        const float t = (time - times[key]) / span;
        if (!isCubic) {
            value = blend(value, load<glm::vec4>(values + 4), t, channel.isRotation != 0);
            continue;
        }
        const glm::vec4 bend =
            load<glm::vec4>(values + 4) * (1 - t) - load<glm::vec4>(values + 8) * t;
        value += (load<glm::vec4>(values + 12) - value) * (t * t * (3 - 2 * t)) +
                 bend * (t * (1 - t) * span);
        if (channel.isRotation) value = normalized(value);
    }
}

void Figure::findPose() {
    sample(clip_, playback.time, pose_);
    before_.resize(pose_.size());
    if (fade_ >= 1) return;
    if (!isFrozen_) sample(oldClip_, old_.time, before_);
    for (size_t i = 0; i < pose_.size(); ++i) {
        const bool isRotation = i % 3 == 1 && i / 3 < at<RigHeader>(0)->nodeCount;
        pose_[i] = blend(before_[i], pose_[i], static_cast<float>(fade_), isRotation);
    }
}

void Figure::addParts(const glm::mat4& world, simd::F32x4 color,
                      const SlotPool<MeshGeometry>& geometries, MeshList& parts) {
    const RigHeader& header = *at<RigHeader>(0);
    findPose();
    globals_.resize(header.nodeCount);
    for (size_t i = 0; i < header.nodeCount; ++i) {
        const glm::mat4 local = matrixOf(pose_[3 * i], pose_[3 * i + 1], pose_[3 * i + 2]);
        globals_[i] = i == 0 ? local : globals_[at<uint32_t>(header.parents)[i]] * local;
    }

    palette_.resize(header.paletteLength);
    glm::vec4* next = palette_.data();
    for (const Part& source : std::span(at<Part>(header.parts), header.partCount)) {
        const MeshGeometry& geometry = geometries[{source.geometry}];
        const glm::vec4* first = next;
        next = std::copy_n(pose_.data() + source.weights, (geometry.header().targetCount + 3) / 4,
                           next);
        // A vertex lies between the places that its joints would give it, and so within this
        // sphere.
        glm::vec4 centre{};
        float radius = 0;
        const float reach = glm::length(xyz(geometry.header().halfSize));
        for (const Joint& joint : std::span(at<Joint>(source.joints), source.jointCount)) {
            const glm::mat4 matrix = globals_[joint.node] * joint.inverseBind;
            const glm::mat4 rows = glm::transpose(matrix);
            for (int row = 0; row < 3; ++row) *next++ = rows[row];
            const glm::vec4 moved = matrix * geometry.header().centre;
            if (centre[3] == 0) centre = moved;
            radius = std::max(
                radius, glm::distance(xyz(moved), xyz(centre)) + reach * largestScale(matrix));
        }
        // With joints, a mesh's own node does not count.
        const bool isSkinned = source.jointCount > 0;
        MeshInstance& part =
            parts.add(isSkinned ? world : world * globals_[source.node],
                      isSkinned ? glm::vec4(xyz(centre), radius) : geometry.sphere(), color);
        part.geometry = {source.geometry};
        part.material = {source.material};
        part.isSkinned = isSkinned;
        part.pose = {first, next};
    }
}

}  // namespace quadrille
