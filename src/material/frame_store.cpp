#include "material/frame_store.h"

#include <utility>

namespace quadrille {

gfx::ImageId FrameStore::createImage(const gfx::Image& image, bool packs) {
    const gfx::ImageId id = images_.create(image);
    if (id && packs) atlas_.add(id);
    return id;
}

void FrameStore::updateImage(gfx::ImageId image, glm::uvec2 size) {
    if (images_.find(image)->size != size) {
        atlas_.remove(image);
        ++revision_;
        frames_.forEach([&](SpriteFrame& frame) {
            if (frame.source != image) return;
            place(frame);
            frame.revision = revision_;
        });
    }
    images_.markChanged(image, size);
}

void FrameStore::place(SpriteFrame& frame) const {
    const gfx::Image& source = *images_.find(frame.source);
    frame.image = source.sheet ? source.sheet : frame.source;
    frame.offset = source.offset;
    frame.wrap = images_.find(frame.image)->wrap;
    frame.worldSize = frame.layout.worldSize();
    const FrameLayout& layout = frame.layout;
    frame.stored = layout.storedUvs();
    const glm::dvec2 from = layout.toImage({0, 0}) + frame.offset;
    const glm::dvec2 to = layout.toImage(layout.size) + frame.offset;
    frame.corners = {from, to};
    frame.wholeTexels = wholeTexelsOf(from, to);
    const glm::dvec2 start = layout.uvToImage({0, 0});
    frame.untrimmed = {start + frame.offset, layout.uvToImage({1, 1}) - start};
}

FrameId FrameStore::create(gfx::ImageId image, FrameLayout layout) {
    SpriteFrame frame{.source = image, .layout = std::move(layout)};
    place(frame);
    return frames_.add(std::move(frame));
}

void FrameStore::setLayout(FrameId id, FrameLayout layout) {
    frames_[id].layout = std::move(layout);
    place(frames_[id]);
    frames_[id].revision = ++revision_;
}

void FrameStore::destroy(FrameId id) {
    frames_.remove(id);
    ++revision_;
}

void FrameStore::destroyImage(gfx::ImageId image) {
    atlas_.remove(image);
    images_.destroy(image);
    ++revision_;
}

}  // namespace quadrille
