#include "queue/render_queue.h"

namespace quadrille {

void RenderQueue::clear() {
    list_.clear();
    order_.clear();
    for (std::vector<uint32_t>& bucket : buckets_) bucket.clear();
}

RenderQueue::Bucket RenderQueue::bucketOf(const RenderCommand& command) {
    if (command.space == Space::Opaque3d) return Opaque3d;
    if (command.space == Space::Transparent3d) return Transparent3d;
    if (command.inherited.globalZ == 0) return Level;
    return command.inherited.globalZ < 0 ? Behind : InFront;
}

void RenderQueue::push(const RenderCommand& command, std::span<const Slot> nodes) {
    const auto index = static_cast<uint32_t>(list_.commands().size());
    if (list_.add(command, nodes)) buckets_[bucketOf(command)].push_back(index);
}

void RenderQueue::sort() {
    for (const Bucket bucket : {Behind, InFront}) {
        sorter_.sort(buckets_[bucket],
                     [this](uint32_t index) { return list_.commands()[index].inherited.globalZ; });
    }
    order_.clear();
    for (const auto& bucket : buckets_) order_.insert(order_.end(), bucket.begin(), bucket.end());
}

}  // namespace quadrille
