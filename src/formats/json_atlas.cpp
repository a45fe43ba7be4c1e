// TexturePacker's JSON (hash, array and Phaser's nested form) and Aseprite's, which extends it.
#include <algorithm>
#include <cmath>
#include <utility>

#include "formats/atlas_readers.h"

namespace quadrille {
namespace {

// From the rectangle that stretches, in a source of this size.
glm::dvec4 bordersAround(const Field& centre, glm::dvec2 size) {
    const glm::dvec2 start = centre.pair("x", "y");
    return glm::max(glm::dvec4(start, size - start - centre.pair("w", "h")), 0.0);
}

// TexturePacker writes the first for PixiJS, and the second for Phaser.
glm::dvec4 readBorders(const Field& source, glm::dvec2 size) {
    const Field sides = source["borders"];
    const Field centre = source["scale9Borders"];
    if (!sides.exists()) return centre.exists() ? bordersAround(centre, size) : glm::dvec4(0);
    const glm::dvec4 borders(sides.pair("left", "top"), sides.pair("right", "bottom"));
    if (borders != glm::max(borders, 0.0)) sides.fail("must not be negative");
    return borders;
}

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
    layout.borders = readBorders(source, layout.sourceSize);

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

// An Aseprite slice is a named rectangle of the frame that its first key names. From each key on,
// one that covers a whole frame also gives that frame its borders.
void readSlice(const Field& slice, Atlas& atlas) {
    const Field keys = slice["keys"];
    for (size_t k = 0; k < keys.size() && !slice.failed(); ++k) {
        const Field key = keys[k];
        const auto count = static_cast<double>(atlas.frames.size());
        const double first = key["frame"].numberOr(0);
        const glm::dvec2 position = key["bounds"].pair("x", "y");
        const glm::dvec2 size = key["bounds"].pair("w", "h");
        // A slice is hidden by an empty key, and may lie in a frame that was not exported.
        if (first < 0 || first >= count || size.x <= 0 || size.y <= 0) continue;
        const Field centre = key["center"];
        const glm::dvec4 borders = centre.exists() ? bordersAround(centre, size) : glm::dvec4(0);

        const auto index = static_cast<size_t>(first);
        if (k == 0) {
            AtlasFrame part{slice["name"].text(), {}, atlas.frames[index].page};
            const FrameLayout& whole = atlas.frames[index].layout;
            part.layout = whole.crop(position / whole.scale, size / whole.scale);
            part.layout.borders = borders;
            if (key["pivot"].exists()) part.layout.pivot = key["pivot"].pair("x", "y") / size;
            atlas.slices.push_back(std::move(part));
        }
        const double end = k + 1 < keys.size() ? keys[k + 1]["frame"].numberOr(0) : count;
        if (end < first) keys.fail("must be in the order of their frames");
        if (!centre.exists() || position != glm::dvec2(0)) continue;
        for (size_t i = index; static_cast<double>(i) < std::min(end, count); ++i) {
            FrameLayout& layout = atlas.frames[i].layout;
            if (size == layout.sourceSize) layout.borders = borders;
        }
    }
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
    const Field slices = root["meta"]["slices"];
    if (slices.size() > kMaxAtlasSlices)
        slices.fail("has more than " + std::to_string(kMaxAtlasSlices) + " slices");
    for (size_t i = 0; i < slices.size() && !root.failed(); ++i) readSlice(slices[i], atlas);

    const Field related = root["meta"]["related_multi_packs"];
    for (size_t i = 0; i < related.size(); ++i) atlas.relatedFiles.push_back(related[i].text());
}

}  // namespace quadrille
