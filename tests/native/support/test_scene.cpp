#include "support/test_scene.h"

#include <GLES3/gl3.h>

#include <catch2/catch_test_macros.hpp>

namespace quadrille::test {

gfx::ImageId TestPage::addImage(Pixels content, gfx::Filter filter) {
    const gfx::ImageId image = images.create({{content.width, content.height}, filter});
    contents_[image.bits] = std::move(content);
    return image;
}

void TestPage::updateImage(gfx::ImageId image, Pixels content) {
    images.markChanged(image, {content.width, content.height});
    contents_[image.bits] = std::move(content);
}

FrameId TestPage::addFrame(const Pixels& content) {
    return frames.create(addImage(content), FrameLayout::whole({content.width, content.height}));
}

bool TestPage::upload(gfx::ImageId image) {
    if (refusesUploads) return false;
    const Pixels& content = contents_.at(image.bits);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, content.width, content.height, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, content.data.data());
    return true;
}

TestScene::TestScene(TestPage& page, Rgba background) : root(page.nodes.create()), page_(page) {
    page.nodes.makeScene(root);
    renderer_.emplace(page.nodes, page.frames, root);
    const glm::vec4 color(background.r, background.g, background.b, background.a);
    renderer_->setView(View::ofTarget(glm::ivec2(kSize), glm::vec2(kSize), color / 255.0F));
}

TestScene::~TestScene() {
    context_.makeCurrent();
    renderer_.reset();
    page_.nodes.destroy(root);
}

NodeId TestScene::add(NodeId parent, const Properties& properties) {
    const NodeId node = page_.nodes.create();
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
    return context_.read();
}

void TestScene::loseContext() {
    context_.replace();
    renderer_->contextLost();
    // A lost WebGL context ignores deletions. The new native one complains of unknown programs.
    while (glGetError() != GL_NO_ERROR) continue;
}

}  // namespace quadrille::test
