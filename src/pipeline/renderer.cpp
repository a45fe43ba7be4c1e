#include "pipeline/renderer.h"

#include <numeric>

#include "core/allocation_counter.h"

namespace quadrille {
namespace {

NodeId targetOf(const Camera& camera) {
    return {static_cast<uint32_t>(camera.target)};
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
      batching_(batching) {
    records_.roundsPixels = batching.roundsPixels;
    scene_.id = nodes_.block(scene.slot()).branch[scene.slot()];
    scene_.layer = &layers_.claim(scene_.id);
}

void Renderer::setOverlay(NodeId overlay) {
    overlay_.id = nodes_.block(overlay.slot()).branch[overlay.slot()];
    overlay_.layer = &layers_.claim(overlay_.id);
}

void Renderer::showInstead(NodeId root) {
    if (setAside_) std::tie(scene_, overlay_) = *std::exchange(setAside_, std::nullopt);
    if (!root) return;
    const BranchId id = nodes_.block(root.slot()).branch[root.slot()];
    layers_.sweep();
    Layer* layer = layers_.find(id) ? layers_.find(id) : &layers_.claim(id);
    setAside_.emplace(scene_, std::exchange(overlay_, {}));
    scene_.id = id;
    scene_.layer = layer;
}

void Renderer::renderTile() {
    isTile_ = true;
    renderFinal();
    isTile_ = false;
}

void Renderer::setScreen(const Screen& screen) {
    screen_ = screen;
    scene_.layer->surface.drawnAt = 0;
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
        for (SceneRoot* root : {&scene_, &overlay_}) {
            if (root->layer) root->layer = &layers_.claim(root->id);
        }
    }
    layers_.sweep();
    for (Camera& camera : cameras_) {
        const Backing backing = backingOf(camera);
        if (batching_.roundsPixels) camera.snap(backing.size, backing.resolution());
    }
    builder_.update({stores_, layers_, cameras_, screen_.size, overlay_.id});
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
    if (limit != UINT32_MAX) scene_.layer->surface.drawnAt = 0;
    return log;
}

void Renderer::prepare() {
    runFrame(Drawing::Rehearsal);
    forward_.programs().prepare(batching_.roundsPixels);
    picker_.prepare(scene_.layer->batcher.scene());
    for (const BranchId id : scene_.layer->contents.batches)
        picker_.prepare(layers_.find(id)->batcher.scene());
    picker_.prepareAreas();
    scene_.layer->surface.drawnAt = 0;
}

void Renderer::indexAhead() {
    constexpr uint32_t kPeriod = 8;
    if (framesToIndexing_-- > 0) return;
    framesToIndexing_ = kPeriod - 1;
    int32_t budget = 16384;  // entries, which take about a third of a millisecond
    picker_.prepareRested(scene_.layer->batcher.scene(), budget);
    for (const BranchId id : scene_.layer->contents.batches)
        picker_.prepareRested(layers_.find(id)->batcher.scene(), budget);
    picker_.prepareRestedAreas();
}

std::vector<Layer*> Renderer::lastLayers() const {
    std::vector<Layer*> layers = targets_;
    layers.push_back(scene_.layer);
    if (overlay_.layer) layers.push_back(overlay_.layer);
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
    jobs_.push_back({scene_.layer});
    scheduleJobs();

    for (Layer* target : targets_) drawTarget(*target);
    if (drawing == Drawing::IfChanged && !isStale(*scene_.layer) &&
        !(overlay_.layer && isStale(*overlay_.layer))) {
        endFrame();
        return false;
    }
    device_.useCanvas(screen_.pixels);
    device_.limitDraws(drawLimit);
    drawScreen();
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

// Building takes a step of a label's wait for a zoom to end, so it is not done for nothing.
bool Renderer::needsBuilding(const Layer& layer) const {
    const auto isBatchBehind = [this](BranchId id) { return isBehind(*layers_.find(id)); };
    return std::max(camerasChangedAt_, layers_.lastDrop()) > layer.surface.builtAt ||
           isBehind(layer) || std::ranges::any_of(layer.contents.batches, isBatchBehind);
}

void Renderer::update() {
    beginFrame(false);
    if (needsBuilding(*scene_.layer)) buildScene();
    if (overlay_.layer && needsBuilding(*overlay_.layer)) buildOverlay();
    isMidFrame_ = false;
}

Slot Renderer::pick(const Camera& camera, glm::dvec2 point, PickHost& host, NodeId root) {
    const BranchId id = root ? nodes_.block(root.slot()).branch[root.slot()] : scene_.id;
    // Another renderer has it.
    if (!layers_.find(id) && nodes_.branch(id).journal) return kNoSlot;
    Layer* layer = &builder_.acquire(id);
    const glm::dvec2 size = backingOf(camera).size;
    View view{.targetSize = size};
    if (id == scene_.id || id == overlay_.id) {
        (id == scene_.id ? scene_ : overlay_)
            .lookThrough(nodes_, camera, Backing::filling(size, size), view);
    } else {
        isMidFrame_ = true;
        if (needsBuilding(*layer)) buildTarget(*layer);
        isMidFrame_ = false;
        lookAtChildren(nodes_, id, Backing::filling(size, size), view);
    }
    return picker_.pick({layer->batcher.scene(), id, camera, view, point}, host);
}

bool Renderer::offerDrawn(const Camera& camera, glm::dvec2 point, PickFilter& filter) {
    View view{.targetSize = screen_.size};
    scene_.lookThrough(nodes_, camera, Backing::filling(screen_.size, screen_.size), view);
    return picker_.offerDrawn({scene_.layer->batcher.scene(), scene_.id, camera, view, point},
                              filter);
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
    if (!target) return &layer == scene_.layer;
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

Backing Renderer::backingOf(const Target& target) const {
    const gfx::Image* image = images_.find(target.image);
    return Backing::filling(image ? image->size : glm::uvec2(1), target.size);
}

Backing Renderer::backingOf(const Camera& camera) const {
    if (const NodeId node = targetOf(camera); nodes_.alive(node))
        return backingOf(nodes_.data<Target>(node.slot()));
    const Box picture = screen_.picture.value_or(Box{{0, 0}, screen_.pixels});
    return {screen_.size, scaleAndMove(picture.size() / screen_.size, picture.low)};
}

void Renderer::buildRoot(SceneRoot& root, std::span<const Camera> cameras) {
    if (root.layer->surface.builtAt > frameStart_) return;
    root.layer->surface.builtAt = layers_.now();
    root.place(nodes_, batching_.roundsPixels);
    Viewing viewing{
        .isOpaque = screen_.background.a == 1, .isFlat = !root.isTilted(), .isFinal = isFinal_};
    // What the scene erases is no longer opaque for the overlay.
    if (&root == &overlay_) viewing.isOpaque &= !builder_.mayErase(*scene_.layer);
    Focus closest{.scale = 0};
    sights_.clear();
    for (const Camera& camera : cameras) {
        if (const NodeId node = targetOf(camera); nodes_.alive(node)) {
            const Target& target = nodes_.data<Target>(node.slot());
            viewing.isOpaque = false;
            viewing.isFinal |= !target.autoUpdate && target.wantsUpdate;
        }
        viewing.isFlat &= camera.isFlat();
        const Backing backing = backingOf(camera);
        const double scale = camera.zoom * backing.resolution();
        if (scale > closest.scale) closest = {camera.centre(backing.size), scale};
        const Affine toTarget = concatenate(camera.toTarget(backing.size), root.transform());
        if (const auto toScene = invert(toTarget)) {
            const Box seen = camera.viewport(backing.size) & Box{{0, 0}, backing.size};
            sights_.push_back({seen.transformed(*toScene), scale * largestScale(root.transform()),
                               static_cast<uint32_t>(camera.mask),
                               glm::dmat2(toTarget) * backing.resolution(), backing.resolution()});
        }
    }
    viewing.focus = closest.within(root.transform());
    viewing.sights = sights_;
    builder_.build(*root.layer, viewing);
}

void Renderer::buildTarget(Layer& layer) {
    const Target& target = nodes_.data<Target>(nodes_.branch(layer.id).node);
    const double scale = backingOf(target).resolution();
    const Sight whole{{{0, 0}, target.size}, scale, UINT32_MAX, glm::dmat2(scale), scale};
    layer.surface.builtAt = layers_.now();
    builder_.build(layer, {.focus = {target.size / 2.0, whole.scale},
                           .sights = {&whole, 1},
                           .isFinal = isFinal_ || !target.autoUpdate});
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
            if (&layer != scene_.layer) targets_.push_back(&layer);
        } else if (layer.surface.visitedAt > frameStart_) {
            jobs_.pop_back();
        } else {
            layer.surface.visitedAt = layers_.now();
            expand(layer);
        }
    }
}

void Renderer::expand(Layer& layer) {
    const auto needAll = [this](const Surface& surface, bool needsSampled) {
        for (const Slot slot : surface.targets) need(slot);
        if (needsSampled) needSampled(surface, UINT32_MAX);
    };
    const bool isScreen = &layer == scene_.layer;
    isScreen ? buildScene() : buildTarget(layer);
    if (isScreen && overlay_.layer) {
        buildOverlay();
        needAll(overlay_.layer->surface, true);
    }
    needAll(layer.surface, !isScreen);
    if (const std::optional<uint32_t> mask = cameraMask(layer)) {
        buildScene();
        needSampled(scene_.layer->surface, *mask);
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
    if (camerasChangedAt_ > drawn.drawnAt && (&layer == scene_.layer || drawn.hadCameras))
        return true;
    if (&layer != scene_.layer && (stagesChangedAt_ > drawn.drawnAt || differs(drawn, UINT32_MAX)))
        return true;
    const std::optional<uint32_t> mask = cameraMask(layer);
    return drawn.drawnAt == 0 ||
           (mask && (!drawn.hadCameras || differs(scene_.layer->surface, *mask)));
}

void Renderer::drawTarget(Layer& layer) {
    Target& target = nodes_.data<Target>(nodes_.branch(layer.id).node);
    const gfx::Image& image = *images_.find(target.image);
    if ((setAside_ && layer.surface.hadCameras) || (isTile_ && !target.clears)) return;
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
        View view{
            .targetSize = image.size,
            .toCanvas = false,
            .stages = inUse(targetStages_),
            .reorders = batching_.reorder,
            .resamples = resamples() && !layer.surface.isFinal && target.clears,
            .roundsPixels = batching_.roundsPixels,
            .lights = layer.surface.lights,
        };
        lookAtChildren(nodes_, layer.id, backingOf(target), view);
        forward_.beginTarget(false);
        forward_.render(layer.batcher.scene(), view);
        drawCameras(layer, view);
        forward_.endSamples(image.size);
    }
    images_.markChanged(target.image, image.size);
    layer.surface.drawnImageRevision = images_.revision();
}

void Renderer::drawScreen() {
    if (log_) log_->beginTarget(kNoSlot);
    const Box whole{{0, 0}, screen_.pixels};
    const Box picture = snapToPixels(screen_.picture.value_or(whole)) & whole;
    if (picture != whole) device_.clearColor({});
    device_.clearColor(screen_.background, toScissor(picture));
    forward_.beginTarget(screen_.background.a == 1);
    View view{.targetSize = screen_.pixels,
              .reorders = batching_.reorder,
              .resamples = resamples() && !isFinal_,
              .roundsPixels = batching_.roundsPixels};
    drawCameras(*scene_.layer, view);
    if (!overlay_.layer) return;
    overlay_.lookThrough(nodes_, kOverlayCamera, backingOf(kOverlayCamera), view);
    view.lights = overlay_.layer->surface.lights;
    forward_.render(overlay_.layer->batcher.scene(), view);
    noteDrawn(*overlay_.layer);
}

// `view` says which target it is.
void Renderer::drawCameras(Layer& layer, View view) {
    view.lights = scene_.layer->surface.lights;
    layer.surface.hadCameras = false;
    for (const uint32_t index : cameraOrder_) {
        const Camera& camera = seenCameras_[index];
        if (!drawsTo(camera, layer)) continue;
        layer.surface.hadCameras = true;
        const auto background = static_cast<uint32_t>(camera.background);
        scene_.lookThrough(nodes_, camera, backingOf(camera), view);
        const std::array stages = camera.stageList();
        view.stages = inUse(stages);
        view.camera = static_cast<int32_t>(index);
        view.background = std::bit_cast<glm::vec4>(premultiply(unpackColor(background)));
        forward_.render(scene_.layer->batcher.scene(), view);
    }
    noteDrawn(layer);
}

void Renderer::noteDrawn(Layer& layer) {
    layer.surface.drawnAt = forward_.takeUnsettled() ? 0 : layers_.now();
    layer.surface.drawnImageRevision = images_.revision();
}

}  // namespace quadrille
