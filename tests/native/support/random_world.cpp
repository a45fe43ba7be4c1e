#include "support/random_world.h"

#include <catch2/catch_test_macros.hpp>
#include <numbers>

namespace quadrille::test {
namespace {

constexpr int kProperties = 16;
constexpr int kPosition = 0;
constexpr int kPicture = 5;
constexpr size_t kMostNodes = 150;
// Enough that the later ones go through an index.
constexpr int kPicksPerRound = 32;

}  // namespace

RandomWorld::RandomWorld(uint32_t seed, bool aligned, bool rich, bool dressed)
    : random_(seed),
      aligned_(aligned),
      rich_(rich),
      dressed_(dressed),
      deep_(rich && !aligned && seed % 3 != 0) {
    // Even seeds have every optimisation. Odd ones go through the ways of leaving some out.
    const uint32_t off = seed % 2 == 0 ? 0 : std::array{15U, 1U, 2U, 4U, 8U, 6U, 9U}[seed / 2 % 7];
    page_.packsImages = !(off & 1U);
    page_.batching = {
        .clips = !(off & 2U), .additive = !(off & 4U), .reorder = !(off & 8U), .resample = false};
    // Four worlds in five have chunks, and two in five draws, so small that every edit meets an
    // edge.
    page_.batching.spritesPerChunk = std::array{1024U, 4U, 8U, 2U, 24U}[seed % 5];
    page_.batching.quadsPerDraw =
        std::array{kQuadsPerDraw, 300U, 29U, kQuadsPerDraw, kQuadsPerDraw}[seed % 5];
    if (seed % 3 != 1) straddleBlocks();
    // Anything that erases keeps additive entries apart, so some worlds must have nothing that
    // does.
    erases_ = seed % 4 > 1;
    if (dressed) addMaterials();
    // From one texture to more than a draw can hold.
    const int sheets = random_.oneOf({1, 2, 4, 7, 40});
    for (int i = 0; i < sheets; ++i) sheets_.push_back(makeSheet(page_, random_, aligned));
    for (int i = 0; i < 2; ++i) {
        const Rgba background =
            random_.oneOf<Rgba>({kClear, {40, 80, 160, 255}, {20, 40, 60, 128}});
        auto scene = std::make_unique<TestScene>(page_, background);
        Twin& root = addTwin(scene->root);
        screens_.push_back({background, std::move(scene), &root});
    }
    if (rich) addTargets();
    if (rich) tileSet_ = makeTileSet(page_, random_, aligned, !dressed);
    if (deep_) addSolids();
    for (int i = random_.whole(10, 100); i > 0; --i) spawn();
}

// Fills the store but for a few slots on each side of two blocks' ends, which new nodes then take.
void RandomWorld::straddleBlocks() {
    constexpr uint32_t kReach = 20;
    std::vector<NodeId> spared;
    for (Slot slot = 0; slot < 2 * kBlockSize - kReach; ++slot) {
        const NodeId node = page_.nodes.create();
        if (slot >= kBlockSize - kReach && slot < kBlockSize + kReach) spared.push_back(node);
    }
    for (const NodeId node : spared) page_.nodes.destroy(node);
    fillers_ = page_.nodes.liveCount();
}

RandomWorld::Twin& RandomWorld::addTwin(NodeId id) {
    twins_.push_back(std::make_unique<Twin>());
    twins_.back()->id = id;
    twins_.back()->slot = id.slot();
    return *twins_.back();
}

RandomWorld::Twin& RandomWorld::anyParent() {
    for (int tries = rich_ ? 3 : 0; tries > 0; --tries) {
        Twin& twin = anyNode();
        const bool holds =
            twin.kind == NodeKind::Clip || twin.kind == NodeKind::Batch || isStencil(twin);
        if (holds && random_.chance(0.7)) return twin;
    }
    if (rich_ && random_.chance(0.12)) return *targets_[random_.whole(0, 1)].twin;
    if (random_.chance(rich_ ? 0.2 : 0.45)) return anyNode();
    return *screens_[random_.chance(0.8) ? 0 : 1].root;
}

bool RandomWorld::isRoot(const NaiveNode& node) const {
    return node.kind == NodeKind::Target || &node == screens_[0].root || &node == screens_[1].root;
}

const RandomWorld::Twin& RandomWorld::rootOf(const Twin& twin) {
    const NaiveNode* root = &twin;
    while (root->parent && root->kind != NodeKind::Target) root = root->parent;
    return static_cast<const Twin&>(*root);
}

double RandomWorld::length(int low, int high) {
    return aligned_ ? random_.whole(low, high) : random_.real(low, high);
}

void RandomWorld::spawn() {
    if (twins_.size() >= kMostNodes) return;
    Twin& parent = anyParent();
    const NodeKind kind = anyKind();
    Twin& twin = addTwin(page_.addNode(kind));
    twin.kind = kind;
    attach(twin, parent);
    startKind(twin);
    changeProperty(twin, kPosition);
    changeKindData(twin);
    changeProperty(twin, kPicture);
    if (deep_ && (twin.isSolid() || kind == NodeKind::Light || random_.chance(0.12)))
        changeTilt(twin);
    while (random_.chance(0.5)) changeProperty(twin, random_.whole(0, kProperties - 1));
    while (dressed_ && random_.chance(0.5)) changeDressing(twin);
}

void RandomWorld::attach(Twin& child, Twin& parent) {
    Status expected = Status::Ok;
    for (const NaiveNode* above = &parent; above; above = above->parent) {
        if (above == &child) expected = Status::WouldCreateCycle;
    }
    if (child.kind == NodeKind::Target) return;
    if (isStencil(child)) expected = Status::InvalidStencil;
    if (isRoot(child)) expected = Status::SceneRoot;
    REQUIRE(page_.nodes.attach(child.id, parent.id) == expected);
    if (expected != Status::Ok) return;
    unlink(child);
    child.parent = &parent;
    parent.children.push_back(&child);
}

void RandomWorld::unlink(Twin& twin) {
    if (twin.parent) std::erase(twin.parent->children, &twin);
    twin.parent = nullptr;
}

void RandomWorld::destroy(Twin& twin) {
    REQUIRE(page_.nodes.destroy(twin.id) == Status::Ok);
    unlink(twin);
    std::vector<const NaiveNode*> gone{&twin};
    for (size_t i = 0; i < gone.size(); ++i) {
        gone.insert(gone.end(), gone[i]->children.begin(), gone[i]->children.end());
    }
    for (const auto& other : twins_) {
        if (std::ranges::count(gone, other->stencil) > 0) other->stencil = nullptr;
        if (std::ranges::count(gone, other->mask) > 0) other->mask = nullptr;
    }
    std::erase_if(twins_, [&](const auto& t) { return std::ranges::count(gone, t.get()) > 0; });
    for (const auto& other : twins_) {
        if (other->kind == NodeKind::Map) page_.dropDestroyedLayers(other->id);
    }
}

void RandomWorld::changeProperty(Twin& twin, int which) {
    Properties& p = twin.properties;
    Random& r = random_;
    // A root that moved far, turned or vanished would leave little to compare.
    if (isRoot(twin)) {
        p.position = {length(-3, 3), length(-3, 3)};
        p.globalZ = r.oneOf({kUnset, 1.0});
    } else if (which == kPosition) {
        const bool topLevel = twin.parent && isRoot(*twin.parent);
        const bool inTarget = topLevel && twin.parent->kind == NodeKind::Target;
        p.position = inTarget   ? glm::dvec2{length(0, 20), length(0, 20)}
                     : topLevel ? glm::dvec2{length(0, 60), length(0, 60)}
                                : glm::dvec2{length(-12, 12), length(-12, 12)};
    } else if (which == 1) {
        p.rotation = length(-9, 9) * std::numbers::pi / 2;
    } else if (which == 2) {
        p.scale = {r.oneOf({1, 1, -1}), r.oneOf({1, 1, -1})};
        // What is tilted inside a squashed node is not drawn, though perspective might show it.
        if (!aligned_)
            p.scale *=
                glm::dvec2{r.real(0.6, 1.8), !deep_ && r.chance(0.05) ? 0 : r.real(0.6, 1.8)};
    } else if (which == 3) {
        p.localZ = r.oneOf({0.0, -0.0, -1.0, 1.0, r.real(-2, 2)});
    } else if (which == 4) {
        p.globalZ = r.oneOf({kUnset, kUnset, 0.0, -1.0, 1.0, r.real(-2, 2)});
    } else if (which == 13 && rich_) {
        p.mask = r.oneOf<std::optional<uint32_t>>({{}, {}, 1, 2, 3, 3, 0});
    } else if (which >= 13) {
        changeKindData(twin);
    } else {
        changeLook(twin, which);
    }
    // As in JavaScript, a destroyed texture is not assigned again.
    if (twin.picture && twin.picture->destroyed)
        p.frame = page_.nodes.block(twin.id.slot()).frame[twin.id.slot()];
    write(page_.nodes, twin.id, p);
}

void RandomWorld::changeLook(Twin& twin, int which) {
    using enum BlendMode;
    Properties& p = twin.properties;
    Random& r = random_;
    if (which == kPicture && twin.kind == NodeKind::Assembled) return;
    // A particle's anchor and size are not the node's to set.
    if (twin.kind == NodeKind::Particles && (which == 7 || which == 10)) return;
    if (which == kPicture) {
        const Art art =
            rich_ && r.chance(0.12) ? r.among(targets_).art : r.among(r.among(sheets_).art);
        const bool takesRectangles =
            twin.kind == NodeKind::Particles || twin.kind == NodeKind::Billboard;
        const bool fits =
            twin.kind == NodeKind::Plain || (takesRectangles && art.picture->triangles.empty());
        const bool usable = fits && !art.picture->destroyed && r.chance(0.9);
        p.frame = usable ? art.frame : FrameId{};
        twin.picture = usable ? art.picture : nullptr;
    } else if (which == 6) {
        p.visible = r.chance(0.7);
    } else if (which == 7) {
        p.anchor = {r.oneOf({kUnset, 0.0, 1.0}), aligned_ ? kUnset : r.real(-0.5, 1.5)};
    } else if (which == 8) {
        p.tint = aligned_ ? r.oneOf({0xFFFFFFFF, 0xFFFF00FF, 0xFF00FFFF})
                          : r.oneOf({0xFF000000, 0xC0000000}) | r.whole(0, 0xFFFFFF);
    } else if ((aligned_ && which != 12) || (which == 12 && twin.kind == NodeKind::Custom)) {
        return;
    } else if (which == 9) {
        p.opacity = r.real(0, 1.3);
    } else if (which == 10) {
        p.size = {r.oneOf({kUnset, r.real(5, 25)}), r.oneOf({kUnset, r.real(-25, -5)})};
    } else if (which == 11) {
        p.skew = {r.real(-0.4, 0.4), r.real(-0.4, 0.4)};
    } else if (aligned_) {
        setBlend(twin, r.oneOf({Normal, Normal, Add}));
    } else {
        setBlend(twin, r.oneOf({Normal, Add, Multiply, Multiply, Screen, erases_ ? Erase : Add}));
    }
}

// The same property of a stretch of nodes, which is what takes the paths for runs.
void RandomWorld::changeAll() {
    const int which = random_.oneOf({kPosition, kPosition, 1, 3, kPicture, 9});
    const bool values = dressed_ && random_.chance(0.5);
    const int last = static_cast<int>(twins_.size()) - 1;
    for (int i = random_.whole(0, last), end = random_.whole(i, last); i <= end; ++i) {
        changeProperty(*twins_[i], which);
        if (values) changeValues(*twins_[i]);
    }
}

void RandomWorld::changeArt() {
    Sheet& sheet = random_.among(sheets_);
    const int action = random_.whole(0, 3);
    if (action == 0 && sheets_.size() > 2) {
        page_.frames.destroyImage(sheet.image);
        for (const Art& art : sheet.art) art.picture->destroyed = true;
        sheet = makeSheet(page_, random_, aligned_);
    } else if (action == 1 && sheets_.size() > 2) {
        const Art& art = random_.among(sheet.art);
        page_.frames.destroy(art.frame);
        art.picture->destroyed = true;
    } else {
        sheet.spare = random_.whole(1, 9);
        repaint(page_, random_, sheet, aligned_);
    }
}

void RandomWorld::edit() {
    // Most frames have one edit or two, so that no cache is refreshed by another edit's luck.
    for (int edits = random_.oneOf({0, 1, 1, 1, 2, 3, 12}); edits > 0; --edits) {
        Twin& twin = anyNode();
        const int roll = random_.whole(0, 99);
        if (dressed_ && random_.chance(0.4)) {
            roll < 20 ? changeShared() : changeDressing(twin);
        } else if (deep_ && !isRoot(twin) &&
                   random_.chance(twin.properties.tilt.isSet() ? 0.3 : 0.05)) {
            changeTilt(twin);
        } else if (rich_ && roll < 7) {
            changeCameras();
        } else if (rich_ && roll < 9) {
            changeTarget();
        } else if (roll < 52) {
            changeProperty(twin, random_.whole(0, kProperties - 1));
        } else if (roll < 60) {
            changeAll();
        } else if (roll < 73) {
            spawn();
        } else if (roll < 86) {
            attach(twin, anyParent());
        } else if (roll < 90) {
            changeArt();
        } else if (roll < 91) {
            random_.among(screens_).scene->loseContext();
        } else if (isRoot(twin)) {
            continue;
        } else if (roll < 94) {
            REQUIRE(page_.nodes.detach(twin.id) == Status::Ok);
            unlink(twin);
        } else {
            destroy(twin);
        }
    }
    const size_t hidden =
        std::ranges::count_if(twins_, [](const auto& t) { return t->tiles != nullptr; });
    REQUIRE(page_.nodes.liveCount() == twins_.size() + hidden + fillers_);
}

void RandomWorld::dropPicture(Twin& twin) {
    twin.picture = nullptr;
    twin.properties.frame = {};
    write(page_.nodes, twin.id, twin.properties);
}

void RandomWorld::keepToRules() {
    keepMasksShallow();
    keepTargetsApart();
    keepPolygonsWhole();
}

// A streak's triangles are taken on trust here. They have tests of their own.
void RandomWorld::readTrustedState() {
    readParallax();
    for (const auto& twin : twins_) {
        if (twin->look.mode == Look::Mode::Streak)
            twin->look.triangles = page_.trianglesOf(twin->id);
    }
}

// A rectangle finds all that is `drawn` on a point of it, in that order. It may find more, since it
// takes some kinds as their bounds. It heeds clips, and does not sort meshes by their distance.
void RandomWorld::checkMarquee(TestScene& scene, size_t camera, glm::dvec2 point,
                               std::vector<Slot> drawn) {
    const NodeStore& nodes = page_.nodes;
    std::erase_if(drawn, [&](Slot slot) {
        for (; slot != kNoSlot; slot = nodes.parentOf(slot)) {
            const NodeBlock& b = nodes.block(slot);
            if (b.branch[slot] == kNoBranch) continue;
            if (b.is(slot, Container::Clip) || nodes.branchOf(slot).isolation.mask != kNoBranch)
                return true;
        }
        return false;
    });
    // A node's hidden parts, such as a tile layer's chunks, count as the node.
    for (Slot& slot : drawn) {
        while (nodes.block(slot).kind[slot]->options.drawsForParent) slot = nodes.parentOf(slot);
    }
    drawn.erase(std::ranges::unique(drawn).begin(), drawn.end());

    const glm::dvec2 reach(std::fmod(point.x, 7), std::fmod(point.y, 5));
    std::vector<Slot> found = scene.pickAll({point - reach, point + reach * 0.5}, camera);
    std::erase_if(found, [&](Slot slot) { return std::ranges::count(drawn, slot) == 0; });
    CAPTURE(found, drawn);
    REQUIRE(std::ranges::is_permutation(found, drawn));
    const auto isMesh = [&](Slot slot) {
        return nodes.block(slot).traits[slot].geometry() == Geometry::Mesh;
    };
    std::erase_if(found, isMesh);
    std::erase_if(drawn, isMesh);
    REQUIRE(found == drawn);
}

// Picking must also leave the next picture as it would have been.
void RandomWorld::pickEverywhere(const Screen& screen) {
    constexpr int kSize = TestScene::kSize;
    const std::vector<Camera>& cameras = screen.scene->renderer().cameras();
    size_t camera = random_.whole(0, static_cast<int>(cameras.size()) - 1);
    if (cameras[camera].target != 0) camera = 0;
    screen.scene->update();
    readTrustedState();
    // Of a target's picture, a pick needs only the size.
    for (const auto& [twin, art] : targets_)
        NaiveImage(page_.targetSize(twin->id), kClear).copyTo(*art.picture);
    const NaiveImage::Picks picks =
        NaiveImage(glm::ivec2(kSize), kClear).pickScene(*screen.root, cameras[camera]);

    const Box area = cameras[camera].viewport(glm::dvec2(kSize)) & Box{{0, 0}, {kSize, kSize}};
    for (int i = 0; i < kPicksPerRound; ++i) {
        const glm::ivec2 pixel{random_.real(area.low.x, area.high.x),
                               random_.real(area.low.y, area.high.y)};
        std::vector<Slot> actual = screen.scene->pick(glm::dvec2(pixel) + 0.5, camera);
        // A node of many quads may be offered once for each.
        actual.erase(std::ranges::unique(actual).begin(), actual.end());
        std::vector<Slot> expected;
        for (const NaiveImage::Found& found : picks[pixel.y * kSize + pixel.x]) {
            if (found.isSure) {
                expected.push_back(found.slot);
            } else {
                std::erase(actual, found.slot);
            }
        }
        CAPTURE(camera, pixel.x, pixel.y);
        REQUIRE(actual == expected);
        checkMarquee(*screen.scene, camera, glm::dvec2(pixel) + 0.5, expected);
        ++pickCounts_.all;
        pickCounts_.hits += expected.empty() ? 0 : 1;
        pickCounts_.stacks += expected.size() > 1 ? 1 : 0;
    }
}

std::pair<Pixels, NaiveImage> RandomWorld::draw() {
    Screen& screen = screens_[random_.chance(0.8) ? 0 : 1];
    if (dressed_) advance(screen);
    if (rich_ && !dressed_ && random_.chance(0.25)) advanceCrowds();
    keepToRules();
    if (++drawCount_ % 4 == 0) pickEverywhere(screen);
    Pixels actual = screen.scene->renderIfChanged();
    readTrustedState();
    for (const auto& [twin, art] : targets_) {
        NaiveImage content(page_.targetSize(twin->id), kClear);
        content.drawChildren(*twin);
        drawCameras(content, screens_[0], twin->id);
        content.copyTo(*art.picture);
    }
    NaiveImage expected(glm::ivec2(TestScene::kSize), screen.background);
    drawCameras(expected, screen, {});
    return {std::move(actual), std::move(expected)};
}

}  // namespace quadrille::test
