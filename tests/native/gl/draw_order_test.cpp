#include <catch2/catch_test_macros.hpp>
#include <string>

#include "support/test_scene.h"

namespace quadrille::test {
namespace {

// Finds the order from pixels: it hides the topmost of the stacked boxes, again and again.
class Stack {
public:
    NodeId box(const std::string& name, NodeId parent, Properties properties = {}) {
        properties.frame = page_.addSolid({static_cast<uint8_t>(boxes_.size()), 0, 0, 255});
        const NodeId node = scene.add(parent, properties);
        boxes_.push_back({name, node, properties});
        return node;
    }

    std::string order() {
        std::string names;
        for (Rgba top; (top = scene.render().at(0, 0)) != kClear;) {
            Box& found = boxes_.at(top.r);
            names.insert(0, names.empty() ? found.name : found.name + " ");
            found.properties.frame = {};
            write(page_.nodes, found.node, found.properties);
        }
        return names;
    }

    NodeStore& nodes() { return page_.nodes; }

private:
    struct Box {
        std::string name;
        NodeId node;
        Properties properties;
    };

    TestPage page_;
    std::vector<Box> boxes_;

public:
    TestScene scene{page_};
};

}  // namespace

TEST_CASE("siblings sort by local z, and those below zero draw before their parent") {
    Stack s;
    const NodeId p = s.box("P", s.scene.root);
    s.box("a", p, {.localZ = 1});
    s.box("b1", s.box("b", p, {.localZ = -1}), {.localZ = 5});
    s.box("c1", s.box("c", p), {.localZ = -9});
    s.box("d", p, {.localZ = -1});
    s.box("e", p);

    CHECK(s.order() == "b b1 d P c1 c e a");
}

TEST_CASE("global z is inherited, and sorts across the tree in one draw") {
    Stack s;
    s.box("c", s.box("P", s.scene.root, {.globalZ = 2}));
    s.box("q", s.box("Q", s.scene.root), {.globalZ = -1});
    s.box("R", s.scene.root, {.globalZ = 1});

    s.scene.render();

    CHECK(s.scene.stats().drawCalls == 1);
    CHECK(s.order() == "q Q R P c");
}

TEST_CASE("a global z of zero is the node's own, not an inherited one") {
    Stack s;
    s.box("c", s.box("P", s.scene.root, {.globalZ = 2}), {.globalZ = 0});
    s.box("Q", s.scene.root);

    CHECK(s.order() == "c Q P");
}

TEST_CASE("global z sorts within a clip, and nothing escapes it") {
    Stack s;
    const NodeId clip = s.scene.addClip(s.scene.root, {.rect = {{{0, 0}, {1, 1}}}});
    s.box("k", clip, {.size = {9, 9}});
    s.box("kp", clip, {.globalZ = 1, .size = {9, 9}});
    s.box("kn", clip, {.globalZ = -1, .size = {9, 9}});
    s.box("t", s.scene.root);

    CHECK(s.scene.render().at(4, 4) == kClear);
    CHECK(s.order() == "kn k kp t");
}

TEST_CASE("a clip takes its place by its own global z") {
    Stack s;
    s.box("k", s.scene.addClip(s.scene.root, {.rect = {{{0, 0}, {1, 1}}}}, {.globalZ = 5}),
          {.size = {9, 9}});
    s.box("t", s.scene.root);

    CHECK(s.scene.render().at(4, 4) == kClear);
    CHECK(s.order() == "t k");
}

TEST_CASE("global z passes in and out of a batch") {
    Stack s;
    s.box("before", s.scene.root, {.globalZ = 2});
    const NodeId batch = s.scene.add(s.scene.root, NodeKind::Batch, {.globalZ = 2});
    s.box("top", batch, {.globalZ = 4});
    s.box("inherits", batch);
    s.box("bottom", batch, {.globalZ = -1});
    s.box("after", s.scene.root, {.globalZ = 3});
    s.box("level", s.scene.root);

    CHECK(s.order() == "bottom level before inherits after top");
}

TEST_CASE("a change of global z inside a batch moves it in the outer order") {
    TestPage page;
    TestScene scene(page);
    const FrameId red = page.addSolid(kRed);
    const NodeId inside =
        scene.add(scene.add(scene.root, NodeKind::Batch), {.globalZ = -1, .frame = red});
    scene.add({.frame = page.addSolid(kBlue)});
    REQUIRE(scene.render().at(0, 0) == kBlue);

    write(page.nodes, inside, {.globalZ = 1, .frame = red});

    CHECK(scene.render().at(0, 0) == kRed);
}

TEST_CASE("adding a child again moves it last among its equals") {
    Stack s;
    const NodeId a = s.box("a", s.scene.root);
    s.box("b", s.scene.root);
    s.box("top", s.scene.root, {.localZ = 1});
    s.scene.render();

    s.nodes().attach(a, s.scene.root);

    CHECK(s.order() == "b a top");
}

TEST_CASE("an invisible node hides its subtree, whatever its global z") {
    Stack s;
    s.box("child", s.box("hidden", s.scene.root, {.visible = false}), {.globalZ = 3});
    s.box("shown", s.scene.root);

    CHECK(s.order() == "shown");
}

TEST_CASE("a chain 100,000 nodes deep draws, and follows its top") {
    TestPage page;
    TestScene scene(page);
    const NodeId top = scene.add(scene.root);
    NodeId last = top;
    for (int i = 0; i < 100'000; ++i) last = scene.add(last, {.position = {0.0001, 0}});
    scene.add(last, {.frame = page.addSolid(kRed)});

    CHECK(scene.render().at(10, 0) == kRed);
    write(page.nodes, top, {.position = {0, 7}});
    CHECK(scene.render().at(10, 7) == kRed);
}

}  // namespace quadrille::test
