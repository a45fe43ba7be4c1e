// TexturePacker's JSON (hash, array and Phaser's nested form) and Aseprite's, which extends it.
#include <algorithm>
#include <cmath>
#include <utility>

#include "formats/atlas_readers.h"

namespace quadrille {
namespace {

AtlasFrame readFrame(const Field& source, double scale) {
    AtlasFrame frame;
    FrameLayout& layout = frame.layout;
    layout.origin = source["frame"].pair("x", "y");
    layout.size = source["frame"].pair("w", "h");  // upright, even when rotated
    layout.rotated = source["rotated"].flag();
    layout.scale = scale;

    const Field sourceSize = source["sourceSize"];
    const Field trim = source["spriteSourceSize"];
    const Field pivot = source["anchor"].orElse(source["pivot"]);
    layout.sourceSize = sourceSize.exists() ? sourceSize.pair("w", "h") : layout.size;
    if (trim.exists()) layout.trimOffset = trim.pair("x", "y");
    if (pivot.exists()) layout.pivot = pivot.pair("x", "y");

    frame.duration = source["duration"].numberOr(0) / 1000;
    if (frame.duration < 0) source["duration"].fail("must not be negative");
    return frame;
}

// `meta.size` is not read: it is often wrong, and the decoded image knows better.
void readPage(const Field& frames, const Field& meta, Atlas& atlas) {
    const Field image = meta["image"];
    atlas.pages.push_back({image.exists() ? image.text() : ""});
    const double scale = meta["scale"].numberOr(1);
    if (scale < 1e-6) meta["scale"].fail("must be above zero");
    if (!frames.exists()) frames.fail("is missing");

    for (size_t i = 0; i < frames.size() && !frames.failed(); ++i) {
        const Field source = frames[i];
        AtlasFrame frame = readFrame(source, scale);
        frame.name = frames.isArray() ? source["filename"].text() : source.key();
        addFrame(source, std::move(frame), atlas);
    }
}

// Aseprite's tags name frames by position, both ends included.
AtlasAnimation readTag(const Field& tag, size_t frameCount) {
    AtlasAnimation animation{tag["name"].text()};
    const glm::dvec2 range = tag.pair("from", "to");
    const bool whole = range.x == std::floor(range.x) && range.y == std::floor(range.y);
    if (!whole || range.x < 0 || range.x > range.y || range.y >= static_cast<double>(frameCount)) {
        tag.fail("names frames that the atlas does not have");
        return animation;
    }
    const std::string direction = tag["direction"].exists() ? tag["direction"].text() : "forward";
    const bool reverse = direction == "reverse" || direction == "pingpong_reverse";
    const bool pingPong = direction == "pingpong" || direction == "pingpong_reverse";
    if (!reverse && !pingPong && direction != "forward") {
        tag["direction"].fail("must be forward, reverse, pingpong or pingpong_reverse");
    }

    const glm::uvec2 ends(range);
    const uint32_t last = ends.y - ends.x;
    // The way back leaves out both ends, which a loop would otherwise show twice.
    const uint32_t length = pingPong ? std::max(2 * last, 1U) : last + 1;
    for (uint32_t step = 0; step < length; ++step) {
        const uint32_t offset = step <= last ? step : 2 * last - step;
        animation.steps.emplace_back(reverse ? ends.y - offset : ends.x + offset);
    }
    return animation;
}

void readAnimations(const Field& root, Atlas& atlas) {
    size_t steps = 0;
    const auto add = [&](AtlasAnimation animation) {
        steps += animation.steps.size();
        if (steps > kMaxAnimationSteps) {
            root.fail("has more than " + std::to_string(kMaxAnimationSteps) + " animation steps");
        }
        atlas.animations.push_back(std::move(animation));
    };

    const Field lists = root["animations"];
    for (size_t i = 0; lists.isObject() && i < lists.size() && !root.failed(); ++i) {
        const Field list = lists[i];
        AtlasAnimation animation{std::string(list.key())};
        for (size_t j = 0; j < list.size(); ++j) animation.steps.emplace_back(list[j].text());
        add(std::move(animation));
    }
    const Field tags = root["meta"]["frameTags"];
    for (size_t i = 0; i < tags.size() && !root.failed(); ++i) {
        add(readTag(tags[i], atlas.frames.size()));
    }
}

}  // namespace

void readJsonAtlas(const Field& root, Atlas& atlas) {
    if (root["frames"].exists()) {
        readPage(root["frames"], root["meta"], atlas);
    } else {
        const Field pages = root["textures"];
        for (size_t i = 0; i < pages.size() && !root.failed(); ++i) {
            readPage(pages[i]["frames"], pages[i], atlas);
        }
    }
    readAnimations(root, atlas);

    const Field related = root["meta"]["related_multi_packs"];
    for (size_t i = 0; i < related.size(); ++i) atlas.relatedFiles.push_back(related[i].text());
}

}  // namespace quadrille
