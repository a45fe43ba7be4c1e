// What a slot of a skeleton can show: a textured mesh, or a polygon that clips. It never changes,
// and all the figures of a skeleton share it.
#pragma once

#include <span>
#include <vector>

#include "core/slot_pool.h"
#include "material/frame_store.h"

namespace quadrille {

struct Attachment {
    // A vertex is the weighted sum of its influences, each placed by its bone.
    struct Influence {
        glm::vec2 offset;
        float weight;
        uint32_t bone;
    };

    // Takes the texture coordinates, from 0 to 1 across the page, and the triangles.
    void paint(const SpriteFrame& page, std::span<const glm::vec2> uvs,
               std::span<const uint32_t> indices);
    // Once the influences are in place.
    void measure();

    bool isWeighted() const { return !ends.empty(); }
    uint32_t vertexCount() const { return isWeighted() ? ends.size() : influences.size(); }

    std::vector<Influence> influences;
    // Where each vertex's influences end. Without these it has one, whose bone is the slot's.
    std::vector<uint32_t> ends;
    uint32_t boneLimit = 0;  // above every bone that it names
    float reach = 0;         // no offset has a larger coordinate
    float weightError = 0;   // the most by which a vertex's weights miss a plain average

    gfx::ImageId image;
    glm::u16vec4 frame{};  // the texels that it may sample
    std::vector<glm::vec2> texels;
    std::vector<glm::u16vec4> patches;
    // Its largest triangle stands for it when a figure's scale is measured.
    glm::u16vec4 sample{};
    float sampleTexels = 0;
};

using Attachments = SlotPool<Attachment>;

// Twice the signed area of a triangle.
inline float doubleArea(glm::vec2 a, glm::vec2 b, glm::vec2 c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

}  // namespace quadrille
