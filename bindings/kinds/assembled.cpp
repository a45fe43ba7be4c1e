// RenderNodes: the vertices that a program's own Assembler writes, and their formats.
#include <emscripten/bind.h>

#include "kinds/assembled/render_node_assembler.h"
#include "page.h"

namespace quadrille {
namespace {

// The vertices are at the start of the scratch memory, and the indices at word `indicesAt`.
void setVertices(uint32_t node, uintptr_t format, uint32_t vertices, uint32_t indicesAt,
                 uint32_t indices) {
    VertexData& source = page().nodes.edit<NodeVertices>(slotOf(node)).source;
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    source.format = reinterpret_cast<const gfx::NamedFormat*>(format);
    const uint32_t* words = page().scratch.data();
    // First, so that running out of memory leaves the two alike.
    reserveAtLeast(source.indices, indices);
    source.bytes.resize(vertices * source.stride());
    source.indices.resize(indices);
    std::memcpy(source.bytes.data(), words, source.bytes.size());
    std::memcpy(source.indices.data(), words + indicesAt, size_t{4} * indices);
}

// The scratch memory has three words for each type, and then each name, ending in a zero.
uintptr_t internFormat(uint32_t textAt) {
    gfx::NamedFormat format;
    const char* name = page().textAt(textAt);
    for (uint32_t at = 0; at < textAt; at += 3, name += std::strlen(name) + 1) {
        const uint32_t* type = &page().scratch[at];
        format.add(name, {static_cast<gfx::Scalar>(type[0]), static_cast<uint8_t>(type[1]),
                          static_cast<gfx::Reading>(type[2])});
    }
    return addressOf(page().materials.intern(format));
}

}  // namespace

EMSCRIPTEN_BINDINGS(assembled) {
    using namespace emscripten;
    constant("READING_float", static_cast<int>(gfx::Reading::Float));
    constant("READING_normalized", static_cast<int>(gfx::Reading::Normalized));
    constant("READING_integer", static_cast<int>(gfx::Reading::Integer));
    constant("MAX_VERTEX_ATTRIBUTES", gfx::VertexFormat::kMaxAttributes);
    function("makeAssembled", &makeKind<RenderNodeAssembler>);
    function("setVertices", &setVertices);
    function("internFormat", &internFormat);
}

}  // namespace quadrille
