#include "support/test_scene.h"

#include "pipeline/marquee_picker.h"
#include "support/shape_writer.h"

#include <GLES3/gl3.h>

#include <catch2/catch_test_macros.hpp>

namespace quadrille::test {

gfx::ImageId TestPage::addImage(Pixels content, gfx::Filter filter) {
    const gfx::ImageId image =
        frames.createImage({{content.width, content.height}, filter}, packsImages);
    contents_[image.bits] = std::move(content);
    return image;
}

void TestPage::updateImage(gfx::ImageId image, Pixels content) {
    frames.updateImage(image, {content.width, content.height});
    contents_[image.bits] = std::move(content);
}

FrameId TestPage::addFrame(const Pixels& content) {
    return frames.create(addImage(content), FrameLayout::whole({content.width, content.height}));
}

NodeId TestPage::addNode(NodeKind kind) {
    const NodeId node = nodes.create();
    // In the order of NodeKind.
    const auto kinds = std::to_array<Assembler*>(
        {&sprites, &shapes, &fills, &primitives, &customs, &clips, &batches, &targets, &renderNodes,
         &labels, &particles, nullptr, &maps, &meshes, &billboards, &lights});
    if (kind == NodeKind::Particles) {
        particles.make(nodes, node, std::make_shared<ParticleSystem>());
    } else {
        nodes.setKind(node, *kinds.at(static_cast<size_t>(kind)));
    }
    return node;
}

FrameId TestPage::sizeTarget(NodeId node, glm::ivec2 size, FrameId frame) {
    auto& target = nodes.data<Target>(node.slot());
    if (!frame) {
        target.image = images.create({.size = size, .drawnBy = node.bits});
        frame = frames.create(target.image, {});
    }
    target.size = size;
    images.markChanged(target.image, size);
    frames.setLayout(frame, FrameLayout::whole(size));
    return frame;
}

void TestPage::setShape(NodeId node, const std::vector<glm::dvec2>& outline, uint32_t color,
                        ShapeWay way) {
    ShapeWriter writer(nodes.edit<PaintedShape>(node.slot()).shape);
    if (nodes.block(node.slot()).kind[node.slot()] == &fills) {
        writer.add(Verb::Box, {0, 0, 1, 1, 0, 0, 0, 0});
    } else if (outline.size() != 4 || outline[0] != glm::dvec2(0) || way == ShapeWay::Polygon) {
        writer.polygon(outline);
    } else if (const glm::dvec2 size = outline[2]; way == ShapeWay::Box) {
        writer.add(Verb::Box, {0, 0, size.x, size.y, 0, 0, 0, 0});
    } else {
        writer.add(Verb::Move, {0, size.y / 2});
        if (way == ShapeWay::TwoSegments) writer.add(Verb::Line, {size.x / 3, size.y / 2});
        writer.add(Verb::Line, {size.x, size.y / 2});
        writer.paint({.type = Operation::Type::Stroke, .color = color, .width = size.y});
        return;
    }
    writer.paint({.color = color});
}

void TestPage::drawCustom(uint32_t, int32_t, const CustomFrame& frame) {
    drawSquareCarelessly(frame);
}

bool TestPage::upload(gfx::ImageId image) {
    if (refusesUploads) return false;
    const Pixels& content = contents_.at(image.bits);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, content.width, content.height, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, content.data.data());
    return true;
}

bool TestPage::uploadAt(gfx::ImageId image, glm::uvec2 offset) {
    if (refusesUploads) return false;
    const Pixels& content = contents_.at(image.bits);
    const glm::ivec2 at = offset;
    glTexSubImage2D(GL_TEXTURE_2D, 0, at.x, at.y, content.width, content.height, GL_RGBA,
                    GL_UNSIGNED_BYTE, content.data.data());
    return true;
}

void TestPage::setText(NodeId node, glm::dvec2 size, int glyphs, uint32_t color) {
    const double width = size.x / glyphs;
    const double height = size.y / width;
    BitmapFontId& id = rowFonts_[height];
    if (!id) {
        BitmapFont row{.extent = {0, height}, .page = frames[white()].source};
        row.glyphs.add('x', {row.page, {0, 0, 1, 1}, {0, 0, 1, height}, 1});
        id = labels.typesetter.fonts.bitmaps.add(std::move(row));
    }
    setText(node, {std::u16string(glyphs, 'x'),
                   {{.bitmap = id, .font = {.size = width}, .color = color}}});
}

void TestPage::setText(NodeId node, const RichText& rich) {
    nodes.data<Label>(node.slot()).rich = rich;
    labels.layOut(node.slot());
}

TestScene::TestScene(TestPage& page, Rgba background) : root(page.nodes.create()), page_(page) {
    page.nodes.makeScene(root);
    renderer_.emplace(Stores{page.nodes, page.frames, page.materials}, root, page.batching);
    const glm::vec4 color(background.r, background.g, background.b, background.a);
    renderer_->setScreen({glm::ivec2(kSize), glm::dvec2(kSize), color / 255.0F});
}

TestScene::~TestScene() {
    context_.makeCurrent();
    renderer_.reset();
    page_.nodes.destroy(root);
}

NodeId TestScene::add(NodeId parent, const Properties& properties) {
    return add(parent, NodeKind::Plain, properties);
}

NodeId TestScene::addClip(NodeId parent, const Clip& clip, const Properties& properties) {
    const NodeId node = add(parent, NodeKind::Clip, properties);
    page_.setClip(node, clip);
    return node;
}

NodeId TestScene::add(NodeId parent, NodeKind kind, const Properties& properties) {
    const NodeId node = page_.addNode(kind);
    write(page_.nodes, node, properties);
    if (page_.nodes.attach(node, parent) != Status::Ok) FAIL("the node could not be attached");
    return node;
}

Pixels TestScene::render() {
    context_.makeCurrent();
    renderer_->render();
    return context_.read();
}

Pixels TestScene::renderIfChanged() {
    context_.makeCurrent();
    renderer_->renderIfChanged();
    renderer_->device().useCanvas(glm::ivec2(kSize));
    renderer_->device().submit();
    return context_.read();
}

std::vector<Slot> TestScene::pick(glm::dvec2 point, size_t camera) {
    struct Gatherer final : PickFilter {
        bool accepts(Slot slot) override {
            found.push_back(slot);
            return false;
        }
        std::vector<Slot> found;
    } gatherer;
    update();
    renderer_->offerDrawn(renderer_->cameras().at(camera), point, gatherer);
    return gatherer.found;
}

std::vector<Slot> TestScene::pickAll(const Box& area, size_t camera) {
    update();
    const BranchId scene = page_.nodes.block(root.slot()).branch[root.slot()];
    return quadrille::pickAll({page_.nodes, page_.frames, page_.materials},
                              {scene, renderer_->cameras().at(camera), glm::dvec2(kSize), area});
}

void TestScene::update() {
    context_.makeCurrent();
    renderer_->update();
}

void TestScene::loseContext() {
    context_.replace();
    renderer_->contextLost();
    // A lost WebGL context ignores deletions. The new native one complains of unknown programs.
    while (glGetError() != GL_NO_ERROR) continue;
}

}  // namespace quadrille::test
