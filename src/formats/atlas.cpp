#include "formats/atlas.h"

#include <cmath>
#include <utility>

#include "formats/atlas_readers.h"

namespace quadrille {
namespace {

// `vertices` is not read: it follows from `verticesUV`, the frame's place and its trim.
FramePolygon readPolygon(const Field& source) {
    const Field texels = source["verticesUV"];
    const Field triangles = source["triangles"];
    if (!texels.exists() && !triangles.exists()) return {};

    FramePolygon polygon;
    const std::vector<double> coordinates = texels.numbers();
    if (coordinates.size() % 2 != 0) texels.fail("must hold pairs of numbers");
    if (coordinates.size() / 2 > kMaxPolygonVertices) {
        texels.fail("has more than " + std::to_string(kMaxPolygonVertices) + " points");
    }
    for (size_t i = 0; i + 1 < coordinates.size(); i += 2) {
        polygon.texels.emplace_back(coordinates[i], coordinates[i + 1]);
    }

    const std::vector<double> indices = triangles.numbers();
    if (indices.size() % 3 != 0) triangles.fail("must hold three indices for each triangle");
    for (const double index : indices) {
        const auto count = static_cast<double>(polygon.texels.size());
        if (index < 0 || index >= count || index != std::floor(index)) {
            triangles.fail("names a point that the polygon does not have");
        }
        if (triangles.failed()) return {};
        polygon.indices.push_back(static_cast<uint16_t>(index));
    }
    return polygon;
}

}  // namespace

void addFrame(const Field& source, AtlasFrame frame, Atlas& atlas) {
    FrameLayout& layout = frame.layout;
    layout.polygon = readPolygon(source);
    if (layout.origin.x < 0 || layout.origin.y < 0) source.fail("has a negative position");
    if (layout.size.x < 0 || layout.size.y < 0) source.fail("has a negative size");
    if (layout.sourceSize.x < 0 || layout.sourceSize.y < 0) {
        source.fail("has a negative source size");
    }
    if (atlas.frames.size() == kMaxAtlasFrames) {
        source.fail("is past the limit of " + std::to_string(kMaxAtlasFrames) + " frames");
    }
    // Some exporters write zero for a frame that is untrimmed or wholly transparent.
    for (int axis = 0; axis < 2; ++axis) {
        if (layout.sourceSize[axis] == 0)
            layout.sourceSize[axis] = std::max(layout.size[axis], 1.0);
    }
    frame.page = static_cast<uint32_t>(atlas.pages.size() - 1);
    atlas.frames.push_back(std::move(frame));
}

Atlas readAtlas(std::string_view json) {
    std::string error;
    const Json document = parseJson(json, error);
    const Field root(document, error);

    Atlas atlas;
    if (!root.isObject() || !(root["frames"].exists() || root["textures"].isArray())) {
        root.fail("has no \"frames\", so it is not a TexturePacker, Aseprite or Cocos atlas");
    } else if (isPlistAtlas(root)) {
        readPlistAtlas(root, atlas);
    } else {
        readJsonAtlas(root, atlas);
    }
    return error.empty() ? std::move(atlas) : Atlas{.error = error};
}

}  // namespace quadrille
