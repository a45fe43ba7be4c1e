#include "batch/chunk_list.h"

namespace quadrille {
namespace {

constexpr uint32_t kLeastWeight = 4;

}  // namespace

ChunkList::ChunkList(NodeStore& nodes, BranchId layer, Journal& journal, uint32_t mostSprites)
    : nodes_(nodes), layer_(layer), journal_(journal), mostWeight_(mostSprites * kLeastWeight) {}

uint32_t ChunkList::weightOfEach(const CommandList& list, const RenderCommand& command) const {
    if (command.type != CommandType::Triangles && command.type != CommandType::Source)
        return kLeastWeight;
    const Slot slot = list.nodes()[command.first];
    const Geometry geometry = nodes_.block(slot).traits[slot].geometry();
    if (isCells(geometry)) return geometry == Geometry::Grid ? 9 : kLeastWeight;
    if (command.type == CommandType::Source)
        return std::max(nodes_.sourceOf(slot).count(), kLeastWeight);
    const RenderData& data = nodes_.renderData(slot);
    uint32_t weight = data.marks.headCount + data.patchworkEntries;
    for (const TriangleList& part : data.lists.items())
        weight += data.format ? part.vertexCount : part.patches.size() + part.glyphs.size();
    return std::max(weight, kLeastWeight);
}

uint32_t ChunkList::weightOf(const CommandList& list) const {
    uint32_t weight = 0;
    for (const RenderCommand& command : list.commands())
        weight += command.count * weightOfEach(list, command);
    return weight;
}

bool ChunkList::isOneHeavyNode(size_t index) const {
    const CommandList& list = chunks_[index]->list;
    return list.nodeCount() == 1 && weightOf(list) > mostWeight_ / 2;
}

void ChunkList::assign(const CommandList& all) {
    replace(0, chunks_.size(), all);
}

void ChunkList::dropRemoved(CommandList& scratch) {
    if (!(journal_.chunkChanges & chunk_change::kThinned)) return;
    for (size_t i = chunks_.size(); i-- > 0;) {
        Chunk& chunk = *chunks_[i];
        uint8_t& flags = journal_.chunks[chunk.id];
        if (!(flags & chunk_change::kThinned)) continue;
        flags &= ~chunk_change::kThinned;

        const auto stays = [&, blocks = nodes_.blocks()](Slot slot) {
            const NodeBlock& b = blocks[slot];
            return (b.chunk[slot] == chunk.id || b.chunk[slot] == kManyChunks) &&
                   b.layer[slot] == layer_;
        };
        const std::span slots = chunk.list.nodes();
        scratch.clear();
        for (uint32_t first = 0, end = 0; first < slots.size(); first = ++end) {
            while (end < slots.size() && stays(slots[end])) ++end;
            scratch.addRange(chunk.list, first, end);
        }
        if (scratch.nodeCount() == slots.size()) continue;
        if (scratch.nodeCount() == 0) {
            replace(i, i + 1, scratch);
            continue;
        }
        // A removed node cannot be weighed, so cutting is left to balance().
        nodeCount_ -= slots.size() - scratch.nodeCount();
        chunk.list = scratch;
        markRewritten(chunk);
    }
    journal_.chunkChanges &= ~chunk_change::kThinned;
}

void ChunkList::insert(const Place& place, const CommandList& added, CommandList& scratch) {
    const auto precedes = [&](const CommandList& list, uint32_t index) {
        return drawsBefore(nodes_, placeOf(list.commandOf(index), list.nodes()[index]), place);
    };
    // It goes into the last chunk that starts before it.
    const size_t after =
        std::ranges::partition_point(chunks_,
                                     [&](const Chunk* chunk) { return precedes(chunk->list, 0); }) -
        chunks_.begin();
    size_t index = after - 1;
    if (after == 0 || isOneHeavyNode(index)) index = after;
    if (index == chunks_.size() || isOneHeavyNode(index)) {
        replace(after, after, added);
        return;
    }

    const std::span slots = chunks_[index]->list.nodes();
    const auto found = std::ranges::partition_point(slots, [&](const Slot& slot) {
        return precedes(chunks_[index]->list, &slot - slots.data());
    });
    auto at = static_cast<uint32_t>(found - slots.begin());
    // Between two chunks it takes the shorter. Otherwise hiding and showing would shift the cuts.
    if (at == slots.size() && index + 1 < chunks_.size() && !isOneHeavyNode(index + 1) &&
        chunks_[index + 1]->list.nodeCount() < at) {
        ++index;
        at = 0;
    }
    const CommandList& list = chunks_[index]->list;
    scratch.clear();
    scratch.addRange(list, 0, at);
    scratch.addRange(added, 0, added.nodeCount());
    scratch.addRange(list, at, list.nodeCount());
    replace(index, index + 1, scratch);
}

void ChunkList::balance(CommandList& scratch) {
    for (size_t i = 0; i < chunks_.size();) {
        size_t first = i;
        size_t end = ++i;
        const CommandList& list = chunks_[first]->list;
        if (!(journal_.chunks[chunks_[first]->id] & chunk_change::kRepack)) continue;
        const uint32_t weight = weightOf(list);
        if (weight < mostWeight_ / 4) {
            if (first > 0 && !isOneHeavyNode(first - 1)) {
                --first;
            } else if (end < chunks_.size() && !isOneHeavyNode(end)) {
                ++end;
            }
        }
        if (end - first == 1 && (weight <= mostWeight_ || list.nodeCount() == 1)) continue;
        scratch.clear();
        for (const Chunk* chunk : std::span(chunks_).subspan(first, end - first))
            scratch.addRange(chunk->list, 0, chunk->list.nodeCount());
        i = replace(first, end, scratch);
    }
}

size_t ChunkList::replace(size_t first, size_t end, const CommandList& list) {
    // Backwards, so that each is used again in its old place, where its entries may still be right.
    const size_t spareBefore = spare_.size();
    for (size_t i = end; i-- > first;) {
        nodeCount_ -= chunks_[i]->list.nodeCount();
        spare_.push_back(chunks_[i]);
    }
    cut(list);
    for (size_t i = spareBefore; i < spare_.size(); ++i) {
        spare_[i]->entries.reset();
        spare_[i]->buffers = {};
    }
    const auto at = [&](size_t index) { return chunks_.begin() + static_cast<ptrdiff_t>(index); };
    chunks_.insert(chunks_.erase(at(first), at(end)), cut_.begin(), cut_.end());
    nodeCount_ += list.nodeCount();
    ++revision_;
    return first + cut_.size();
}

// Into chunks of about equal weight.
void ChunkList::cut(const CommandList& list) {
    cut_.clear();
    uint32_t total = 0;
    for (const RenderCommand& command : list.commands())
        total += command.count * std::min(weightOfEach(list, command), mostWeight_);
    const uint32_t roomy = mostWeight_ / 4 * 3;
    const uint32_t pieces = total <= mostWeight_ ? 1 : (total + roomy - 1) / roomy;
    // Chunks of a whole number of granules of sprites lie end to end, and are drawn as one range.
    constexpr uint32_t kStep = RecordTables::kEntryGranule * kLeastWeight;
    const uint32_t even = (total + pieces - 1) / pieces;
    const uint32_t share =
        even < kStep ? even : std::min((even + kStep - 1) / kStep * kStep, mostWeight_);

    uint32_t start = 0;
    uint32_t weight = 0;
    for (const RenderCommand& command : list.commands()) {
        const uint32_t each = weightOfEach(list, command);
        for (uint32_t at = command.first, end = at + command.count; at < end;) {
            if (weight > 0 && (weight >= share || weight + each > mostWeight_)) {
                addChunk(list, std::exchange(start, at), at);
                weight = 0;
            }
            const uint32_t count = std::clamp((share - weight) / each, 1U, end - at);
            at += count;
            weight += count * each;
        }
    }
    if (weight > 0) addChunk(list, start, list.nodeCount());
}

void ChunkList::addChunk(const CommandList& list, uint32_t first, uint32_t end) {
    if (spare_.empty()) {
        journal_.chunks.resize(pool_.size() + 1);
        pool_.push_back(std::make_unique<Chunk>(static_cast<ChunkId>(pool_.size())));
        spare_.reserve(pool_.capacity());
        spare_.push_back(pool_.back().get());
    }
    Chunk& chunk = *cut_.emplace_back(spare_.back());
    spare_.pop_back();
    chunk.list.clear();
    chunk.list.reserve(4, std::bit_ceil(end - first));
    chunk.list.addRange(list, first, end);
    markRewritten(chunk);

    const NodeStore::Blocks blocks = nodes_.blocks();
    for (const RenderCommand& command : chunk.list.commands()) {
        const ChunkId id = command.hasSiblings ? kManyChunks : chunk.id;
        for (const Slot slot : chunk.list.nodesOf(command)) blocks[slot].chunk[slot] = id;
    }
}

void ChunkList::markRewritten(Chunk& chunk) {
    chunk.isSurveyed = false;
    chunk.preparesAgain = true;
    journal_.mark(chunk.id, chunk_change::kRepack);
    ++revision_;
}

}  // namespace quadrille
