// The queues of one recording. A Group command owns a nested queue, which sorts by itself: the
// group takes one place in the outer order, and nothing inside it can escape. Queue ids, and the
// memory behind them, are reused from one recording to the next.
#pragma once

#include "core/recycle_pool.h"
#include "queue/render_queue.h"

namespace quadrille {

class GroupCommandManager {
public:
    void clear() {
        queues_.reset();
        queues_.add().clear();
        open_.assign(1, {});
    }

    void addCommand(const RenderCommand& command, std::span<const Slot> nodes) {
        queues_.items()[open_.back().queue].push(command, nodes);
    }

    // Commands go into the group until popGroup.
    void pushGroup(RenderCommand command, Slot node) {
        command.type = CommandType::Group;
        command.queue = static_cast<uint32_t>(queues_.items().size());
        addCommand(command, {&node, 1});
        queues_.add().clear();
        open_.push_back({command.queue});
    }
    void popGroup() { open_.pop_back(); }

    void sort() {
        for (RenderQueue& queue : queues_.items()) queue.sort();
    }

    const RenderQueue& outermost() const { return queues_.items().front(); }

    // Calls process(command, nodes, isOutermost) in draw order, and leave() after a group's last.
    template <class Process, class Leave>
    void visit(Process process, Leave leave) {
        open_.assign(1, {});
        while (!open_.empty()) {
            const RenderQueue& queue = queues_.items()[open_.back().queue];
            if (open_.back().next == queue.size()) {
                open_.pop_back();
                if (!open_.empty()) leave();
                continue;
            }
            const RenderCommand& command = queue[open_.back().next++];
            process(command, queue.nodesOf(command), open_.size() == 1);
            if (command.type == CommandType::Group) open_.push_back({command.queue});
        }
    }

private:
    struct Cursor {
        uint32_t queue = 0;
        uint32_t next = 0;
    };

    RecyclePool<RenderQueue> queues_;
    std::vector<Cursor> open_;
};

}  // namespace quadrille
