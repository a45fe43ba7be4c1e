#include "formats/scene_file.h"

#include <embedded_schema.h>

#include "formats/schema.h"

namespace quadrille {
namespace {

struct IndexKind {
    std::string_view definition;
    bool isNode;
    std::string_view types;  // each between spaces; empty for any
    const char* description;
};

constexpr std::array<IndexKind, 11> kIndexKinds{{
    {"nodeIndex", true, "", "a node"},
    {"mapIndex", true, " TileMap ", "a TileMap"},
    {"targetIndex", true, " RenderTexture ", "a RenderTexture"},
    {"textureIndex", false, " image particleImage frame crop tile target white ", "a texture"},
    {"atlasIndex", false, " atlas ", "an atlas"},
    {"fontIndex", false, " font ", "a font"},
    {"effectIndex", false, " Effect ", "an Effect"},
    {"materialIndex", false, " Material ", "a Material"},
    {"geometryIndex", false, " Geometry ", "a Geometry"},
    {"spineIndex", false, " SpineData ", "a SpineData"},
    {"filterIndex", false,
     " Effect Material BlurFilter GlowFilter DropShadowFilter ColorMatrixFilter OutlineFilter "
     "BloomFilter DisplacementFilter ShockwaveFilter PixelateFilter NoiseFilter ColorLookupFilter "
     "BackdropBlurFilter ",
     "a filter"},
}};

std::vector<std::string> typesIn(const Field& list) {
    std::vector<std::string> types;
    for (size_t i = 0; list.isArray() && i < list.size() && !list.failed(); ++i) {
        types.push_back(' ' + list[i]["type"].text() + ' ');
    }
    return types;
}

}  // namespace

Json readScene(const Field& root) {
    if (!root["format"].isText() || root["format"].text() != "quadrille-scene") {
        root.fail("lacks \"format\": \"quadrille-scene\", so it did not come from saveScene()");
    }
    if (root["version"].isText()) root["version"].fail("must be a number, and not text");
    if (root["version"].number() > kSceneVersion) {
        root["version"].fail("is newer than " + std::to_string(kSceneVersion) +
                             ". Update Quadrille to read it");
    }
    const std::vector<std::string> nodes = typesIn(root["nodes"]);
    const std::vector<std::string> resources = typesIn(root["resources"]);

    // How many of each have been read. Nodes are read with all resources behind them.
    size_t nodesRead = 0;
    size_t resourcesRead = 0;
    std::vector<bool> isNamed(nodes.size());
    const auto check = [&](std::string_view definition, const Field& value) {
        nodesRead += definition == "node" ? 1 : 0;
        resourcesRead += definition == "resource" ? 1 : 0;
        const auto kind = std::ranges::find(kIndexKinds, definition, &IndexKind::definition);
        if (kind == kIndexKinds.end() || value.failed()) return;
        const auto index = static_cast<size_t>(value.whole(0, INT32_MAX));
        const bool mustBeEarlier = value.key() == "parent";
        const size_t limit = !kind->isNode   ? resourcesRead
                             : mustBeEarlier ? nodesRead
                                             : nodes.size();
        const auto& types = kind->isNode ? nodes : resources;
        if (index >= limit ||
            (!kind->types.empty() && kind->types.find(types[index]) == std::string_view::npos)) {
            const bool isOrdered = mustBeEarlier || (!kind->isNode && index < resources.size());
            value.fail(std::string("must be the index of ") + kind->description +
                       (index >= limit && isOrdered ? " that comes before it" : ""));
        } else if (kind->isNode && !mustBeEarlier) {
            isNamed[index] = true;
        }
    };
    std::string mistake;
    static const Json schema = parseJson(kSceneSchema, mistake);
    Json scene = root.failed() ? Json() : conform(root, schema, check);
    for (size_t i = 1; i < nodes.size() && !root.failed(); ++i) {
        if (!isNamed[i] && !scene["nodes"][i].contains("parent")) scene["strays"].push_back(i);
    }
    return scene;
}

}  // namespace quadrille
