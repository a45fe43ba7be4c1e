// Cocos property lists. Format 0 has a number for each key, 1 and 2 have rectangles as text, and 3
// renames every key and adds aliases.
#include <glm/common.hpp>
#include <utility>

#include "formats/atlas_readers.h"

namespace quadrille {
namespace {

glm::dvec2 point(const Field& text) {
    const std::vector<double> numbers = text.numbers(2);
    return {numbers[0], numbers[1]};
}

glm::dvec2 pointOr(const Field& text, glm::dvec2 missing) {
    return text.exists() ? point(text) : missing;
}

// Each format has keys of its own, so a frame shows its format even where `metadata` is missing.
FrameLayout readLayout(const Field& source) {
    FrameLayout layout;
    glm::dvec2 offset;
    const Field rect = source["textureRect"].orElse(source["frame"]);
    if (source["x"].exists()) {
        layout.origin = source.pair("x", "y");
        layout.size = source.pair("width", "height");
        offset = {source["offsetX"].numberOr(0), source["offsetY"].numberOr(0)};
        // Zwoptex wrote some of these as negative numbers.
        layout.sourceSize = glm::abs(glm::dvec2(source["originalWidth"].numberOr(layout.size.x),
                                                source["originalHeight"].numberOr(layout.size.y)));
    } else {
        const std::vector<double> numbers = rect.numbers(4);
        layout.origin = {numbers[0], numbers[1]};
        layout.size = pointOr(source["spriteSize"], {numbers[2], numbers[3]});
        layout.rotated = source["textureRotated"].orElse(source["rotated"]).flag();
        offset = pointOr(source["spriteOffset"].orElse(source["offset"]), {0, 0});
        layout.sourceSize =
            pointOr(source["spriteSourceSize"].orElse(source["sourceSize"]), layout.size);
    }
    if (layout.sourceSize == glm::dvec2(0)) layout.sourceSize = layout.size;

    // The offset runs from centre to centre with y up, and can land on half a pixel. Where
    // `sourceColorRect` disagrees with it, Cocos follows the offset.
    layout.trimOffset = (layout.sourceSize - layout.size) / 2.0 + glm::dvec2(offset.x, -offset.y);
    if (source["anchor"].exists()) {
        const glm::dvec2 anchor = point(source["anchor"]);
        layout.pivot = {anchor.x, 1 - anchor.y};
    }
    return layout;
}

}  // namespace

bool isPlistAtlas(const Field& root) {
    const Field frames = root["frames"];
    if (!frames.isObject() || root["meta"].exists()) return false;
    if (root["metadata"].exists()) return true;
    if (frames.size() == 0) return false;
    const Field first = frames[0];
    return first["frame"].isText() || first["textureRect"].exists() || first["width"].exists();
}

void readPlistAtlas(const Field& root, Atlas& atlas) {
    const Field metadata = root["metadata"];
    const double format = metadata["format"].numberOr(0);
    if (format < 0 || format > 3) metadata["format"].fail("must be 0, 1, 2 or 3");

    // `textureFileName` can lack the -hd suffix that `realTextureFileName` has.
    const Field image = metadata["realTextureFileName"].orElse(metadata["textureFileName"]);
    atlas.pages.push_back(
        {image.exists() ? image.text() : "", metadata["premultiplyAlpha"].flag()});

    const Field frames = root["frames"];
    for (size_t i = 0; i < frames.size() && !root.failed(); ++i) {
        const Field source = frames[i];
        AtlasFrame frame{.name = std::string(source.key()), .layout = readLayout(source)};
        const Field aliases = source["aliases"];
        for (size_t j = 0; j < aliases.size(); ++j) frame.aliases.push_back(aliases[j].text());
        addFrame(source, std::move(frame), atlas);
    }
}

}  // namespace quadrille
