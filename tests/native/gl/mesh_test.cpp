#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "support/test_scene.h"

namespace quadrille::test {
namespace {

// Squares that face the viewer, and the lights for them.
class MeshScene {
public:
    MeshScene() {
        MeshGeometry square;
        const MeshGeometry::Header header{{0, 0, 0, 1}, {1, 1, 0, 0}, 4, 6, 0, 4};
        square.words.resize(sizeof header / 4 + size_t{4} * MeshGeometry::kVertexWords);
        std::memcpy(square.words.data(), &header, sizeof header);
        for (size_t i = 0; i < 4; ++i) {
            uint32_t* vertex = &square.words[sizeof header / 4 + i * MeshGeometry::kVertexWords];
            simd::store(vertex, glm::vec2(i % 2 ? 1 : -1, i / 2 ? 1 : -1));
            vertex[10] = vertex[11] = UINT32_MAX;
        }
        square.words.insert(square.words.end(), {0, 2, 1, 1, 2, 3});
        geometry_ = page.materials.add(square);
        material_ = page.materials.create(FilterKind::Surface);
        const MeshLook look{.color = {1, 1, 1, 1}, .roughness = 1};
        std::memcpy(page.materials.edit(material_).floats.data(), &look, sizeof look);
    }

    NodeId square(NodeId parent, double z, Properties properties, double half = 16) {
        properties.position += 32.0;
        properties.scale = glm::dvec2(half);
        const NodeId node = scene.add(parent, NodeKind::Mesh, properties);
        page.nodes.editDepth(node.slot()).z = z;
        page.nodes.edit<Solid>(node.slot()) = {
            .geometry = geometry_, .material = material_, .castsShadow = true};
        return node;
    }

    void sprite(Rgba color, double globalZ, double x) {
        scene.add({.position = {x, 0},
                   .globalZ = globalZ,
                   .frame = page.addSolid(color),
                   .size = {8, 64}});
    }

    void sun(glm::vec4 direction) {
        page.nodes.edit<Light>(scene.add(scene.root, NodeKind::Light).slot()) = {
            .direction = direction,
            .color = {1, 1, 1},
            .type = Light::Directional,
            .castsShadows = 1};
    }

    TestPage page;
    TestScene scene{page};

private:
    Handle<MeshGeometry> geometry_;
    MaterialId material_;
};

}  // namespace

TEST_CASE("meshes are drawn over what is below zero, and under the rest") {
    MeshScene world;
    world.sprite(kGreen, 1, 36);
    world.sprite(kBlue, 0, 28);
    world.square(world.scene.root, -5, {.tint = 0xFFFF0000, .globalZ = 9});
    world.sprite(kWhite, -1, 12);

    const Pixels image = world.scene.render();

    CHECK(std::array{image.at(13, 32), image.at(18, 32), image.at(30, 32), image.at(38, 32)} ==
          std::array{kWhite, kRed, kBlue, kGreen});
}

TEST_CASE("opaque meshes hide what is behind them, and clear ones are laid from far to near") {
    MeshScene world;
    const NodeId root = world.scene.root;
    world.square(root, -2, {.opacity = 0.5, .tint = 0xFFFF0000});
    world.square(root, 0, {.tint = 0xFF000000});
    world.square(root, 1, {.tint = 0xFF00FF00});
    world.square(root, 2, {.opacity = 0.5, .tint = 0xFF00FF00});
    world.square(root, -1, {.opacity = 0.5, .tint = 0xFF0000FF});

    const Rgba pixel = world.scene.render().at(32, 32);

    CHECK(std::abs(pixel.r - 128) <= 1);
    CHECK(pixel.g == 0);
    CHECK(std::abs(pixel.b - 64) <= 1);
    CHECK(world.scene.stats().drawCalls == 2);
}

TEST_CASE("a crowd that only moves is culled mesh by mesh, in one draw") {
    MeshScene world;
    const int stretch = GENERATE(1, 2);
    const NodeId group = world.scene.add({.scale = {1, stretch}});
    std::array<NodeId, 3> squares;
    for (int i = 0; i < 3; ++i)
        squares[i] = world.square(group, 0, {.position = {20 * i - 20, -12}}, 4);
    world.scene.render();
    const auto place = [&](double x, double half) {
        write(world.page.nodes, squares[1], {.position = {x, 20}, .scale = glm::dvec2(half)});
        const Pixels image = world.scene.render();
        const int y = 20 * stretch;
        CHECK(world.scene.stats().drawCalls == 1);
        return std::array{image.at(1, y).a, image.at(12, y).a, image.at(32, y).a,
                          image.at(52, y).a};
    };
    using Alphas = std::array<uint8_t, 4>;

    CHECK(place(-500, 4) == Alphas{0, 255, 0, 255});
    // Its centre is still far outside, and only its new size brings it in.
    CHECK(place(-500, 503) == Alphas{255, 255, 0, 255});
    CHECK(place(32, 4) == Alphas{0, 255, 255, 255});
}

TEST_CASE("a mesh that is mirrored within a crowd keeps its front") {
    MeshScene world;
    const NodeId root = world.scene.root;
    world.square(root, 0, {.position = {-20, 0}}, 4);
    const NodeId middle = world.square(root, 0, {}, 4);
    world.square(root, 0, {.position = {20, 0}}, 4);
    world.scene.render();

    for (const double scaleX : {-4.0, 4.0}) {
        write(world.page.nodes, middle, {.position = {32, 32}, .scale = {scaleX, 4}});
        const Pixels image = world.scene.render();
        CHECK(std::array{image.at(12, 32), image.at(32, 32), image.at(52, 32)} ==
              std::array{kWhite, kWhite, kWhite});
        CHECK(world.scene.stats().drawCalls == (scaleX < 0 ? 2 : 1));
    }
}

TEST_CASE("a shadow falls where the light's direction takes it, also after a lost context") {
    MeshScene world;
    world.square(world.scene.root, 0, {}, 32);
    world.square(world.scene.root, -8, {.position = {-16, 0}}, 4);
    world.sun({2, 1, 1, 0});

    const Pixels image = world.scene.render();
    world.scene.loseContext();

    // It covers 28 to 36 across, and 36 to 44 down.
    for (const auto& [x, y] : {std::pair(29, 40), {34, 40}, {32, 37}, {32, 42}})
        CHECK(image.at(x, y).r == 0);
    for (const auto& [x, y] : {std::pair(26, 40), {37, 40}, {32, 34}, {32, 45}})
        CHECK(image.at(x, y).r > 150);
    CHECK(world.scene.render() == image);
    world.scene.render();
    CHECK(world.scene.stats().allocations == 0);
}

}  // namespace quadrille::test
