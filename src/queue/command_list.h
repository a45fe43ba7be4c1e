// Commands in the order added, with their nodes.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "queue/render_command.h"

namespace quadrille {

class CommandList {
public:
    void clear() {
        commands_.clear();
        nodes_.clear();
    }
    void reserve(size_t commands, size_t nodes) {
        commands_.reserve(commands);
        nodes_.reserve(nodes);
    }

    // Adds nodes with the state in `command`. They join the run before them if they can, so a
    // crowd of sprites is one command. Returns whether a new one began.
    bool add(const RenderCommand& command, std::span<const Slot> nodes) {
        const bool begins = commands_.empty() || !command.continues(commands_.back());
        if (begins) {
            commands_.push_back(command);
            commands_.back().first = nodeCount();
        }
        nodes_.insert(nodes_.end(), nodes.begin(), nodes.end());
        commands_.back().count = nodeCount() - commands_.back().first;
        return begins;
    }
    // Adds nodes [first, end) of another list.
    void addRange(const CommandList& other, uint32_t first, uint32_t end) {
        for (const RenderCommand* command = first < end ? &other.commandOf(first) : nullptr;
             first < end; ++command) {
            const uint32_t stop = std::min(end, command->first + command->count);
            add(*command, other.nodes().subspan(first, stop - first));
            first = stop;
        }
    }

    std::span<const RenderCommand> commands() const { return commands_; }
    std::span<const Slot> nodes() const { return nodes_; }
    uint32_t nodeCount() const { return static_cast<uint32_t>(nodes_.size()); }
    std::span<const Slot> nodesOf(const RenderCommand& command) const {
        return nodes().subspan(command.first, command.count);
    }
    // For the node at this index.
    const RenderCommand& commandOf(uint32_t index) const {
        return *--std::ranges::upper_bound(commands_, index, {}, &RenderCommand::first);
    }

private:
    std::vector<RenderCommand> commands_;
    std::vector<Slot> nodes_;
};

}  // namespace quadrille
