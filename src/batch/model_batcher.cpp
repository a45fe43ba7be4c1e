#include "batch/model_batcher.h"

#include <algorithm>

#include "core/byte_scan.h"
#include "gfx/device.h"

namespace quadrille {

ModelBatcher::ModelBatcher(gfx::Device& device, NodeStore& nodes)
    : device_(device), nodes_(nodes), quads_(device), material_{.effect = &spriteEffect()} {}

void ModelBatcher::begin() {
    scene_.reset();
    modelEnds_.clear();
    segments_.clear();
    unitOfImage_.resize(device_.images().slotCount(), kUnbound);
    quadCount_ = 0;
    pageCount_ = 0;
    openPage();
}

void ModelBatcher::addQuads(std::span<const Slot> slots, const Assembler& assembler,
                            BlendMode blend) {
    quadCount_ += slots.size();
    while (!slots.empty()) {
        makeRoom(1, nodes_.block(slots[0]).image[slots[0]], blend);
        const uint32_t first = nextCell();
        const size_t room = std::min<size_t>(slots.size(), page().freeCells());
        uint32_t count = 0;
        for (; count < room; ++count) {
            const Slot slot = slots[count];
            const uint8_t unit = bind(nodes_.block(slot).image[slot]);
            if (unit == kUnbound) break;
            occupy(first + count, slot, unit);
        }

        if (page().usedCells() > 0 && segments_.back().assembler == &assembler) {
            segments_.back().end += count;
        } else {
            segments_.push_back({&assembler, first, first + count, true});
        }
        page().requestQuads(count);
        slots = slots.subspan(count);
    }
}

void ModelBatcher::addTriangles(Slot slot, const Assembler& assembler, BlendMode blend) {
    const RenderData& data = nodes_.renderData(slot);
    const gfx::ImageId image = nodes_.block(slot).image[slot];
    const auto cells = static_cast<uint32_t>((data.points.size() + 3) / 4);
    makeRoom(cells, image, blend);

    const uint32_t first = nextCell();
    occupy(first, slot, bind(image));
    std::fill_n(occupants_.begin() + first + 1, cells - 1, kNoSlot);
    segments_.push_back({&assembler, first, first + cells, false});
    page().request(cells, data.indices);
}

void ModelBatcher::end() {
    flush();
    for (uint32_t i = 0; i < pageCount_; ++i) pages_[i]->commit();
    // A cell that is not in use is not kept up to date, so it must not be taken for its node's.
    const uint32_t before = std::exchange(cellsInUse_, nextCell());
    for (uint32_t cell = cellsInUse_; cell < before; ++cell) occupants_[cell] = kNoSlot;
}

// Ends the model being gathered unless it can take `cells` more, with this image and blend mode.
void ModelBatcher::makeRoom(uint32_t cells, gfx::ImageId image, BlendMode blend) {
    if (cells > page().freeCells()) {
        flush();
        std::fill_n(occupants_.begin() + nextCell(), page().freeCells(), kNoSlot);
        openPage();
    } else if (blend != material_.blend || bind(image) == kUnbound) {
        flush();
    }
    material_.blend = blend;
}

void ModelBatcher::openPage() {
    if (pageCount_++ == pages_.size()) {
        pages_.push_back(std::make_unique<MeshBuffer>(device_, quads_));
        const size_t cells = pages_.size() * kQuadsPerPage;
        occupants_.resize(cells, kNoSlot);
        units_.resize(cells);
        stale_.resize(cells);
    }
    page().reset();
    firstIndex_ = 0;
}

// The image's unit in the model being gathered, or kUnbound if all units are taken.
inline uint8_t ModelBatcher::bind(gfx::ImageId image) {
    uint8_t& unit = unitOfImage_[image.slot()];
    if (unit == kUnbound && material_.imageCount < gfx::kTextureUnits) {
        unit = material_.imageCount++;
        material_.units[unit] = image;
    }
    return unit;
}

inline void ModelBatcher::occupy(uint32_t cell, Slot slot, uint8_t unit) {
    // Both must agree: a new node can have the slot of the one that was here.
    uint32_t& cellOfNode = nodes_.block(slot).cell[slot];
    if (occupants_[cell] != slot || cellOfNode != cell) {
        occupants_[cell] = slot;
        cellOfNode = cell;
        stale_[cell] = stream::kBoth;
    } else if (units_[cell] != unit) {
        stale_[cell] |= stream::kStyles;
    }
    units_[cell] = unit;
}

void ModelBatcher::flush() {
    if (page().indexCount() > firstIndex_) {
        const InputAssembler input{&page().vertices(), firstIndex_,
                                   page().indexCount() - firstIndex_};
        scene_.add() = {input, material_};
        modelEnds_.push_back(nextCell());
    }
    firstIndex_ = page().indexCount();
    for (const gfx::ImageId image : material_.images()) unitOfImage_[image.slot()] = kUnbound;
    material_.imageCount = 0;
}

bool ModelBatcher::switchImage(Slot slot) {
    const NodeBlock& b = nodes_.block(slot);
    const uint32_t cell = b.cell[slot];
    if (cell >= cellsInUse_ || occupants_[cell] != slot) return true;  // it is not drawn

    const auto model = std::ranges::upper_bound(modelEnds_, cell) - modelEnds_.begin();
    const std::span images = scene_.items()[model].material.images();
    const auto found = std::ranges::find(images, b.image[slot]);
    if (found == images.end()) return false;
    units_[cell] = static_cast<uint8_t>(found - images.begin());
    return true;
}

void ModelBatcher::fillBuffers() {
    for (const Segment& segment : segments_) {
        if (segment.quads) {
            forEachRun(stale_.data(), segment.first, segment.end,
                       [&](uint32_t first, uint32_t end, uint8_t streams) {
                           fill(segment, first, end, streams);
                       });
        } else if (stale_[segment.first] != 0) {
            fill(segment, segment.first, segment.end, stale_[segment.first]);
        }
    }
}

void ModelBatcher::fill(const Segment& segment, uint32_t first, uint32_t end, uint8_t streams) {
    MeshBuffer& target = *pages_[first / kQuadsPerPage];
    const size_t nodeCount = segment.quads ? end - first : 1;
    const size_t firstVertex = size_t{4} * (first % kQuadsPerPage);
    const size_t vertexCount = size_t{4} * (end - first);

    FillRequest request{{&occupants_[first], nodeCount}, {&units_[first], nodeCount}};
    if (streams & stream::kPositions) {
        request.positions = target.positions().edit<VertexPosition>(firstVertex, vertexCount);
    }
    if (streams & stream::kStyles) {
        request.styles = target.styles().edit<VertexStyle>(firstVertex, vertexCount);
    }
    segment.assembler->fillBuffers(request);
    std::fill_n(&stale_[first], end - first, 0);
}

}  // namespace quadrille
