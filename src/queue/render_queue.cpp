#include "queue/render_queue.h"

namespace quadrille {

void RenderQueue::clear() {
    commands_.clear();
    nodes_.clear();
    for (std::vector<uint32_t>& bucket : buckets_) bucket.clear();
}

RenderQueue::Bucket RenderQueue::bucketOf(const RenderCommand& command) {
    if (command.space == Space::Opaque3d) return Opaque3d;
    if (command.space == Space::Transparent3d) return Transparent3d;
    if (command.globalZ == 0) return Level;
    return command.globalZ < 0 ? Behind : InFront;
}

void RenderQueue::beginCommand(RenderCommand command) {
    command.first = static_cast<uint32_t>(nodes_.size());
    command.count = 1;
    buckets_[bucketOf(command)].push_back(static_cast<uint32_t>(commands_.size()));
    commands_.push_back(command);
}

void RenderQueue::sort() {
    for (const Bucket bucket : {Behind, InFront}) {
        sorter_.sort(buckets_[bucket], [this](uint32_t index) { return commands_[index].globalZ; });
    }
}

}  // namespace quadrille
