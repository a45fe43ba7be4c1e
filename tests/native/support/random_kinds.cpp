// The part of RandomWorld that edits clips, shapes, primitives, targets and cameras.
#include <catch2/catch_test_macros.hpp>

#include "support/random_world.h"

namespace quadrille::test {
namespace {

// The camera that draws into a target sees this bit, and sprites that show that target lack it.
constexpr uint32_t kSeenByTargetCamera = 2;

}  // namespace

NodeKind RandomWorld::anyKind() {
    using enum NodeKind;
    if (dressed_ && random_.chance(0.1)) return Assembled;
    if (deep_ && random_.chance(0.25)) return anyDeepKind();
    if (!rich_ || random_.chance(0.55)) return Plain;
    if (erases_ && random_.chance(0.04)) return Custom;
    return random_.oneOf({Clip, Clip, Clip, Clip, Batch, Batch, Batch, Shape, Shape, Fill,
                          Primitive, Label, Label, Particles, Particles, Map});
}

bool RandomWorld::isStencil(const Twin& twin) const {
    return std::ranges::any_of(
        twins_, [&](const auto& other) { return other->stencil == &twin || other->mask == &twin; });
}

void RandomWorld::addTargets() {
    for (int i = 0; i < 3; ++i) {
        Twin& twin = addTwin(page_.addNode(NodeKind::Target));
        twin.kind = NodeKind::Target;
        targets_.push_back(
            {&twin, {page_.sizeTarget(twin.id, {24, 20}), std::make_shared<Picture>()}});
    }
}

void RandomWorld::changeTarget() {
    const auto& [twin, art] = random_.among(targets_);
    if (random_.chance(0.5)) {
        page_.sizeTarget(twin->id, {random_.whole(8, 30), random_.whole(8, 30)}, art.frame);
        return;
    }
    // The first goes in the second, and the others in the scene. It makes no difference to either.
    Twin& parent = twin == targets_[0].twin ? *targets_[1].twin : *screens_[0].root;
    const bool attached = twin->parent != nullptr;
    REQUIRE((attached ? page_.nodes.detach(twin->id) : page_.nodes.attach(twin->id, parent.id)) ==
            Status::Ok);
    twin->parent = attached ? nullptr : &parent;
}

// Takes a target's picture from any sprite that would make a circle, or is in the wrong renderer.
void RandomWorld::keepTargetsApart() {
    for (const auto& twin : twins_) {
        const auto shows = [&](const TargetTwin& target) {
            return target.art.picture == twin->picture;
        };
        const auto shown = std::ranges::find_if(targets_, shows) - targets_.begin();
        if (shown == std::ssize(targets_)) continue;
        const Twin* root = &rootOf(*twin);

        if (root == screens_[0].root && shown == 2) {
            twin->properties.mask = 1;
        } else if (root != screens_[0].root && !(root == targets_[1].twin && shown == 0)) {
            dropPicture(*twin);
        }
        write(page_.nodes, twin->id, twin->properties);
    }
}

void RandomWorld::startKind(Twin& twin) {
    if (twin.kind == NodeKind::Particles) startParticles(twin);
    if (twin.kind == NodeKind::Map) addTileLayers(twin);
    if (twin.kind == NodeKind::Billboard) page_.startBillboard(twin.id);
}

void RandomWorld::changeKindData(Twin& twin) {
    Random& r = random_;
    twin.color = aligned_ ? r.oneOf({0xFF00FF00, 0xFFFF00FF})
                          : r.oneOf({0xFF000000, 0x70000000U}) | r.whole(0, 0xFFFFFF);
    const glm::dvec2 size{length(8, 20), length(8, 20)};
    if (twin.kind == NodeKind::Clip) {
        changeClip(twin);
    } else if (twin.kind == NodeKind::Assembled) {
        twin.outline = rectangle(size);
        startAssembler(twin);
    } else if (twin.kind == NodeKind::Label) {
        twin.outline = rectangle(size);
        page_.setText(twin.id, size, r.whole(1, 3) * r.oneOf({1, 1, 5}), twin.color);
    } else if (twin.kind == NodeKind::Custom) {
        twin.outline = rectangle(glm::dvec2(kCustomSize));
        twin.color = 0xFFFF0000;
    } else if (twin.kind == NodeKind::Fill) {
        twin.outline = rectangle({1, 1});
        twin.properties.size = r.chance(0.1) ? glm::dvec2(kUnset) : size;
        page_.setShape(twin.id, twin.outline, twin.color);
    } else if (twin.kind == NodeKind::Shape) {
        twin.outline = rectangle(size);
        if (r.chance(0.5)) twin.outline.emplace_back(-size.y / 2, size.y / 2);
        page_.setShape(twin.id, twin.outline, twin.color, static_cast<ShapeWay>(r.whole(0, 3)));
    } else if (twin.kind == NodeKind::Primitive) {
        twin.outline = rectangle(size);
        page_.setPrimitive(twin.id, twin.outline, twin.color, r.chance(0.5));
    } else if (twin.kind == NodeKind::Particles) {
        changeParticles(twin);
    } else if (twin.tiles) {
        changeTiles(*twin.tiles);
    } else if (twin.kind == NodeKind::Mesh) {
        changeMesh(twin);
    } else if (twin.kind == NodeKind::Light) {
        changeLight(twin);
    }
}

void RandomWorld::changeClip(Twin& twin) {
    Random& r = random_;
    Twin* stencil = nullptr;
    if (r.chance(0.3)) {
        // A loose node, often one that is already a stencil; or else a new one.
        for (int tries = 0; tries < 30 && !stencil; ++tries) {
            Twin& other = anyNode();
            const NaiveNode* top = &twin;
            while (top->parent) top = top->parent;
            if (!other.parent && !isRoot(other) && &other != top && !isMask(other))
                stencil = &other;
        }
        if (!stencil) {
            stencil = &addTwin(page_.nodes.create());
            stencil->picture = sheets_[0].art[0].picture;
            stencil->properties = {.position = {-4, -4}, .frame = sheets_[0].art[0].frame};
            write(page_.nodes, stencil->id, stencil->properties);
        }
    }
    const glm::dvec2 corner{length(-14, 0), length(-14, 0)};
    twin.stencil = stencil;
    twin.clip = {
        .radius = r.oneOf({0.0, 0.0, 6.0, 99.0}),
        .stencil = stencil ? stencil->id : NodeId{},
        .alphaThreshold = r.oneOf({0.0F, 0.5F, 0.8F}),
        .inverted = r.chance(0.3),
    };
    if (!stencil && r.chance(0.95))
        twin.clip.rect = {corner, corner + glm::dvec2{length(6, 30), length(6, 30)}};
    page_.setClip(twin.id, twin.clip);
}

void RandomWorld::changeCameras() {
    Random& r = random_;
    const size_t screen = r.chance(0.8) ? 0 : 1;
    std::vector<Camera>& cameras = screens_[screen].scene->renderer().cameras();
    if (r.chance(0.15)) {
        // A look far away and back again leaves every layer's cells with a new origin.
        cameras[0].position += 1e6;
        keepToRules();
        screens_[screen].scene->render();
        cameras[0].position -= 1e6;
        return;
    }
    cameras.resize(std::clamp(static_cast<int>(cameras.size()) + r.whole(-1, 1), 1, 3));
    Camera& camera = r.among(cameras);
    camera = {.position = {length(-12, 12), length(-12, 12)}, .depth = r.oneOf({0.0, 1.0, -1.0})};
    if (!aligned_ && r.chance(0.6)) {
        camera.zoom = r.real(0.6, 1.6);
        camera.rotation = r.oneOf({0.0, r.real(-3, 3)});
    }
    if (deep_) camera.fov = r.real(0.3, 0.9);
    if (&camera == cameras.data()) return;
    camera.viewportPosition = {r.whole(-5, 30), r.whole(-5, 30)};
    camera.viewportSize = {r.whole(10, 40), r.whole(10, 40)};
    camera.background = r.oneOf({0U, 0xFF102030, aligned_ ? 0 : 0x80FF8000});
    camera.mask = r.oneOf({1, 2, 3});
    if (screen == 0 && r.chance(0.5)) {
        camera.target = targets_[2].twin->id.bits;
        camera.mask = kSeenByTargetCamera;
        camera.viewportPosition /= 5.0;
        camera.viewportPosition = glm::round(camera.viewportPosition);
    }
}

void RandomWorld::drawCameras(NaiveImage& image, const Screen& screen, NodeId target) {
    std::vector<Camera> cameras = screen.scene->renderer().cameras();
    std::ranges::stable_sort(cameras, {}, &Camera::depth);
    for (const Camera& camera : cameras) {
        if (camera.target == target.bits) image.drawScene(*screen.root, camera);
    }
}

}  // namespace quadrille::test
