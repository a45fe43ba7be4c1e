// Where a picture lies in an image, and how it sat in its original before a packer trimmed it.
// Everything is in the image's texels, with y down.
#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <glm/vec4.hpp>
#include <vector>

#include "core/affine.h"

namespace quadrille {

// A polygon has 16-bit indices.
inline constexpr uint32_t kMaxPolygonVertices = 0xFFFC;

// The outline of a frame whose rectangle also holds parts of other frames.
struct FramePolygon {
    std::vector<glm::vec2> texels;  // its points in the image
    std::vector<uint16_t> indices;
};

struct FrameLayout {
    glm::dvec2 origin{};      // the top left of its area in the image
    glm::dvec2 size{};        // trimmed and upright
    bool rotated = false;     // stored a quarter turn clockwise
    glm::dvec2 sourceSize{};  // untrimmed
    glm::dvec2 trimOffset{};  // from the source's top left
    glm::dvec2 pivot{};       // as a fraction of the source
    double scale = 1;         // texels to a world unit
    FramePolygon polygon;
    glm::dvec4 borders{};  // for slicing: left, top, right, bottom, from the source's edges

    static FrameLayout whole(glm::dvec2 imageSize) {
        return {.size = imageSize, .sourceSize = imageSize};
    }

    bool isPolygon() const { return !polygon.indices.empty(); }
    glm::dvec2 worldSize() const { return sourceSize / scale; }
    glm::dvec2 storedSize() const { return rotated ? glm::dvec2(size.y, size.x) : size; }
    bool fitsIn(glm::dvec2 imageSize) const;

    // Where a point of the trimmed, upright picture is in the image.
    glm::dvec2 toImage(glm::dvec2 point) const {
        return origin + (rotated ? glm::dvec2(size.y - point.y, point.x) : point);
    }

    // Where a point of the image is in the untrimmed source.
    glm::dvec2 toSource(glm::dvec2 texel) const {
        const glm::dvec2 point = texel - origin;
        return trimOffset + (rotated ? glm::dvec2(point.y, size.y - point.x) : point);
    }

    // A UV runs from 0 to 1 across the source. These are the ones that were not trimmed away.
    Box storedUvs() const { return {trimOffset / sourceSize, (trimOffset + size) / sourceSize}; }
    glm::dvec2 uvToImage(glm::dvec2 uv) const { return toImage(uv * sourceSize - trimOffset); }

    // Part of this frame, given in world units from the source's top left. Not for polygons.
    FrameLayout crop(glm::dvec2 position, glm::dvec2 extent) const;
};

}  // namespace quadrille
