#include "support/random_art.h"

#include <glm/common.hpp>

namespace quadrille::test {
namespace {

constexpr int kLargest = 14;
constexpr int kPicturesPerSheet = 3;

// A gentle gradient, so that filtering is predictable, from a random colour, so that any bleeding
// from a neighbour shows.
void paint(Pixels& pixels, Random& random, bool aligned) {
    const glm::dvec3 base(random.real(0, 140), random.real(0, 140), random.real(0, 255));
    const double alpha = aligned || random.chance(0.6) ? 1 : random.real(0.2, 0.9);
    for (int y = 0; y < pixels.height; ++y) {
        for (int x = 0; x < pixels.width; ++x) {
            const glm::u8vec4 c = glm::dvec4(base + glm::dvec3(x * 8, y * 8, 0), 255) * alpha;
            pixels.at(x, y) = {c.r, c.g, c.b, c.a};
        }
    }
}

glm::dvec2 placeInSheet(const FrameLayout& layout, glm::dvec2 point) {
    if (!layout.rotated) return layout.origin + point;
    return {layout.origin.x + layout.size.y - point.y, layout.origin.y + point.x};
}

// A fan of 3 to 6 points, so that polygons differ in how many cells they take.
void cutToPolygon(Picture& picture, FrameLayout& layout, Random& random) {
    const glm::dvec2 s = layout.size;
    std::vector<glm::dvec2> points{{1, 0},         {s.x, 1}, {s.x, s.y - 1},
                                   {s.x - 1, s.y}, {0, s.y}, {0, 2}};
    points.resize(random.whole(3, 6));
    for (const glm::dvec2 point : points)
        layout.polygon.texels.emplace_back(placeInSheet(layout, point));
    for (uint16_t i = 1; i + 1U < points.size(); ++i) {
        picture.triangles.push_back({points[0], points[i], points[i + 1]});
        layout.polygon.indices.insert(layout.polygon.indices.end(),
                                      {0, i, static_cast<uint16_t>(i + 1)});
    }
}

Picture makePicture(Random& random, bool aligned) {
    Picture picture{Pixels(random.whole(4, kLargest), random.whole(4, kLargest))};
    picture.sourceSize = {picture.pixels.width, picture.pixels.height};
    if (random.chance(0.5)) {
        picture.trimOffset = {random.whole(0, 3), random.whole(0, 3)};
        picture.sourceSize += glm::dvec2(random.whole(3, 6), random.whole(3, 6));
    }
    picture.pivot = {random.whole(0, 1), random.whole(0, 1)};
    if (!aligned) {
        picture.pivot *= random.real(0, 1);
        picture.scale = random.oneOf({1.0, 1.0, 0.5, 2.0});
    }
    return picture;
}

}  // namespace

Sheet makeSheet(TestPage& page, Random& random, bool aligned) {
    Sheet sheet{page.addImage(Pixels(1, 1))};
    glm::dvec2 origin(random.whole(0, 1), random.whole(0, 1));
    for (int i = 0; i < kPicturesPerSheet; ++i) {
        const auto picture = std::make_shared<Picture>(makePicture(random, aligned));
        FrameLayout layout{
            .origin = origin,
            .size = {picture->pixels.width, picture->pixels.height},
            .rotated = random.chance(0.4),
            .sourceSize = picture->sourceSize,
            .trimOffset = picture->trimOffset,
            .pivot = picture->pivot,
            .scale = picture->scale,
        };
        if (random.chance(0.15)) cutToPolygon(*picture, layout, random);
        origin.x += layout.rotated ? layout.size.y : layout.size.x;
        sheet.art.push_back({page.frames.create(sheet.image, layout), picture});
    }
    repaint(page, random, sheet, aligned);
    return sheet;
}

NaiveTileSet makeTileSet(TestPage& page, Random& random, bool aligned, bool animates) {
    constexpr auto kSide = static_cast<int>(TileSettings::kCellSize);
    NaiveTileSet set;
    for (int sheet = 0; sheet < 2; ++sheet) {
        Pixels content(kPicturesPerSheet * kSide, 2 * kSide, kWhite);
        std::vector<Box> boxes;
        for (int i = 0; i < kPicturesPerSheet; ++i) {
            const int height = sheet == 1 && i == 0 ? kSide + 3 : kSide;
            Pixels pixels(kSide, height);
            paint(pixels, random, aligned);
            for (int y = 0; y < height; ++y) {
                for (int x = 0; x < kSide; ++x) content.at(i * kSide + x, y) = pixels.at(x, y);
            }
            set.pictures.push_back(std::make_shared<Picture>(Picture{pixels, {kSide, height}}));
            boxes.push_back({{i * kSide, 0}, {(i + 1) * kSide, height}});
        }
        const FrameId frame = page.addFrame(content);
        for (const Box& box : boxes) set.tiles.push_back({frame, box});
    }
    if (animates) {
        // One stays in its sheet, and the other changes its sheet and its size.
        set.tiles[2].steps = {3, 1};
        set.tiles[5].steps = {6, 2, 4};
    }
    return set;
}

void repaint(TestPage& page, Random& random, const Sheet& sheet, bool aligned) {
    Pixels content(kPicturesPerSheet * kLargest + sheet.spare, kLargest + 1, kWhite);
    for (const auto& [frame, picture] : sheet.art) {
        if (picture->destroyed) continue;
        paint(picture->pixels, random, aligned);
        for (int y = 0; y < picture->pixels.height; ++y) {
            for (int x = 0; x < picture->pixels.width; ++x) {
                const glm::ivec2 to = placeInSheet(page.frames[frame].layout, {x + 0.5, y + 0.5});
                content.at(to.x, to.y) = picture->pixels.at(x, y);
            }
        }
    }
    page.updateImage(sheet.image, std::move(content));
}

}  // namespace quadrille::test
