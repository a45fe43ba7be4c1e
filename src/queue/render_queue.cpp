#include "queue/render_queue.h"

namespace quadrille {

void RenderQueue::clear() {
    commands_.clear();
    nodes_.clear();
    order_.clear();
    for (std::vector<uint32_t>& bucket : buckets_) bucket.clear();
}

RenderQueue::Bucket RenderQueue::bucketOf(const RenderCommand& command) {
    if (command.space == Space::Opaque3d) return Opaque3d;
    if (command.space == Space::Transparent3d) return Transparent3d;
    if (command.globalZ == 0) return Level;
    return command.globalZ < 0 ? Behind : InFront;
}

bool RenderQueue::continuesRun(const RenderCommand& next) const {
    if (commands_.empty()) return false;
    const RenderCommand& last = commands_.back();
    return (next.type == CommandType::Quad || next.type == CommandType::Mesh) &&
           last.type == next.type && last.tilt == next.tilt && last.globalZ == next.globalZ &&
           last.mask == next.mask && last.blend == next.blend && last.material == next.material &&
           last.space == next.space;
}

void RenderQueue::push(const RenderCommand& command, std::span<const Slot> nodes) {
    if (!continuesRun(command)) {
        buckets_[bucketOf(command)].push_back(static_cast<uint32_t>(commands_.size()));
        commands_.push_back(command);
        commands_.back().first = nodeCount();
    }
    nodes_.insert(nodes_.end(), nodes.begin(), nodes.end());
    commands_.back().count = nodeCount() - commands_.back().first;
}

void RenderQueue::sort() {
    for (const Bucket bucket : {Behind, InFront}) {
        sorter_.sort(buckets_[bucket], [this](uint32_t index) { return commands_[index].globalZ; });
    }
    order_.clear();
    for (const auto& bucket : buckets_) order_.insert(order_.end(), bucket.begin(), bucket.end());
}

}  // namespace quadrille
