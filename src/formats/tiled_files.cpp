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

}  // namespace

References::Image References::imageOf(const Field& owner) {
    const Json key = readColor(owner["transparentcolor"]);
    return {owner["image"].textOr(""), key.is_null() ? "" : key.get<std::string>()};
}

void References::gather(const Field& root) {
    const auto addFile = [&](const Field& path) {
        if (path.exists()) files.emplace(path.text(), files.size());
    };
    const auto addImage = [&](const Field& owner) {
        const Image image = imageOf(owner);
        if (!image.first.empty()) images.emplace(image, images.size());
    };
    const auto addTileset = [&](const Field& tileset) {
        addFile(tileset["source"]);
        addImage(tileset);
        const Field tiles = tileset["tiles"];
        for (size_t i = 0; i < tiles.size() && !root.failed(); ++i) addImage(tiles[i]);
    };

    if (typeOf(root) == "tileset") addTileset(root);
    addFile(root["tileset"]["source"]);
    const Field tilesets = root["tilesets"];
    for (size_t i = 0; i < tilesets.size() && !root.failed(); ++i) addTileset(tilesets[i]);
    forEachLayer(root, [&](const Field& layer, int) {
        addImage(layer);
        const Field objects = layer["objects"];
        for (size_t i = 0; i < objects.size() && !root.failed(); ++i)
            addFile(objects[i]["template"]);
    });
}

Files::Files(Json bundle, std::string& error) : error_(error) {
    used_ = std::move(bundle["used"]);
    cellOrigin_ = std::move(bundle["cellOrigin"]);
    Json& list = bundle["files"];
    for (size_t i = 0; list.is_array() && i < list.size() && list[i].is_object(); ++i) {
        File& file = files_.emplace_back();
        file.document = fromTmx(std::move(list[i]["document"]));
        file.links = std::move(list[i]["links"]);
        file.images = std::move(list[i]["images"]);
        file.references.gather(root(i));
        blame(i);
    }
    if (files_.empty()) files_.emplace_back();
    if (const std::string type = typeOf(root(0)); type != "map") {
        root(0).fail(type == "tileset" || type == "template"
                         ? "is a " + type + ". Load the map that uses it"
                         : "has no layers, so it is not a Tiled map");
    }
}

std::optional<size_t> Files::follow(size_t from, const Field& path, std::string_view type) {
    const File& file = files_[from];
    const auto found = file.references.files.find(path.text());
    if (found == file.references.files.end() || !file.links.is_array() ||
        found->second >= file.links.size()) {
        path.fail("names a file that was not loaded");
        return std::nullopt;
    }
    const auto last = static_cast<int64_t>(files_.size()) - 1;
    const auto target =
        static_cast<size_t>(Field(file.links, error_)[found->second].whole(0, last));
    if (typeOf(root(target)) != type) path.fail("names a file that is not a " + std::string(type));
    return path.failed() ? std::nullopt : std::optional(target);
}

Image Files::imageOf(size_t file, const Field& owner) const {
    const auto& named = files_[file].references.images;
    const auto found = named.find(References::imageOf(owner));
    const Field images(files_[file].images, error_);
    if (found == named.end() || found->second >= images.size()) {
        owner["image"].fail("names an image that was not loaded");
        return {0, {1, 1}};
    }
    const Field image = images[found->second];
    return {image["number"].whole(0, INT32_MAX),
            {image["width"].whole(1, kMaxTileSide), image["height"].whole(1, kMaxTileSide)}};
}

}  // namespace tiled

Json listMapReferences(Json document, std::string& error) {
    document = fromTmx(std::move(document));
    tiled::References references;
    references.gather({document, error});

    Json files(references.files.size(), nullptr);
    Json images(references.images.size(), nullptr);
    for (const auto& [path, index] : references.files) files[index] = path;
    for (const auto& [image, index] : references.images) {
        images[index] = {{"path", image.first}, {"colorKey", image.second}};
    }
    return {{"files", std::move(files)}, {"images", std::move(images)}};
}

}  // namespace quadrille
