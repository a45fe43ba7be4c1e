// How a map's files and images find each other.
#include "formats/tiled_reader.h"
#include "formats/tmx.h"

namespace quadrille {
namespace tiled {
namespace {

// Old JSON files do not say.
std::string typeOf(const Field& root) {
    const char* usual = root["layers"].exists() ? "map" : root["object"].exists() ? "template" : "";
    return root["type"].textOr(*usual == '\0' && root["tilewidth"].exists() ? "tileset" : usual);
}

MapDocument::Image imageNamedBy(const Field& owner) {
    const Json key = readColor(owner["transparentcolor"]);
    return {owner["image"].textOr(""), key.is_null() ? "" : key.get<std::string>()};
}

}  // namespace

Files::Files(const Json& bundle, std::span<const MapDocument> documents, std::string& error)
    : bundle_(bundle, error), error_(error) {
    const Field list = bundle_["files"];
    const auto last = static_cast<int64_t>(documents.size()) - 1;
    for (size_t i = 0; i < list.size(); ++i) {
        const auto place = static_cast<size_t>(list[i]["document"].whole(0, last));
        if (list.failed()) return;
        files_.push_back({&documents[place], list[i]["links"], list[i]["images"]});
    }
    if (files_.empty()) {
        list.fail("is empty");
    } else if (const std::string type = typeOf(root(0)); type != "map") {
        root(0).fail(type == "tileset" || type == "template"
                         ? "is a " + type + ". Load the map that uses it"
                         : "has no layers, so it is not a Tiled map");
    }
}

std::optional<size_t> Files::follow(size_t from, const Field& path, std::string_view type) {
    const auto& [document, links, images] = files_[from];
    const auto found = document->files.find(path.text());
    if (found == document->files.end() || found->second >= links.size()) {
        path.fail("names a file that was not loaded");
        return std::nullopt;
    }
    const auto last = static_cast<int64_t>(files_.size()) - 1;
    const auto target = static_cast<size_t>(links[found->second].whole(0, last));
    if (typeOf(root(target)) != type) path.fail("names a file that is not a " + std::string(type));
    return path.failed() ? std::nullopt : std::optional(target);
}

Image Files::imageOf(size_t file, const Field& owner) const {
    const auto& [document, links, images] = files_[file];
    const auto found = document->images.find(imageNamedBy(owner));
    if (found == document->images.end() || found->second >= images.size()) {
        owner["image"].fail("names an image that was not loaded");
        return {0, {1, 1}};
    }
    const Field image = images[found->second];
    return {image["number"].whole(0, INT32_MAX),
            {image["width"].whole(1, kMaxTileSide), image["height"].whole(1, kMaxTileSide)}};
}

}  // namespace tiled

MapDocument::MapDocument(Json parsed, std::string& error) : json(fromTmx(std::move(parsed))) {
    const Field root(json, error);
    const auto addFile = [&](const Field& path) {
        if (path.exists()) files.emplace(path.text(), files.size());
    };
    const auto addImage = [&](const Field& owner) {
        const Image image = tiled::imageNamedBy(owner);
        if (!image.first.empty()) images.emplace(image, images.size());
    };
    const auto addTileset = [&](const Field& tileset) {
        addFile(tileset["source"]);
        addImage(tileset);
        const Field tiles = tileset["tiles"];
        for (size_t i = 0; i < tiles.size() && !root.failed(); ++i) addImage(tiles[i]);
    };

    if (tiled::typeOf(root) == "tileset") addTileset(root);
    addFile(root["tileset"]["source"]);
    const Field tilesets = root["tilesets"];
    for (size_t i = 0; i < tilesets.size() && !root.failed(); ++i) addTileset(tilesets[i]);
    tiled::forEachLayer(root, [&](const Field& layer, int) {
        addImage(layer);
        const Field objects = layer["objects"];
        for (size_t i = 0; i < objects.size() && !root.failed(); ++i)
            addFile(objects[i]["template"]);
    });
}

Json MapDocument::listReferences() const {
    Json paths(files.size(), nullptr);
    Json pictures(images.size(), nullptr);
    for (const auto& [path, index] : files) paths[index] = path;
    for (const auto& [image, index] : images)
        pictures[index] = {{"path", image.first}, {"colorKey", image.second}};
    return {{"files", std::move(paths)}, {"images", std::move(pictures)}};
}

}  // namespace quadrille
