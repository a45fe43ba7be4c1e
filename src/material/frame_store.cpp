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
    frame.worldSize = frame.layout.worldSize();
    frame.stored = frame.layout.storedUvs();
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
