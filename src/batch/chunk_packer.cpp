#include "batch/chunk_packer.h"

#include "batch/data_writer.h"
#include "batch/patchwork_writer.h"
#include "batch/source_writer.h"
#include "scene/draw_order.h"
#include "scene/node_math.h"

namespace quadrille {
namespace {

// A clip takes a third of the varyings that WebGL promises, and must leave enough for an effect.
constexpr uint32_t kMostClippedValues = 8;

bool hasEntries(CommandType type) {
    return type == CommandType::Quad || type == CommandType::Triangles ||
           type == CommandType::Source;
}

bool hasMarks(const NodeStore& nodes, Slot slot) {
    return nodes.block(slot).renderData[slot] && nodes.renderData(slot).marks.headCount > 0;
}

}  // namespace

void ChunkPacker::pack(Chunk& chunk, PackingRules rules) {
    chunk_ = &chunk;
    rules_ = rules;
    entryCount_ = 0;
    chunk.segments.reset();
    chunk.buffers.reset();
    chunk.tilts.clear();
    chunk.meetings.clear();
    for (const RenderCommand& command : chunk.list.commands()) {
        const std::span slots = chunk.list.nodesOf(command);
        const Slot first = slots.front();
        // An empty command matters here only if it stands for its own group.
        if (command.type == CommandType::Empty &&
            nodes_.branch(command.inherited.group).node != first)
            continue;
        begin(command, first);
        if (command.type == CommandType::Quad) {
            addQuads(slots);
        } else if (command.type == CommandType::Source) {
            addSource(first);
        } else if (command.type != CommandType::Triangles) {
            open(Segment::Type::Command, first);
        } else if (isCells(nodes_.block(first).traits[first].geometry())) {
            addCells(first);
        } else {
            addTriangles(first);
        }
    }
    finish();
}

bool ChunkPacker::canClipInShader(const RenderCommand& command, Slot first) const {
    return rules_.clipsInShader && hasEntries(command.type) && command.inherited.tilt == kNoSlot &&
           !state_.effect->movesVertices && state_.effect->valueCount <= kMostClippedValues &&
           !fillsView(nodes_, first) && !(state_.material && hasMarks(nodes_, first));
}

void ChunkPacker::begin(const RenderCommand& command, Slot first) {
    const Inherited& inherited = command.inherited;
    const Material* material = stores_.materials.find({command.material});
    command_ = &command;
    state_ = {.effect = &spriteEffect()};
    if (material && hasEntries(command.type)) {
        state_.effect = material->effect;
        state_.material = {command.material};
    }

    Clipping clipping{inherited.group};
    if (inherited.group != kNoBranch && canClipInShader(command, first))
        clipping = clips_.clippingOf(inherited.group);
    container_ = clipping.container;
    state_.clipShapes = clipping.shapeCount;
    scope_ = clipping.address;
    if (inherited.tilt != kNoSlot && hasEntries(command.type)) {
        state_.hasTilts = true;
        scope_ = tilts_.addressOf(inherited.tilt);
        if (chunk_->tilts.empty() || chunk_->tilts.back() != inherited.tilt)
            chunk_->tilts.push_back(inherited.tilt);
    }
    setBlend(command.blend);
    outerZ_ = rules_.isBatch ? outermost(nodes_, placeOf(command, first)).globalZ : 0;
}

void ChunkPacker::setBlend(BlendMode blend) {
    const bool adds = blend == BlendMode::Add && command_->material == 0 &&
                      hasEntries(command_->type) && rules_.addsWithoutBreak &&
                      !command_->inherited.isIsolated;
    state_.blend = adds ? BlendMode::Normal : blend;
    flags_ = (adds ? entry::kAdds : 0) | (scope_ != 0 ? entry::kScoped : 0);
}

// The segment may have been used before, and keeps what views remember only to save allocating.
Segment& ChunkPacker::open(Segment::Type type, Slot subject) {
    Segment& segment = chunk_->segments.add();
    segment.range = {entryCount_, 0};
    segment.quads = 0;
    segment.isRestless = segment.isOneRecord = false;
    segment.type = type;
    segment.command = command_;
    segment.subject = subject;
    segment.state = state_;
    segment.container = container_;
    segment.outerZ = outerZ_;
    chunk_->meetings.add(state_.material);
    return segment;
}

// The last segment if it can take the present state with this image, or else a new one.
Segment& ChunkPacker::continueWith(gfx::ImageId image, Slot subject) {
    state_.units[0] = image;
    state_.imageCount = image ? 1 : 0;
    return continueWith(subject);
}

Segment& ChunkPacker::continueWith(Slot subject) {
    const auto type = state_.format ? Segment::Type::OwnFormat : Segment::Type::Entries;
    const std::span segments = chunk_->segments.items();
    if (segments.empty()) return open(type, subject);
    Segment& last = segments.back();
    const bool continues =
        last.type == type && last.command->inherited.mask == command_->inherited.mask &&
        last.container == container_ && last.outerZ == outerZ_ && last.state.canAbsorb(state_) &&
        chunk_->meetings.drawAlike(stores_.materials, last.state.material, state_.material);
    if (!continues) return open(type, subject);
    last.state.absorb(state_);
    return last;
}

// To the last segment.
uint32_t* ChunkPacker::addEntries(uint32_t count) {
    if (entryCount_ + count > entries_.size()) entries_.resize(std::bit_ceil(entryCount_ + count));
    Segment& segment = chunk_->segments.items().back();
    segment.range.count += count;
    segment.isOneRecord = false;
    return entries_.data() + std::exchange(entryCount_, entryCount_ + count);
}

void ChunkPacker::setScopes(uint32_t firstRecord, uint32_t count) {
    if (scope_ == 0) return;
    gfx::TableOf<uint32_t>& scopes = records_.tables.scopes;
    scopes.reserve(firstRecord + count);
    for (uint32_t record = firstRecord; record < firstRecord + count; ++record)
        scopes.update(record, {&scope_, 1});
}

void ChunkPacker::addQuads(std::span<const Slot> slots) {
    const NodeStore::Blocks blocks = nodes_.blocks();
    while (!slots.empty()) {
        gfx::ImageId image = blocks[slots[0]].image[slots[0]];
        Segment& segment = continueWith(image, slots[0]);
        uint32_t count = 1;
        for (; count < slots.size() && state_.effect->letsNodesBatch; ++count) {
            const gfx::ImageId next = blocks[slots[count]].image[slots[count]];
            if (next != image && !segment.state.addImage(next)) break;
            image = next;
        }
        segment.quads += count;
        records_.writeRecordsOf(slots.first(count), flags_, addEntries(count));
        for (uint32_t i = 0; i < count && scope_ != 0; ++i)
            setScopes(records_.recordOf(slots[i]), 1);
        slots = slots.subspan(count);
    }
}

void ChunkPacker::addCells(Slot slot) {
    const NodeBlock& b = nodes_.block(slot);
    const uint32_t record = records_.recordOf(slot);
    state_.hasParts = true;
    // If its material has been destroyed, it may still reach outside the stored frame.
    const Geometry geometry = b.traits[slot].geometry();
    state_.hasRichMeshes = geometry == Geometry::Pattern || (b.material(slot) && !state_.material);
    if (geometry == Geometry::Pattern) state_.sampling = Sampling::Repeating;
    continueWith(b.image[slot], slot);
    setScopes(record, 1);
    if (geometry != Geometry::Grid) {
        *addEntries(1) = record | entry::kWindow | flags_;
        return;
    }
    uint32_t* entries = addEntries(9);
    for (uint32_t cell = 0; cell < 9; ++cell)
        entries[cell] = record | (cell + 1) * entry::kFirstCell | flags_;
}

void ChunkPacker::addTriangles(Slot slot) {
    const RenderData& data = nodes_.renderData(slot);
    setScopes(records_.recordOf(slot), 1);
    if (data.isTooLarge) return;
    if (data.format) return addOwnFormat(slot, data);
    if (data.marks.headCount > 0) return addMarks(slot, data);
    if (data.patchworkEntries > 0) return addPatchwork(slot);

    state_.hasParts = true;
    state_.hasRichMeshes = data.isRich;
    state_.glyphs = data.glyphs;
    if (data.hasSlivers) state_.sampling = Sampling::Unmeasured;
    uint32_t next = (records_.holdingsOf(slot).data.first() + DataWriter::kHeadTexels) | flags_;
    const auto add = [&](uint32_t count, uint32_t type, uint32_t texels) {
        for (uint32_t& each : std::span(addEntries(count), count))
            each = std::exchange(next, next + texels) | type;
    };
    for (const TriangleList& list : data.lists.items()) {
        if (list.patches.empty() && list.glyphs.empty()) continue;
        continueWith(list.image, slot);
        add(list.patches.size(), entry::kPatch, 1);
        add(list.glyphs.size(), entry::kGlyph, DataWriter::kGlyphTexels);
    }
}

void ChunkPacker::addMarks(Slot slot, const RenderData& data) {
    const MarkSummary& marks = data.marks;
    state_.hasParts = true;
    state_.marks = marks.features;
    state_.hasRichMeshes = !marks.runs.empty();
    state_.reach = marks.reach;
    if (marks.hasPictures) state_.sampling = Sampling::Unmeasured;
    const uint32_t address = records_.holdingsOf(slot).data.first() + DataWriter::kHeadTexels;
    const Marks::Texel* heads = &records_.tables.data[address];
    const uint32_t base = address | flags_ | (data.fillsView ? entry::kViewMark : entry::kMark);
    const auto add = [&](uint32_t first, uint32_t end, gfx::ImageId image) {
        if (first == end) return;
        Segment& segment =
            data.fillsView ? open(Segment::Type::ViewFill, slot) : continueWith(image, slot);
        segment.state.addImage(image);
        const bool isAlone = segment.range.count == 0;
        uint32_t* const start = addEntries(end - first);
        uint32_t* out = start;
        if (!marks.hasSkips) {
            for (uint32_t i = first; i < end; ++i) *out++ = base + i;
        }
        for (uint32_t i = first; marks.hasSkips && i < end; ++i) {
            *out = base + i;
            out += heads[i].z & Marks::kSkip ? 0 : 1;
        }
        const auto skipped = end - first - static_cast<uint32_t>(out - start);
        entryCount_ -= skipped;
        segment.range.count -= skipped;
        segment.isOneRecord = isAlone && out > start;
    };
    uint32_t first = 0;
    gfx::ImageId image;
    for (const MarkSummary::Run& run : marks.runs) {
        add(first, run.first, image);
        first = run.first;
        image = stores_.frames[run.frame].image;
    }
    add(first, marks.headCount, image);
}

void ChunkPacker::addPatchwork(Slot slot) {
    auto& own = records_.stateOf<PatchworkRecords>(slot);
    if (!own.isShown) return;
    state_.hasParts = true;
    uint32_t next = own.writeStubs(records_.tables, records_.recordOf(slot));
    for (const auto& [index, run] : own.rooms()) {
        if (run.room == 0) continue;
        setBlend(run.blend == BlendMode::Normal ? command_->blend : run.blend);
        chunk_->hasAdditive |= run.blend == BlendMode::Add;
        state_.patchworks = run.hasDark ? Patchworks::TwoColors : Patchworks::OneColor;
        std::ranges::copy(run.images(), state_.units.begin());
        state_.imageCount = run.imageCount;
        continueWith(slot).isRestless = true;
        const uint32_t flags = entry::kPatch | flags_;
        for (uint32_t& each : std::span(addEntries(run.room), run.room)) each = next++ | flags;
    }
}

void ChunkPacker::addOwnFormat(Slot slot, const RenderData& data) {
    state_.format = data.format;
    state_.sampling = Sampling::Unmeasured;
    const uint32_t record = records_.recordOf(slot);
    for (const TriangleList& list : data.lists.items()) {
        const std::span used = chunk_->buffers.items();
        const auto found = std::ranges::find_if(used, [&](const auto& buffer) {
            return buffer->format() == data.format && buffer->hasRoomFor(list);
        });
        std::unique_ptr<MeshBuffer>& buffer = found == used.end() ? chunk_->buffers.add() : *found;
        if (used.size() != chunk_->buffers.items().size()) {
            if (!buffer || buffer->format() != data.format)
                buffer = std::make_unique<MeshBuffer>(device_, *data.format);
            buffer->reset();
        }
        const InputAssembler input = buffer->add(list, record | flags_);

        Segment* segment = &continueWith(list.image, slot);
        if (segment->range.count > 0 && segment->input.vertices != input.vertices)
            segment = &open(Segment::Type::OwnFormat, slot);
        if (segment->range.count == 0) {
            segment->input = input;
        } else {
            segment->input.count += input.count;
        }
        *addEntries(1) = record | entry::kOwnFormat | flags_;
    }
}

void ChunkPacker::addSource(Slot slot) {
    const QuadSource& source = nodes_.sourceOf(slot);
    const uint32_t first = records_.stateOf<SourceRecords>(slot).first();
    const uint32_t count = source.count();
    state_.isTiles = source.hasTiles();
    state_.hasFineColors = !state_.isTiles;
    state_.interlocks = source.interlocks();
    state_.tileDensity = source.density();
    // In a batch, tiles are not scaled.
    if (!state_.isTiles || !rules_.isBatch) state_.sampling = Sampling::Unmeasured;
    const auto imageOf = [&](uint32_t quad) {
        return state_.isTiles ? source.pictureOf(quad).image : nodes_.block(slot).image[slot];
    };
    for (uint32_t quad = 0; quad < count;) {
        Segment& segment = continueWith(imageOf(quad), slot);
        uint32_t end = state_.isTiles ? quad + 1 : count;
        while (end < count && segment.state.addImage(imageOf(end))) ++end;
        segment.quads += end - quad;
        segment.isRestless |= !state_.isTiles;
        for (uint32_t& each : std::span(addEntries(end - quad), end - quad))
            each = (first + quad++) | flags_;
    }
    setScopes(first, count);
}

void ChunkPacker::finish() {
    RecordTables& tables = records_.tables;
    const EntryRange all = tables.writeEntries(chunk_->entries, {entries_.data(), entryCount_});
    for (Segment& segment : chunk_->segments.items()) {
        segment.range.first += all.first;
        segment.hasClips = segment.state.hasClips();
    }
    for (const auto& buffer : chunk_->buffers.items()) buffer->upload();
    tables.work.nodes += chunk_->list.nodeCount();
    ++tables.work.chunks;
}

}  // namespace quadrille
