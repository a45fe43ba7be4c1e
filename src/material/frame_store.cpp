#include "material/frame_store.h"

#include <glm/common.hpp>
#include <utility>

namespace quadrille {
namespace {

void applyLayout(SpriteFrame& frame, FrameLayout layout) {
    frame.layout = std::move(layout);
    for (uint32_t i = 0; i < 4; ++i) {
        const glm::dvec2 corner = frame.layout.size * glm::dvec2(i & 1U, i >> 1U);
        frame.corners[i] = frame.styleAt(frame.layout.toImage(corner));
    }
}

}  // namespace

VertexStyle styleWithin(glm::dvec2 texel, const Box& area) {
    // Without the slack, an edge at 30.000000000000004 would let in the neighbour's first texel.
    constexpr double kSlack = 1e-6;
    const glm::dvec2 low = glm::floor(area.low + kSlack);
    const glm::dvec2 high = glm::ceil(area.high - kSlack);
    const glm::dvec2 uv = glm::clamp((texel - low) / glm::max(high - low, 1.0), 0.0, 1.0);
    return {.uv = uv * 65535.0 + 0.5, .frame = {low, high}};
}

FrameId FrameStore::create(gfx::ImageId image, FrameLayout layout) {
    SpriteFrame frame{.image = image};
    applyLayout(frame, std::move(layout));
    return frames_.add(std::move(frame));
}

void FrameStore::setLayout(FrameId id, FrameLayout layout) {
    applyLayout(frames_[id], std::move(layout));
    frames_[id].revision = ++revision_;
}

void FrameStore::destroy(FrameId id) {
    frames_.remove(id);
    ++revision_;
}

void FrameStore::destroyImage(gfx::ImageId image) {
    images_.destroy(image);
    ++revision_;
}

}  // namespace quadrille
