#include "pipeline/renderer.h"

#include <numeric>

#include "core/allocation_counter.h"
#include "scene/hit_test.h"
#include "scene/node_space.h"

namespace quadrille {
namespace {

NodeId targetOf(const Camera& camera) {
    return {static_cast<uint32_t>(camera.target)};
}

// `size` is the target's in world units, and `scene` takes its records to the lens's space.
void aim(View& view, const Lens& lens, glm::dvec2 size, const glm::mat4& scene) {
    view.lens = lens;
    view.lens.toTarget = toMatrix(scaleAndMove(view.targetSize / size, {0, 0})) * lens.toTarget;
    view.sceneToLens = scene;
}

std::span<const Stage> inUse(const std::array<Stage, kMaxStages>& stages) {
    return {stages.begin(), std::ranges::find(stages, Stage::None)};
}

}  // namespace

Renderer::Renderer(const Stores& stores, NodeId scene, Batching batching)
    : stores_(stores),
      nodes_(stores.nodes),
      images_(stores.frames.images()),
      device_(images_),
      records_(device_, nodes_),
      layers_(stores, batching.spritesPerChunk),
      builder_(stores, layers_, records_, device_, batching),
      forward_(device_, stores.materials, records_.tables, batching.quadsPerDraw),
      picker_(stores, records_, layers_),
      sceneId_(nodes_.block(scene.slot()).branch[scene.slot()]),
      scene_(&layers_.claim(sceneId_)),
      batching_(batching) {}

void Renderer::setScreen(const Screen& screen) {
    screen_ = screen;
    scene_->surface.drawnAt = 0;
}

std::span<const AnimationEvent> Renderer::advance(double seconds) {
    events_.clear();
    for (Assembler* kind : nodes_.kinds()) kind->advance({stores_, layers_, seconds, events_});
    return events_;
}

void Renderer::contextLost() {
    device_.releaseAll();
    forward_.contextLost();
    for (const auto& layer : layers_.all()) layer->journal.markAll(chunk_change::kRepack);
}

bool Renderer::holds(NodeId target) const {
    const BranchId id = nodes_.block(target.slot()).branch[target.slot()];
    const Layer* layer = layers_.find(id);
    return layer && layers_.holds(*layer);
}

void Renderer::beginFrame(bool isFinal) {
    isFinal_ = isFinal;
    device_.beginFrame();
    forward_.beginFrame(log_);
    records_.tables.work = {};
    if (std::exchange(isMidFrame_, true)) {
        jobs_.clear();
        layers_.startAgain();
        scene_ = &layers_.claim(sceneId_);
    }
    layers_.sweep();
    builder_.update(cameras_, screen_.size);
    targets_.clear();
    frameStart_ = layers_.now();

    // As bytes, so that NaN equals NaN.
    if (std::ranges::equal(std::as_bytes(std::span(cameras_)),
                           std::as_bytes(std::span(seenCameras_))))
        return;
    seenCameras_ = cameras_;
    camerasChangedAt_ = layers_.now();
    const std::array stages = (cameras_.empty() ? Camera{} : cameras_[0]).stageList();
    if (std::exchange(targetStages_, stages) != stages) stagesChangedAt_ = layers_.now();
    cameraOrder_.resize(cameras_.size());
    std::iota(cameraOrder_.begin(), cameraOrder_.end(), 0);
    sorter_.sort(cameraOrder_, [this](uint32_t index) { return cameras_[index].depth; });
}

void Renderer::endFrame() {
    isMidFrame_ = false;
    device_.submit();
}

DrawLog Renderer::capture(uint32_t limit) {
    DrawLog log(device_);
    log_ = &log;
    runFrame(Drawing::Final, limit);
    log_ = nullptr;
    // The next frame must not take a part of a picture for the whole.
    if (limit != UINT32_MAX) scene_->surface.drawnAt = 0;
    return log;
}

void Renderer::prepare() {
    runFrame(Drawing::Rehearsal);
    forward_.programs().prepare();
    picker_.prepare(scene_->batcher.scene());
    for (const BranchId id : scene_->contents.batches)
        picker_.prepare(layers_.find(id)->batcher.scene());
    picker_.prepareAreas();
    scene_->surface.drawnAt = 0;
}

std::vector<Layer*> Renderer::lastLayers() const {
    std::vector<Layer*> layers = targets_;
    layers.push_back(scene_);
    return layers;
}

Slot Renderer::subjectOf(const LoggedDraw& draw) const {
    return draw.firstEntry ? records_.ownerOf(records_.tables.recordOf(*draw.firstEntry))
                           : draw.subject;
}

bool Renderer::runFrame(Drawing drawing, uint32_t drawLimit) {
    const uint32_t allocationsBefore = allocationCount();
    beginFrame(drawing >= Drawing::Final);
    if (drawing == Drawing::Rehearsal) device_.rehearse();
    for (const Camera& camera : cameras_) {
        if (nodes_.alive(targetOf(camera))) need(targetOf(camera).slot());
    }
    jobs_.push_back({scene_});
    scheduleJobs();

    for (Layer* target : targets_) drawTarget(*target);
    if (drawing == Drawing::IfChanged && !isStale(*scene_)) {
        endFrame();
        return false;
    }
    device_.useCanvas(screen_.pixels);
    device_.limitDraws(drawLimit);
    if (log_) log_->beginTarget(kNoSlot);
    device_.clearColor(screen_.background);
    forward_.beginTarget(screen_.background.a == 1);
    drawCameras(*scene_,
                {.targetSize = screen_.pixels, .resamples = batching_.resample && !isFinal_},
                screen_.size);
    endFrame();
    forward_.endFrame();

    const gfx::DeviceCounts& counts = device_.counts();
    stats_ = {
        .drawCalls = counts.drawCalls,
        .quads = forward_.quadCount(),
        .indices = counts.indices,
        .uploadCalls = counts.uploadCalls,
        .uploadedBytes = counts.uploadedBytes,
        .allocations = allocationCount() - allocationsBefore,
        .work = records_.tables.work,
    };
    return true;
}

// A layer's contents hold only while its journal has no changes.
bool Renderer::isBehind(const Layer& layer) const {
    return layer.journal.hasChanged ||
           std::ranges::any_of(layer.contents.sources, [&](ShownNode node) {
               return nodes_.sourceOf(node.slot).isStale();
           });
}

void Renderer::update() {
    beginFrame(false);
    // Building takes a step of a label's wait for a zoom to end, so it is not done for nothing.
    const auto isBatchBehind = [this](BranchId id) { return isBehind(*layers_.find(id)); };
    if (std::max(camerasChangedAt_, layers_.lastDrop()) > scene_->surface.builtAt ||
        isBehind(*scene_) || std::ranges::any_of(scene_->contents.batches, isBatchBehind)) {
        buildScene();
    }
    isMidFrame_ = false;
}

Slot Renderer::pick(const Camera& camera, glm::dvec2 point, PickHost& host) {
    View view{.targetSize = screen_.size};
    lookThrough(camera, screen_.size, view);
    return picker_.pick({scene_->batcher.scene(), sceneId_, camera, view, point}, host);
}

bool Renderer::offerDrawn(const Camera& camera, glm::dvec2 point, PickFilter& filter) {
    View view{.targetSize = screen_.size};
    lookThrough(camera, screen_.size, view);
    return picker_.offerDrawn({scene_->batcher.scene(), sceneId_, camera, view, point}, filter);
}

void Renderer::renderTarget(NodeId target) {
    beginFrame(true);
    need(target.slot());
    scheduleJobs();
    for (Layer* layer : targets_) drawTarget(*layer);
    endFrame();
}

bool Renderer::drawsTo(const Camera& camera, const Layer& layer) const {
    const NodeId target = targetOf(camera);
    if (!target) return &layer == scene_;
    return nodes_.alive(target) && target.slot() == nodes_.branch(layer.id).node;
}

// Of all the cameras that draw the scene to the screen, or to this target.
std::optional<uint32_t> Renderer::cameraMask(const Layer& layer) const {
    std::optional<uint32_t> mask;
    for (const Camera& camera : cameras_) {
        if (drawsTo(camera, layer)) mask = mask.value_or(0) | static_cast<uint32_t>(camera.mask);
    }
    return mask;
}

void Renderer::buildScene() {
    if (scene_->surface.builtAt > frameStart_) return;
    scene_->surface.builtAt = layers_.now();

    const Slot root = nodes_.branch(scene_->id).node;
    sceneTransform_ = localTransform(nodes_.block(root), root);
    sceneMatrix_ = localMatrix(nodes_.block(root), root);
    isSceneTilted_ = isTilted(nodes_.block(root), root);
    bool isFlat = !isSceneTilted_;
    bool isFinal = isFinal_;
    Focus closest{.scale = 0};
    bool isOpaque = screen_.background.a == 1;
    sights_.clear();
    for (const Camera& camera : cameras_) {
        glm::dvec2 size = screen_.size;
        double pixels = screen_.pixels.x;
        if (const NodeId node = targetOf(camera); nodes_.alive(node)) {
            const Target& target = nodes_.data<Target>(node.slot());
            const gfx::Image* image = images_.find(target.image);
            size = target.size;
            pixels = image ? image->size.x : 0;
            isOpaque = false;
            isFinal |= !target.autoUpdate && target.wantsUpdate;
        }
        isFlat &= camera.isFlat();
        const double scale = camera.zoom * pixels / size.x;
        if (scale > closest.scale) closest = {camera.centre(size), scale};
        const Affine toTarget = concatenate(camera.toTarget(size), sceneTransform_);
        if (const auto toScene = invert(toTarget)) {
            const Box seen = camera.viewport(size) & Box{{0, 0}, size};
            sights_.push_back({seen.transformed(*toScene), scale * largestScale(sceneTransform_),
                               static_cast<uint32_t>(camera.mask),
                               glm::dmat2(toTarget) * (pixels / size.x), pixels / size.x});
        }
    }
    builder_.build(*scene_, {closest.within(sceneTransform_), sights_, isOpaque, isFlat, isFinal});
}

// Puts a target on the stack of jobs, unless it cannot be drawn here.
void Renderer::need(Slot slot) {
    const BranchId id = nodes_.block(slot).branch[slot];
    const gfx::ImageId imageId = nodes_.data<Target>(slot).image;
    const gfx::Image* image = images_.find(imageId);
    if (!image) return;
    if (!layers_.find(id) && nodes_.branch(id).journal) {
        device_.reportOnce({Status::WrongRenderer, imageId.bits});
    } else if (std::max(image->size.x, image->size.y) > device_.maxTextureSize()) {
        device_.reportOnce({Status::ImageTooLarge, imageId.bits});
    } else {
        jobs_.push_back({&builder_.acquire(id)});
    }
}

void Renderer::needSampled(const Surface& surface, uint32_t mask) {
    for (const auto [image, imageMask] : surface.sampled) {
        const NodeId target{images_.find(image)->drawnBy};
        if ((imageMask & mask) && nodes_.alive(target)) need(target.slot());
    }
}

// Depth first, so that a target comes after those that it samples. In a circle of them, the one
// that closes it shows what it held before.
void Renderer::scheduleJobs() {
    while (!jobs_.empty()) {
        Layer& layer = *jobs_.back().layer;
        if (std::exchange(jobs_.back().expanded, true)) {
            jobs_.pop_back();
            if (&layer != scene_) targets_.push_back(&layer);
        } else if (layer.surface.visitedAt > frameStart_) {
            jobs_.pop_back();
        } else {
            layer.surface.visitedAt = layers_.now();
            expand(layer);
        }
    }
}

void Renderer::expand(Layer& layer) {
    if (&layer == scene_) {
        buildScene();
    } else {
        const Target& target = nodes_.data<Target>(nodes_.branch(layer.id).node);
        const double scale = images_.find(target.image)->size.x / target.size.x;
        const Sight whole{{{0, 0}, target.size}, scale, UINT32_MAX, glm::dmat2(scale), scale};
        builder_.build(layer, {.focus = {target.size / 2.0, whole.scale},
                               .sights = {&whole, 1},
                               .isFinal = isFinal_ || !target.autoUpdate});
    }
    for (const Slot slot : layer.surface.targets) need(slot);
    if (&layer != scene_) needSampled(layer.surface, UINT32_MAX);
    if (const std::optional<uint32_t> mask = cameraMask(layer)) {
        buildScene();
        needSampled(scene_->surface, *mask);
    }
}

bool Renderer::isStale(const Layer& layer) const {
    const Surface& drawn = layer.surface;
    const auto differs = [&](const Surface& source, uint32_t mask) {
        const auto isNewer = [&](const Surface::Sampled& sampled) {
            return (sampled.mask & mask) &&
                   images_.find(sampled.image)->revision > drawn.drawnImageRevision;
        };
        return source.changedAt > drawn.drawnAt || source.hasCustomDraws ||
               std::ranges::any_of(source.sampled, isNewer);
    };
    if (camerasChangedAt_ > drawn.drawnAt && (&layer == scene_ || drawn.hadCameras)) return true;
    if (&layer != scene_ && (stagesChangedAt_ > drawn.drawnAt || differs(drawn, UINT32_MAX)))
        return true;
    const std::optional<uint32_t> mask = cameraMask(layer);
    return drawn.drawnAt == 0 || (mask && (!drawn.hadCameras || differs(scene_->surface, *mask)));
}

void Renderer::drawTarget(Layer& layer) {
    Target& target = nodes_.data<Target>(nodes_.branch(layer.id).node);
    const gfx::Image& image = *images_.find(target.image);
    const bool erases = std::exchange(target.wantsErase, false);
    const bool resized = image.revision > layer.surface.drawnImageRevision;
    const bool isDue = !target.clears || erases || resized || isStale(layer);
    const bool draws = std::exchange(target.wantsUpdate, false) || (target.autoUpdate && isDue);
    if (!draws && !erases && !resized) return;

    device_.useTarget(target.image);
    if (log_) log_->beginTarget(nodes_.branch(layer.id).node);
    const bool clears = erases || (draws && target.clears);
    if (draws) forward_.beginSamples(image.size, !clears);
    if (clears) device_.clearColor({});
    if (draws) {
        const glm::dvec2 pixels = image.size;
        View view{
            .sceneToWorld = recordsToLayer(nodes_, layer.id),
            .worldToPixels = scaleAndMove(pixels / target.size, {0, 0}),
            .viewport = {{0, 0}, pixels},
            .targetSize = pixels,
            .toCanvas = false,
            .resolution = pixels.x / target.size.x,
            .stages = inUse(targetStages_),
            .reorders = batching_.reorder,
            .resamples = batching_.resample && !layer.surface.isFinal && target.clears,
            .lights = layer.surface.lights,
        };
        const Lens lens = Camera{}.lens(target.size);
        aim(view, lens, target.size,
            toMatrix(concatenate(translation(-lens.anchor), view.sceneToWorld)));
        forward_.beginTarget(false);
        forward_.render(layer.batcher.scene(), view);
        drawCameras(layer, view, target.size);
        forward_.endSamples(image.size);
    }
    images_.markChanged(target.image, image.size);
    layer.surface.drawnImageRevision = images_.revision();
}

// `view` says which target it is. `size` is that target's, in world units.
void Renderer::lookThrough(const Camera& camera, glm::dvec2 size, View& view) const {
    const Affine toPixels = scaleAndMove(view.targetSize / size, {0, 0});
    view.sceneToWorld = concatenate(sceneTransform_, recordsToLayer(nodes_, scene_->id));
    view.resolution = toPixels[0].x;
    view.worldToPixels = concatenate(toPixels, camera.toTarget(size));
    view.viewport = camera.viewport(size).transformed(toPixels);
    const Lens lens = camera.lens(size);
    const Affine anchored = translation(-lens.anchor);
    // In doubles where it can be, as the view may be far from the world's origin.
    aim(view, lens, size,
        isSceneTilted_
            ? toMatrix(anchored) * sceneMatrix_ * toMatrix(recordsToLayer(nodes_, scene_->id))
            : toMatrix(concatenate(anchored, view.sceneToWorld), sceneMatrix_[2][2]));
    view.isFlat = camera.isFlat() && !isSceneTilted_;
    view.mask = static_cast<uint32_t>(camera.mask);
}

void Renderer::drawCameras(Layer& layer, View view, glm::dvec2 size) {
    view.reorders = batching_.reorder;
    view.lights = scene_->surface.lights;
    layer.surface.hadCameras = false;
    for (const uint32_t index : cameraOrder_) {
        const Camera& camera = seenCameras_[index];
        if (!drawsTo(camera, layer)) continue;
        layer.surface.hadCameras = true;
        const auto background = static_cast<uint32_t>(camera.background);
        lookThrough(camera, size, view);
        const std::array stages = camera.stageList();
        view.stages = inUse(stages);
        view.camera = static_cast<int32_t>(index);
        view.background = std::bit_cast<glm::vec4>(premultiply(unpackColor(background)));
        forward_.render(scene_->batcher.scene(), view);
    }
    layer.surface.drawnAt = forward_.takeUnsettled() ? 0 : layers_.now();
    layer.surface.drawnImageRevision = images_.revision();
}

}  // namespace quadrille
