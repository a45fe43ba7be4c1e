#include "assembler/vertex_data.h"

namespace quadrille {

Box VertexData::bounds() const {
    size_t at = 0;
    if (format) {
        const size_t index = std::ranges::find(format->names, "position") - format->names.begin();
        if (index == format->names.size()) return {};
        const gfx::Attribute attribute = format->layout.attributes()[index];
        if (attribute.type.scalar != gfx::Scalar::F32 || attribute.type.count < 2) return {};
        at = attribute.offset;
    }
    Box box;
    for (; at < bytes.size(); at += stride()) {
        glm::vec2 position;
        std::memcpy(&position, &bytes[at], sizeof position);
        box.add(position);
    }
    return box;
}

}  // namespace quadrille
