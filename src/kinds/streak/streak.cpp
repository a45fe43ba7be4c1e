#include "kinds/streak/streak.h"

#include <utility>

namespace quadrille {
namespace {

// The triangles that it already has stay as they are.
void joinRibbon(VertexData& data) {
    const size_t wanted = size_t{3} * (data.vertexCount() - 2);
    if (data.indices.size() > wanted) data.indices.resize(wanted);
    for (uint32_t first = data.indices.size() / 3; data.indices.size() < wanted; first += 2) {
        data.addTriangle(first, first + 2, first + 1);
        data.addTriangle(first + 1, first + 2, first + 3);
    }
}

}  // namespace

// From the node's space to the trail's. Nothing if that one is squashed flat.
std::optional<Affine> Streak::toSpace(const AssembledNode& node) const {
    const NodeStore& nodes = node.nodes;
    const NodeId given{static_cast<uint32_t>(settings.space)};
    Slot space = node.slot;
    while (nodes.parentOf(space) != kNoSlot && nodes.roleOf(space) != Role::Target) {
        space = nodes.parentOf(space);
    }
    if (nodes.alive(given)) space = given.slot();
    const std::optional<Affine> fromWorld = invert(worldTransform(nodes, space));
    if (!fromWorld) return std::nullopt;
    return concatenate(*fromWorld, worldTransform(nodes, node.slot));
}

void Streak::advance(const AssembledNode& node, double seconds) {
    // A trail goes with the node that it was left on.
    if (settings.space != 0 && !node.nodes.alive({static_cast<uint32_t>(settings.space)})) {
        settings.space = 0;
        points_.clear();
    }
    const std::optional<Affine> transform = toSpace(node);
    if (!transform) return;
    const glm::dvec2 head = (*transform)[2];
    points_.reserve(kMaxPoints);
    for (Point& point : points_) point.age += seconds;
    rest_ = {head, head == rest_.position ? rest_.age + seconds : 0};
    if (points_.empty() || glm::distance(head, points_.back().position) >= settings.minSegment) {
        points_.push_back({head, 0});
    } else if (points_.size() == 1 || points_.back().age >= settings.fadeTime) {
        // It is at rest, and a trail would start from here and now.
        points_.assign(1, {points_.back().position, 0});
    }

    // One point that has faded stays, for the tail to slide from.
    auto kept = points_.begin();
    while (points_.end() - kept > 1 && kept[1].age >= settings.fadeTime) ++kept;
    if (points_.size() == kMaxPoints) kept = std::max(kept, points_.begin() + 1);
    points_.erase(points_.begin(), kept);
    stale_ = true;
}

void Streak::tracePath(glm::dvec2 head) {
    path_.reserve(kMaxPoints + 1);
    path_.resize(points_.size() + 1);
    size_t count = 0;
    Point last{points_.empty() ? head : points_[0].position};
    const auto add = [&](const Point& point) __attribute__((always_inline)) {
        const double step = glm::distance(point.position, last.position);
        if (count == 0 || step > 1e-6)
            path_[count++] = last = {point.position, point.age, last.length + step};
    };
    for (const Point& point : points_) add(point);
    const bool hasLeft =
        points_.size() != 1 || glm::distance(head, points_[0].position) >= settings.minSegment;
    if (hasLeft) add({head, head == rest_.position ? rest_.age : 0});
    path_.resize(count);
    if (path_.size() < 2 || path_[0].age <= settings.fadeTime) return;
    const double faded = (path_[0].age - settings.fadeTime) / (path_[0].age - path_[1].age);
    path_[0].position = glm::mix(path_[0].position, path_[1].position, std::min(faded, 0.999));
}

bool Streak::fillBuffers(const AssembledNode& node, VertexData& data) {
    const Affine transform = toSpace(node).value_or(Affine(0.0));
    const bool moved = std::exchange(drawnAt_, transform) != transform;
    if (!std::exchange(stale_, false) && !moved) return false;
    const bool hadTrail = !data.indices.empty();
    tracePath(transform[2]);
    const std::optional<Affine> toNode = invert(transform);
    if (!toNode || path_.size() < 2) {
        data.clear();
        return hadTrail;
    }
    TexturedVertex* vertex = data.resize(2 * path_.size()).data();
    joinRibbon(data);

    // The heading is taken over a stretch as long as the ribbon is wide. Over less, a path that
    // keeps to whole pixels would swing its edges about.
    size_t behind = 0;
    size_t ahead = 0;
    glm::dvec2 along(1, 0);
    for (size_t i = 0; i < path_.size(); ++i) {
        const auto isFar = [&](size_t other) {
            return std::abs(path_[other].length - path_[i].length) >= settings.width / 2;
        };
        while (behind + 1 < i && isFar(behind + 1)) ++behind;
        while (ahead + 1 < path_.size() && (ahead <= i || !isFar(ahead))) ++ahead;
        const glm::dvec2 chord = path_[ahead].position - path_[behind].position;
        if (const double length = glm::length(chord); length > 1e-6) along = chord / length;
        const double life = std::max(1 - path_[i].age / settings.fadeTime, 0.0);
        const double half = settings.width / 2 * (settings.tapers != 0 ? life : 1);
        const uint32_t color = packColor(simd::F32x4{1, 1, 1, static_cast<float>(life)});
        const glm::dvec2 middle = apply(*toNode, path_[i].position);
        const glm::dvec2 offset = ((*toNode)[1] * along.x - (*toNode)[0] * along.y) * half;
        *vertex++ = {middle - offset, {life, 0}, color};
        *vertex++ = {middle + offset, {life, 1}, color};
    }
    return true;
}

}  // namespace quadrille
