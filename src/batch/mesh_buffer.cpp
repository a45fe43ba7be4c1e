#include "batch/mesh_buffer.h"

#include <cstring>

namespace quadrille {
namespace {

constexpr gfx::VertexFormat kEntryFormat{
    gfx::AttributeType{gfx::Scalar::U32, 1, gfx::Reading::Integer}};

}  // namespace

void MeshBuffer::Stream::write(size_t offset, std::span<const std::byte> given) {
    const size_t end = offset + given.size();
    if (end <= bytes.size() && std::memcmp(&bytes[offset], given.data(), given.size()) == 0) return;
    if (end > bytes.size()) bytes.resize(end);
    std::ranges::copy(given, &bytes[offset]);
    editedFirst = std::min(editedFirst, offset);
    editedEnd = std::max(editedEnd, end);
}

void MeshBuffer::Stream::upload(uint32_t vertices) {
    if (buffer.reserve(std::bit_ceil(vertices))) {
        editedFirst = 0;
        editedEnd = bytes.size();
    }
    if (editedFirst < editedEnd)
        buffer.upload(editedFirst, std::span(bytes).subspan(editedFirst, editedEnd - editedFirst));
    editedFirst = SIZE_MAX;
    editedEnd = 0;
}

MeshBuffer::MeshBuffer(gfx::Device& device, const gfx::NamedFormat& format)
    : format_(&format),
      entries_(device, kEntryFormat),
      vertices_(device, format.layout),
      indexBuffer_(device),
      array_(device, {&entries_.buffer, &vertices_.buffer}) {}

void MeshBuffer::reset() {
    vertexCount_ = 0;
    indices_.clear();
}

InputAssembler MeshBuffer::add(const TriangleList& list, uint32_t entry) {
    const auto first = static_cast<uint32_t>(indices_.size());
    for (const uint16_t index : list.indices)
        indices_.push_back(static_cast<uint16_t>(vertexCount_ + index));
    scratch_.assign(list.vertexCount, entry);
    entries_.write(size_t{vertexCount_} * sizeof entry, std::as_bytes(std::span(scratch_)));
    vertices_.write(size_t{vertexCount_} * format_->layout.stride(), list.ownVertices);
    vertexCount_ += list.vertexCount;
    return {&array_, &indexBuffer_, Topology::Triangles, first,
            static_cast<uint32_t>(list.indices.size())};
}

void MeshBuffer::upload() {
    entries_.upload(vertexCount_);
    vertices_.upload(vertexCount_);
    if (indexBuffer_.isCurrent() && indices_ == uploadedIndices_) return;
    uploadedIndices_ = indices_;
    indexBuffer_.replace(indices_);
}

}  // namespace quadrille
