#include "forward/model_drawer.h"

#include "forward/draw_list.h"

namespace quadrille {
namespace {

// In entries. A draw so large is worth a shader of its own.
constexpr uint32_t kHeavyDraw = 4096;

// In texels to a pixel, a little under the figures at which shaders/area.glsl starts to average,
// and to read mipmaps.
constexpr double kAveragedFrom = 1.015;
constexpr double kMipmappedFrom = 3.9;

// What a shader is told of its images.
struct ImageFacts {
    ImageFacts(const gfx::Device& device, std::span<const gfx::ImageId> images) {
        slots.fill(-1);
        for (size_t i = 0; i < images.size(); ++i) {
            const gfx::Image& image = *device.images().find(images[i]);
            const auto bit = static_cast<float>(1U << i);
            sizes[i] = image.size;
            slots[i] = static_cast<float>(images[i].slot());
            if (image.filter == gfx::Filter::Nearest) nearestUnits += bit;
            if (device.hasMipmaps(images[i])) mipmappedUnits += bit;
        }
    }

    std::array<glm::vec2, gfx::kTextureUnits> sizes{};
    std::array<float, gfx::kTextureUnits> slots{};
    float nearestUnits = 0;
    float mipmappedUnits = 0;
};

Defines definesFor(const DrawItem& item, const View& view, const ImageFacts& images,
                   bool isReduced) {
    const DrawState& state = item.state;
    return {
        .units = std::min(std::bit_ceil<uint32_t>(state.imageCount), state.imageLimit()),
        .parts = state.hasParts,
        .fineColors = state.hasFineColors,
        .samples = state.imageCount > 0,
        .marks = state.marks,
        .meshes = state.hasRichMeshes,
        .clips = state.clipShapes,
        .glyphs = static_cast<uint32_t>(state.glyphs),
        .patchworks = static_cast<uint32_t>(state.patchworks),
        .tiles = state.isTiles && item.space.isFlat,
        .interlocks = state.interlocks,
        .nearest = images.nearestUnits != 0,
        .areas = isReduced                               ? 2U
                 : state.sampling == Sampling::Repeating ? 1U
                                                         : 0U,
        .mipmaps = images.mipmappedUnits != 0,
        .tilts = item.space.isFlat ? 0U
                 : state.hasTilts  ? 2U
                                   : 1U,
        .rounds = view.roundsPixels && item.space.isFlat && !item.model->fillsView(),
        .alphaTest = item.alphaThreshold > 0,
        .format = state.format,
    };
}

// From gl_FragCoord to an item's records.
Affine fromFragments(const DrawItem& item, const View& view) {
    const glm::dvec2 origin = view.toCanvas ? glm::dvec2(0, view.targetSize.y) : view.targetOrigin;
    const Affine toView = scaleAndMove({1, view.toCanvas ? -1 : 1}, origin);
    return concatenate(invert(toPixels(item, view)).value_or(Affine(0.0)), toView);
}

}  // namespace

Affine toPixels(const DrawItem& item, const View& view) {
    if (!item.model->fillsView()) return concatenate(view.worldToPixels, item.space.toWorld);
    const Box pixels = snapToPixels(view.viewport);
    return scaleAndMove(pixels.size(), pixels.low);
}

// Flat things lie at a depth of zero there, wherever they are.
glm::mat4 toClip(const DrawItem& item, const View& view) {
    if (item.space.isFlat) return toMatrix(concatenate(view.pixelsToClip(), toPixels(item, view)));
    return toMatrix(view.pixelsToClip(), 0) * view.lens->toTarget * item.space.toLens;
}

void ModelDrawer::beginFrame(DrawLog* log) {
    log_ = log;
    quadCount_ = 0;
    entries_.beginFrame();
}

// Asks for the mipmaps that an item needs, and says whether any of its pictures may be reduced.
bool ModelDrawer::prepareReduced(const DrawItem& item, const View& view) {
    const DrawState& state = item.state;
    if (state.imageCount == 0) return false;
    const double shrink = largestShrink(toPixels(item, view));
    const bool isMeasured = item.space.isFlat && state.sampling != Sampling::Unmeasured;
    bool isReduced = false;
    for (const gfx::ImageId image : state.images()) {
        const double inLayer = state.isTiles ? state.tileDensity * tables_.reductions.tileShrink
                                             : tables_.reductions.of(image);
        const double reduction = isMeasured ? inLayer * shrink : Box::kFar;
        isReduced |= reduction > kAveragedFrom;
        if (reduction > kMipmappedFrom) device_.requestMipmaps(image);
    }
    return isReduced;
}

void ModelDrawer::draw(const DrawItem& item, std::span<const EntryRange> ranges, const Pass& pass,
                       const View& view, gfx::DrawCall call) {
    const Model& model = *item.model;
    const DrawState& state = item.state;
    const auto* primitive = model.as<model::Primitive>();
    const bool isReduced = prepareReduced(item, view);
    const ImageFacts images(device_, state.images());
    Defines defines = definesFor(item, view, images, isReduced);
    uint32_t entryCount = 0;
    for (const EntryRange& range : ranges) entryCount += range.count;
    call.program =
        &programs_.getOrStandIn(pass, defines, state.effect->id, entryCount >= kHeavyDraw);

    const glm::mat4 matrix = toClip(item, view);
    const float downwards = view.toCanvas ? -1 : 1;
    const glm::vec4 settings(view.targetSize / 2.0, item.alphaThreshold,
                             primitive ? primitive->pointSize * view.resolution : downwards);
    const glm::mat3x2 fromPixels(state.hasClips() ? fromFragments(item, view) : Affine(0.0));
    const auto resolution = static_cast<float>(view.resolution);
    glm::vec2 addressing(0, tables_.valueRows);
    std::array<gfx::UniformValue, 12> uniforms{{
        {"qu_directory", {}},
        {"qu_matrix", floatsOf(matrix)},
        {"qu_imageSize", floatsOf(images.sizes).first(size_t{2} * state.imageCount)},
        {"qu_imageSlots", std::span(images.slots).first(size_t{defines.units + 3} / 4 * 4)},
        {"qu_settings", floatsOf(settings)},
        {"qu_color", floatsOf(model.pose.color)},
        {"qu_addressing", floatsOf(addressing)},
        {"qu_resolution", floatsOf(resolution)},
        {"qu_nearestUnits", {&images.nearestUnits, 1}},
        {"qu_mipmappedUnits", {&images.mipmappedUnits, 1}},
        {"qu_downwards", floatsOf(downwards)},
        {"qu_fromPixels", floatsOf(fromPixels)},
    }};
    call.images = state.images();
    call.tables = tables_.all();
    const Material* material = materials_.find(state.material);

    if (!model.as<model::Entries>()) {
        const InputAssembler& input =
            primitive ? primitive->input : model.as<model::OwnFormat>()->input;
        call.topology = input.topology;
        call.vertices = input.vertices;
        call.indices = input.indices;
        call.first = input.first;
        call.count = input.count;
        values_.fill(call, uniforms, material);
        device_.draw(call);
        if (log_) log_->noteModel(item, call.count);
        return;
    }
    if (state.patchworks != Patchworks::None && entries_.isLong(entryCount)) {
        addressing.x = -1 - static_cast<float>(entries_.asInstances(ranges, call));
        values_.fill(call, uniforms, material);
        device_.draw(call);
        if (log_) log_->noteModel(item, entryCount * kIndicesPerQuad);
        ranges = {};
    }
    entries_.start(ranges);
    for (bool isFirst = true; entries_.next(call); isFirst = false) {
        addressing.x = static_cast<float>(entries_.base());
        uniforms[0].floats = {&entries_.directory()[0].x, 3 * entries_.directory().size()};
        values_.fill(call, uniforms, material);
        device_.draw(call);
        if (log_ && isFirst) log_->noteModel(item, call.count);
        if (log_ && !isFirst) log_->noteOverflow(item, call.count, entries_.firstEntry());
    }
    quadCount_ += item.ranges.quads;
}

}  // namespace quadrille
