#include "batch/model_batcher.h"

#include <algorithm>

#include "batch/cell_writer.h"
#include "gfx/device.h"

namespace quadrille {

ModelBatcher::ModelBatcher(gfx::Device& device, const Stores& stores, QuadBuffer& quads)
    : device_(device),
      stores_(stores),
      nodes_(stores.nodes),
      quads_(quads),
      clips_(device, stores.nodes) {}

void ModelBatcher::begin(uint32_t nodeCount) {
    // Closing the gap that a removed node leaves would move every later node. So gaps stay, as
    // holes, until they near a quarter of the nodes or would cost another page; then all go at
    // once.
    const uint32_t roomInLastPage = (kQuadsPerPage - nodeCount % kQuadsPerPage) % kQuadsPerPage;
    holeLimit_ = std::min(nodeCount / 4, roomInLastPage);
    const bool removed =
        std::exchange(removalCount_, nodes_.removalCount()) != nodes_.removalCount();
    if (holeCount_ > holeLimit_ * 3 / 4 || (holeCount_ == 0 && !removed)) holeLimit_ = 0;
    holeCount_ = 0;

    scene_.reset();
    modelEnds_.clear();
    meetings_.clear();
    clips_.reset();
    state_ = {};
    imageLimit_ = gfx::kTextureUnits;
    cells_.segments.clear();
    unitOfImage_.resize(device_.images().slotCount(), kUnbound);
    bindsTargets_ = false;
    cells_.pageCount = 0;
    openPage();
}

void ModelBatcher::addQuads(std::span<const Slot> slots, BatchState state) {
    if (effectOf(state.material).letsNodesBatch()) {
        addRun(slots, state);
        return;
    }
    for (const Slot& slot : slots) {
        flush();
        addRun({&slot, 1}, state);
    }
}

void ModelBatcher::addRun(std::span<const Slot> slots, const BatchState& state) {
    while (!slots.empty()) {
        makeRoom(1, nodes_.block(slots[0]).image[slots[0]], state);
        const uint32_t first = nextCell();
        const size_t waiting = slots.size();
        growTable(std::min<size_t>(page().freeCells(), waiting + holeLimit_));
        const uint32_t end = placeQuads(slots, state.adds ? kAddsBit : 0);
        quadCount_ += waiting - slots.size();
        if (page().usedCells() > 0 && cells_.segments.back().geometry == Geometry::Quad) {
            cells_.segments.back().end = end;
        } else {
            cells_.segments.push_back({Geometry::Quad, first, end});
        }
        page().requestQuads(end - first);
    }
}

// Takes quads from the front of `slots` until the page or the texture units are full, and returns
// the next free cell.
uint32_t ModelBatcher::placeQuads(std::span<const Slot>& slots, uint8_t flags) {
    const NodeStore::Blocks blocks = nodes_.blocks();
    const uint32_t pageEnd = cells_.pageCount * kQuadsPerPage;
    uint32_t cell = nextCell();
    auto next = slots.begin();
    for (; next != slots.end() && cell < pageEnd; ++cell) {
        const Slot slot = *next;
        NodeBlock& b = blocks[slot];
        const uint8_t unit = bind(b.image[slot]);
        if (unit == kUnbound) break;
        if (b.cell[slot] != cell && leavesHole(cell, b.cell[slot])) continue;
        occupy(cell, slot, b.cell[slot], unit | flags);
        ++next;
    }
    slots = {next, slots.end()};
    return cell;
}

void ModelBatcher::addTriangles(Slot slot, BatchState state) {
    NodeBlock& b = nodes_.block(slot);
    const RenderData& data = nodes_.renderData(slot);
    const bool alone = data.fillsView;
    state.format = data.format;
    if (!effectOf(state.material).letsNodesBatch()) flush();
    uint32_t index = 0;
    for (const Mesh& mesh : data.meshes.items()) {
        if (alone) flush();
        const auto cells = static_cast<uint32_t>((mesh.styles.size() + 3) / 4);
        makeRoom(cells, mesh.image, state);
        growTable(cells);

        const uint32_t first = nextCell();
        // Nothing remembers where the later meshes were, so they are written at every packing.
        uint32_t unknown = kNoCell;
        occupy(first, slot, index == 0 ? b.cell[slot] : unknown,
               bind(mesh.image) | (state.adds ? kAddsBit : 0));
        std::fill_n(cells_.occupants.begin() + first, cells, slot);
        cells_.segments.push_back(
            {Geometry::Triangles, first, first + cells, index++, b.cell[slot], alone, data.format});
        page().request(cells, mesh.indices);
        draw_.hasShapes |= data.hasEdges;
        draw_.hasRichMeshes |= data.isRich;
        draw_.glyphs = std::max(draw_.glyphs, data.glyphs);
        if (alone) flush(ModelType::ViewFill);
    }
}

void ModelBatcher::addSource(Slot slot, BatchState state) {
    NodeBlock& b = nodes_.block(slot);
    const QuadSource& source = *nodes_.renderData(slot).quads;
    state.isTiles = source.hasTiles();
    if (!effectOf(state.material).letsNodesBatch()) flush();
    // Its cells follow one another, since it fills each page to the end.
    const uint32_t head = nextCell();
    bool isSame = std::exchange(b.cell[slot], source.count() > 0 ? head : kNoCell) == head;
    for (uint32_t quad = 0; quad < source.count();) {
        const QuadSource::Run run = source.runFrom({nodes_, stores_.frames, slot}, quad);
        makeRoom(1, run.image, state);
        const uint32_t first = nextCell();
        const uint32_t end = first + std::min(run.end - quad, page().freeCells());
        growTable(end - first);
        const uint8_t unit = bind(run.image) | (state.adds ? kAddsBit : 0);
        for (uint32_t cell = first; cell < end; ++cell) {
            isSame &= std::exchange(cells_.occupants[cell], slot) == slot;
            isSame &= std::exchange(cells_.units[cell], unit) == unit;
        }
        if (quad > 0 && page().usedCells() > 0) {
            cells_.segments.back().end = end;
        } else {
            cells_.segments.push_back({Geometry::Source, first, end, quad, head, false, nullptr,
                                       &source, !state.isTiles});
        }
        page().requestQuads(end - first);
        draw_.hasTints |= !state.isTiles;
        quadCount_ += end - first;
        quad += end - first;
    }
    if (isSame || source.count() == 0) return;
    cells_.staleTables[head] = stale::kTables;
    cells_.staleVertices[head] = 1;
}

void ModelBatcher::addModel(const Model& model) {
    flush();
    scene_.add() = model;
    modelEnds_.push_back(nextCell());
}

uint32_t ModelBatcher::cut() {
    flush();
    return static_cast<uint32_t>(scene_.items().size());
}

void ModelBatcher::end() {
    closePage();
    // A cell that is not in use is not kept up to date, so it must not be taken for its node's.
    const uint32_t before = std::exchange(cells_.cellCount, nextCell());
    for (uint32_t cell = cells_.cellCount; cell < before; ++cell) cells_.occupants[cell] = kNoSlot;
}

void ModelBatcher::makeRoom(uint32_t cells, gfx::ImageId image, const BatchState& state) {
    continueModel(cells, image, state);
    page().useClip(state.clip + state.tilt);
    draw_.hasTilts |= state.tilt != 0;
    draw_.hasClips |= state.clip != ClipTable::kNone;
}

// Ends the model being gathered unless it can take `cells` more, with this image and state.
void ModelBatcher::continueModel(uint32_t cells, gfx::ImageId image, const BatchState& state) {
    if (cells > page().freeCells()) {
        closePage();
        growTable(page().freeCells());
        std::fill_n(cells_.occupants.begin() + nextCell(), page().freeCells(), kNoSlot);
        openPage();
    } else if (merges(state) && bind(image) != kUnbound) {
        return;
    } else {
        flush();
    }
    state_ = state;
    imageLimit_ = effectOf(state.material).imageLimit();
    inheritUnits();
}

// A view can join two models only if they agree on their texture units. So a model starts with
// those of a recent one like it, while they leave it plenty.
void ModelBatcher::inheritUnits() {
    const std::span models = scene_.items().subspan(firstModelOfPage_);
    const Effect* effect = &effectOf(state_.material);
    for (size_t back = 1; back <= std::min(models.size(), kLookBack); ++back) {
        const Model& model = models[models.size() - back];
        const DrawState& other = model.state;
        if (other.effect != effect || other.blend != state_.blend || other.format != state_.format)
            continue;
        if (other.imageCount > imageLimit_ / 2 || model.input.count > kMostJoinedIndices) return;
        for (const gfx::ImageId image : other.images()) {
            // A model that binds a target must have a sprite that shows it.
            if (device_.images().find(image)->drawnBy != 0) return;
            bind(image);
        }
        return;
    }
}

const Effect& ModelBatcher::effectOf(MaterialId material) const {
    const Material* found = stores_.materials.find(material);
    return found ? *found->effect : spriteEffect();
}

bool ModelBatcher::merges(const BatchState& state) {
    if (state.blend != state_.blend || state.mask != state_.mask || state.format != state_.format ||
        state.isTiles != state_.isTiles || (state.tilt != 0 && draw_.hasClips) ||
        (state.clip != ClipTable::kNone && draw_.hasTilts)) {
        return false;
    }
    if (state.material == state_.material) return true;
    const Material* gathered = stores_.materials.find(state_.material);
    const Material* next = stores_.materials.find(state.material);
    if (!gathered || !next || gathered->effect != next->effect) return false;
    meetings_.push_back({state_.material, state.material, gathered->drawsLike(*next)});
    return meetings_.back().merged;
}

bool ModelBatcher::stillMerges() const {
    const MaterialStore& materials = stores_.materials;
    const auto holds = [&](const Meeting& meeting) {
        const Material* first = materials.find(meeting.first);
        const Material* second = materials.find(meeting.second);
        return first && second && first->drawsLike(*second) == meeting.merged;
    };
    const auto isUsable = [&](const Model& model) {
        return !model.state.material || materials.find(model.state.material);
    };
    return std::ranges::all_of(meetings_, holds) && std::ranges::all_of(scene_.items(), isUsable);
}

// For this many cells more than have been handed out.
void ModelBatcher::growTable(uint32_t cells) {
    const size_t count = nextCell() + cells;
    if (count <= cells_.occupants.size()) return;
    cells_.occupants.resize(count, kNoSlot);
    cells_.units.resize(count);
    cells_.staleTables.resize(count);
    cells_.staleVertices.resize(count);
}

void ModelBatcher::openPage() {
    if (cells_.pageCount++ == cells_.pages.size()) {
        cells_.pages.push_back(std::make_unique<MeshBuffer>(device_, quads_, clips_.source()));
    }
    page().reset();
    firstIndex_ = 0;
    firstCell_ = 0;
    firstModelOfPage_ = static_cast<uint32_t>(scene_.items().size());
}

void ModelBatcher::closePage() {
    flush();
    for (Model& model : scene_.items().subspan(firstModelOfPage_)) {
        if (model.cells) page().connect(model);
    }
}

// The image's unit in the model being gathered, or kUnbound if all units are taken.
inline uint8_t ModelBatcher::bind(gfx::ImageId image) {
    uint8_t& unit = unitOfImage_[image.slot()];
    if (unit == kUnbound && draw_.imageCount < imageLimit_) {
        unit = draw_.imageCount++;
        draw_.units[unit] = image;
    }
    return unit;
}

// Makes `cell` a hole if its node has left the scene and the next node would rather stay further
// on.
inline bool ModelBatcher::leavesHole(uint32_t cell, uint32_t wantedCell) {
    Slot& occupant = cells_.occupants[cell];
    if (holeCount_ == holeLimit_ || occupant == kNoSlot) return false;
    if (occupant != kHole && nodes_.block(occupant).cell[occupant] != kNoCell) return false;
    if (wantedCell < cell || wantedCell == kNoCell) return false;
    if (std::exchange(occupant, kHole) != kHole) cells_.staleTables[cell] = stale::kPlacement;
    ++holeCount_;
    return true;
}

inline void ModelBatcher::occupy(uint32_t cell, Slot slot, uint32_t& cellOfNode, uint8_t unit) {
    // Both must agree: a new node can have the slot of the one that was here.
    if (cells_.occupants[cell] != slot || cellOfNode != cell) {
        cells_.occupants[cell] = slot;
        cellOfNode = cell;
        cells_.staleTables[cell] = stale::kTables;
    } else if (cells_.units[cell] == unit) {
        return;
    }
    cells_.units[cell] = unit;
    cells_.staleVertices[cell] = 1;
}

void ModelBatcher::flush(ModelType type) {
    if (page().indexCount() > firstIndex_) {
        draw_.effect = &effectOf(state_.material);
        draw_.material = draw_.effect->id ? state_.material : MaterialId{};
        draw_.format = state_.format;
        draw_.blend = state_.blend;
        draw_.isTiles = state_.isTiles;
        page().provideFor(draw_);
        const Slot* subject = &cells_.occupants[nextCell() - page().usedCells() + firstCell_];
        while (*subject == kHole && subject < &cells_.occupants[nextCell() - 1]) ++subject;
        scene_.add() = {
            .type = type,
            .mask = state_.mask,
            .input = {.first = firstIndex_,
                      .count = page().indexCount() - firstIndex_,
                      .quads = quadCount_},
            .state = draw_,
            .cells = &page().source(),
            .firstCell = firstCell_,
            .endCell = page().usedCells(),
            .subject = *subject,
        };
        modelEnds_.push_back(nextCell());
    }
    firstIndex_ = page().indexCount();
    firstCell_ = page().usedCells();
    quadCount_ = 0;
    for (const gfx::ImageId image : draw_.images()) {
        unitOfImage_[image.slot()] = kUnbound;
        bindsTargets_ |= device_.images().find(image)->drawnBy != 0;
    }
    draw_.imageCount = 0;
    draw_.hasShapes = false;
    draw_.hasRichMeshes = false;
    draw_.hasClips = false;
    draw_.hasTilts = false;
    draw_.hasTints = false;
    draw_.glyphs = Glyphs::None;
}

bool ModelBatcher::switchImage(Slot slot) {
    const NodeBlock& b = nodes_.block(slot);
    const uint32_t cell = b.cell[slot];
    if (cell >= cells_.cellCount || cells_.occupants[cell] != slot) return true;  // it is not drawn

    const auto model = std::ranges::upper_bound(modelEnds_, cell) - modelEnds_.begin();
    const std::span images = scene_.items()[model].state.images();
    const auto found = std::ranges::find(images, b.image[slot]);
    if (found == images.end()) return false;
    cells_.units[cell] = (cells_.units[cell] & kAddsBit) | (found - images.begin());
    return true;
}

void ModelBatcher::fillBuffers() {
    quads_.upload();
    if (clips_.write()) {
        for (const auto& each : cells_.pages) each->touch();
    }
    writeStaleCells(cells_, stores_, quads_.uploader);
}

}  // namespace quadrille
