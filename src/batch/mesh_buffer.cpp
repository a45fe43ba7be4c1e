#include "batch/mesh_buffer.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace quadrille {

MeshBuffer::MeshBuffer(gfx::Device& device, QuadBuffer& quads, const ClipSource& clips)
    : table(device),
      points(device, kMeshPointFormat),
      styles(device, kStyleFormat),
      device_(device),
      quads_(quads),
      indexBuffer_(device),
      quadVertices_(device, {&styles, &quads.points}),
      mixedVertices_(device, {&styles, &points}),
      source_{.table = &table.texture(), .clips = &clips} {}

void MeshBuffer::reset() {
    usedCells_ = 0;
    indexCount_ = 0;
    mixed_ = false;
    repacked_ = true;
    indices_.clear();
    starts_.assign(1, 0);
    valueCount_.reset();
    needsTints_ = false;
    clipRuns_.clear();
    for (const auto& stream : streams_) stream->used = false;
    touch();
}

void MeshBuffer::listQuads(uint32_t first, uint32_t count) {
    appendQuadIndices(indices_, first, count);
    for (uint32_t i = 0; i < count; ++i) starts_.push_back(starts_.back() + kIndicesPerQuad);
}

void MeshBuffer::requestQuads(uint32_t count) {
    if (mixed_) listQuads(usedCells_, count);
    indexCount_ += count * kIndicesPerQuad;
    usedCells_ += count;
}

void MeshBuffer::request(uint32_t cells, std::span<const uint16_t> indices) {
    if (!std::exchange(mixed_, true)) listQuads(0, usedCells_);
    for (const uint16_t index : indices)
        indices_.push_back(static_cast<uint16_t>(usedCells_ * 4 + index));
    indexCount_ += indices.size();
    usedCells_ += cells;
    // Its first cell has all of its indices.
    starts_.insert(starts_.end(), cells, indexCount_);
}

void MeshBuffer::useClip(uint32_t clip) {
    if (clip != (clipRuns_.empty() ? 0 : clipRuns_.back().clip))
        clipRuns_.push_back({usedCells_, clip});
}

void MeshBuffer::writeClips() {
    float* clips = table.editClips(0, usedCells_);
    std::fill_n(clips, clipRuns_[0].first, 0.0F);
    for (size_t i = 0; i < clipRuns_.size(); ++i) {
        const uint32_t end = i + 1 < clipRuns_.size() ? clipRuns_[i + 1].first : usedCells_;
        std::fill(clips + clipRuns_[i].first, clips + end, static_cast<float>(clipRuns_[i].clip));
    }
}

MeshBuffer::Stream& MeshBuffer::streamOf(const gfx::NamedFormat* format) {
    for (const auto& stream : streams_) {
        if (stream->format == format) return *stream;
    }
    return *streams_.emplace_back(std::make_unique<Stream>(device_, *format, styles));
}

void MeshBuffer::provideFor(const DrawState& state) {
    if (state.format) streamOf(state.format).used = true;
    needsTints_ |= state.hasTints;
    if (state.material) valueCount_ = std::max(valueCount_.value_or(0), state.effect->valueCount);
}

void MeshBuffer::connect(Model& model) {
    InputAssembler& input = model.input;
    input.vertices = mixed_ ? &mixedVertices_ : &quadVertices_;
    if (model.state.format) input.vertices = &streamOf(model.state.format).vertices;
    input.indices = mixed_ ? &indexBuffer_ : &quads_.indexBuffer;
}

bool MeshBuffer::reserve(bool followsAnother) {
    // A small scene has small buffers; they double until the page is whole.
    const uint32_t cells = std::clamp(std::bit_ceil(usedCells_), 16U, kQuadsPerPage);
    bool blank = table.reserve(followsAnother ? kQuadsPerPage : cells, valueCount_,
                               !clipRuns_.empty(), needsTints_);
    if (!clipRuns_.empty() && (blank || repacked_)) writeClips();
    blank |= styles.reserve(size_t{4} * cells);
    for (const auto& stream : streams_)
        blank |= stream->used && stream->buffer.reserve(size_t{4} * cells);
    const bool pointsBlank = mixed_ && points.reserve(size_t{4} * cells);
    if (pointsBlank) {
        holdsSquare.assign(points.capacity() / 4, 0);
        holdsMesh.assign(points.capacity() / 4, {});
    }
    if (mixed_ && (repacked_ || !indexBuffer_.isCurrent())) indexBuffer_.replace(indices_);
    repacked_ = false;

    source_.tableLayout = table.layout();
    source_.clipOf = clipRuns_.empty() ? nullptr : table.clips();
    source_.origins = table.origins();
    source_.axes = table.axes();
    source_.indices = mixed_ ? indices_ : quads_.indices;
    source_.starts = mixed_ ? std::span(starts_) : std::span<uint32_t>();
    source_.isQuad = mixed_ ? std::span(holdsSquare) : std::span<uint8_t>();
    const bool becameMixed = !std::exchange(wasMixed_, mixed_) && mixed_;
    return blank || pointsBlank || becameMixed;
}

}  // namespace quadrille
