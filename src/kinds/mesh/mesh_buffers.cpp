#include "kinds/mesh/mesh_buffers.h"

namespace quadrille {
namespace {

using namespace gfx;

constexpr AttributeType kFloat3{Scalar::F32, 3};
constexpr AttributeType kUnitShorts{Scalar::U16, 4, Reading::Normalized};
// Position, normal, two sets of coordinates, colour, joints and their weights.
constexpr VertexFormat kFormat(kFloat3, kFloat3, kFloat4, kUnitShorts,
                               AttributeType{Scalar::U16, 4}, kUnitShorts);
static_assert(kFormat.stride() == 4 * MeshGeometry::kVertexWords);

}  // namespace

MeshBuffers::Entry::Entry(Device& device, Handle<MeshGeometry> geometry)
    : id(geometry),
      vertices(device, kFormat),
      indices(device),
      array(device, {&vertices}),
      targets(device) {}

void MeshBuffers::bind(Handle<MeshGeometry> id, DrawCall& call) {
    if (id.slot() >= entries_.size()) entries_.resize(geometries_.slotCount());
    std::unique_ptr<Entry>& entry = entries_[id.slot()];
    if (!entry) entry = std::make_unique<Entry>(device_, id);

    const MeshGeometry::Header& header = geometries_[id].header();
    if (entry->vertices.reserve(header.vertexCount)) {
        const std::span body = geometries_[id].body();
        const size_t vertexWords = size_t{header.vertexCount} * MeshGeometry::kVertexWords;
        entry->vertices.upload(0, std::as_bytes(body.first(vertexWords)));
        entry->indices.replace(std::as_bytes(body.subspan(vertexWords, header.indexCount)));
        const std::span moves = body.subspan(vertexWords + header.indexCount);
        if (const uint32_t texels = moves.size() / 4; texels > 0) {
            entry->targets.reserve(texels);
            std::memcpy(&entry->targets.edit(0, texels)->x, moves.data(), moves.size_bytes());
        }
    }
    call.vertices = &entry->array;
    call.indices = &entry->indices;
    call.tables[1] = &entry->targets;
    call.topology = static_cast<Topology>(header.topology);
    call.count = header.indexCount;
}

void MeshBuffers::collect() {
    for (std::unique_ptr<Entry>& entry : entries_) {
        if (entry && !geometries_.find(entry->id)) entry.reset();
    }
}

}  // namespace quadrille
