// Images and their frames. JavaScript checks its arguments and passes only handles that are alive.
#include <emscripten/bind.h>

#include "page.h"

namespace quadrille {
namespace {

uint32_t createImage(uint32_t width, uint32_t height, uint32_t filter, uint32_t wrap, bool mipmaps,
                     bool packs, uint32_t drawnBy) {
    const gfx::Image image{
        .size = {width, height},
        .filter = static_cast<gfx::Filter>(filter),
        .wrap = static_cast<gfx::Wrap>(wrap),
        .mipmaps = mipmaps,
        .drawnBy = drawnBy,
    };
    return page().frames.createImage(image, packs).bits;
}

uint32_t createWholeFrame(uint32_t image) {
    return page()
        .frames.create({image}, FrameLayout::whole(page().images.find({image})->size))
        .bits;
}

// As web/host/loading/assemble-atlas.ts writes it, before the polygon's texels and indices.
struct AtlasFrame {
    glm::dvec2 origin, size, sourceSize, trimOffset, pivot;
    glm::dvec4 borders;
    glm::dvec2 cropOrigin, cropSize;  // of a slice
    double rotated, scale;
};

// Returns zero if it does not fit in the image.
uint32_t createAtlasFrame(uint32_t image, uint32_t texelCount, uint32_t indexCount) {
    const auto& given = *reinterpret_cast<const AtlasFrame*>(page().scratch.data());
    FrameLayout layout{given.origin,     given.size, given.rotated != 0, given.sourceSize,
                       given.trimOffset, {},         given.scale};
    if (!layout.fitsIn(page().images.find({image})->size)) return 0;
    const auto* texels = reinterpret_cast<const glm::dvec2*>(&given + 1);
    const auto* indices = reinterpret_cast<const double*>(texels + texelCount);
    layout.polygon = {{texels, texels + texelCount}, {indices, indices + indexCount}};
    if (given.cropSize.x > 0) {
        layout = layout.crop(given.cropOrigin / given.scale, given.cropSize / given.scale);
    }
    layout.pivot = given.pivot;
    layout.borders = given.borders;
    return page().frames.create({image}, std::move(layout)).bits;
}

uint32_t cropFrame(uint32_t id, double x, double y, double width, double height) {
    const SpriteFrame& frame = page().frames[FrameId{id}];
    return page().frames.create(frame.source, frame.layout.crop({x, y}, {width, height})).bits;
}

void updateImage(uint32_t image, uint32_t wholeFrame, uint32_t width, uint32_t height) {
    const glm::uvec2 size(width, height);
    const bool resized = page().images.find({image})->size != size;
    page().frames.updateImage({image}, size);
    if (resized) page().frames.setLayout({wholeFrame}, FrameLayout::whole(size));
}

// Returns the sheet of the dynamic atlas that had it, or zero. That goes with its last image.
uint32_t destroyImage(uint32_t image) {
    const gfx::Image* found = page().images.find({image});
    const gfx::ImageId sheet = found ? found->sheet : gfx::ImageId{};
    page().frames.destroyImage({image});
    return sheet.bits;
}

void describeFrame(uint32_t id) {
    const FrameLayout& layout = page().frames[FrameId{id}].layout;
    page().results = {layout.worldSize().x, layout.worldSize().y, layout.pivot.x, layout.pivot.y};
}

void describeBorders(uint32_t id) {
    const FrameLayout& layout = page().frames[FrameId{id}].layout;
    const glm::dvec4 borders = layout.borders / layout.scale;
    page().results = {borders.x, borders.y, borders.z, borders.w};
}

}  // namespace

EMSCRIPTEN_BINDINGS(textures) {
    using namespace emscripten;
    enum_<gfx::Filter>("TextureFilter")
        .value("linear", gfx::Filter::Linear)
        .value("nearest", gfx::Filter::Nearest);
    enum_<gfx::Wrap>("TextureWrap")
        .value("clamp", gfx::Wrap::Clamp)
        .value("repeat", gfx::Wrap::Repeat)
        .value("mirror", gfx::Wrap::Mirror);
    constant("MAX_IMAGE_SIZE", gfx::kMaxImageSize);
    constant("MAX_POLYGON_VERTICES", kMaxPolygonVertices);

    function("createImage", &createImage);
    function("updateImage", &updateImage);
    function("destroyImage", &destroyImage);
    function("createWholeFrame", &createWholeFrame);
    function(
        "isPolygon", +[](uint32_t id) { return page().frames[FrameId{id}].layout.isPolygon(); });
    function("createAtlasFrame", &createAtlasFrame);
    function("cropFrame", &cropFrame);
    function("describeFrame", &describeFrame);
    function("describeBorders", &describeBorders);
    function("destroyFrame", +[](uint32_t frame) { page().frames.destroy({frame}); });
}

}  // namespace quadrille
