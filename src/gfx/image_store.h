// The page's images, apart from any GL context. Every Device makes its own textures from them, and
// makes them again after a lost context.
#pragma once

#include <algorithm>
#include <glm/vec2.hpp>
#include <vector>

#include "core/slot_pool.h"

namespace quadrille::gfx {

inline constexpr uint32_t kMaxImageSize = 16384;

enum class Filter : uint8_t { Linear, Nearest };
enum class Wrap : uint8_t { Clamp, Repeat, Mirror };

struct Image;
using ImageId = Handle<Image>;

// Premultiplied RGBA that is kept in wasm memory, and added to a small area at a time.
struct PixelRows {
    static constexpr glm::uvec2 kTile{64, 8};
    // After the last row, so that any row can be read a whole vector at a time.
    static constexpr size_t kSpareTexels = 3;

    explicit PixelRows(glm::uvec2 size)
        : texels(size_t{size.x} * size.y + kSpareTexels),
          columns(size.x / kTile.x),
          tiles(size_t{columns} * (size.y / kTile.y)) {}

    std::vector<uint32_t> texels;
    uint32_t columns;             // of tiles
    std::vector<uint32_t> tiles;  // the store's revision when each was last written
};

struct Image {
    glm::uvec2 size{};
    Filter filter = Filter::Linear;
    Wrap wrap = Wrap::Clamp;
    bool mipmaps = false;
    uint32_t drawnBy = 0;       // for a render target, the bits of its node's handle
    uint32_t revision = 0;      // of the store, when the pixels last changed
    PixelRows* rows = nullptr;  // its pixels, unless the host has them

    // A sheet has no pixels of its own. They are those of its members, each at its offset.
    std::vector<ImageId> members;
    uint32_t joinedAt = 0;  // the store's revision when it joined a sheet, or last gained pixels
    ImageId sheet;
    glm::uvec2 offset{};
    uint32_t memberIndex = 0;

    // When what the GPU should have last changed.
    uint32_t version() const { return std::max(revision, joinedAt); }
};

// Whoever holds the pixels. In a browser they stay in ImageBitmaps and never enter wasm memory.
class PixelSource {
public:
    virtual ~PixelSource() = default;

    // Fills level 0 of the bound 2D texture with premultiplied RGBA, top row first.
    virtual bool upload(ImageId image) = 0;
    // The same, into a part of it.
    virtual bool uploadAt(ImageId image, glm::uvec2 offset) = 0;
};

class ImageStore {
public:
    explicit ImageStore(PixelSource& pixels) : pixels_(pixels) {}

    ImageId create(const Image& image) { return images_.add(image); }
    void destroy(ImageId id) {
        images_.remove(id);
        ++revision_;
    }
    void markChanged(ImageId id, glm::uvec2 size) {
        images_[id].size = size;
        images_[id].revision = ++revision_;
        if (images_[id].sheet) images_[images_[id].sheet].revision = revision_;
    }
    // Nothing that has been drawn shows the newcomer, so this does not count as a change of pixels.
    void join(ImageId id, ImageId sheetId, glm::uvec2 offset) {
        Image& image = images_[id];
        Image& sheet = images_[sheetId];
        image.sheet = sheetId;
        image.offset = offset;
        image.memberIndex = static_cast<uint32_t>(sheet.members.size());
        image.joinedAt = sheet.joinedAt = ++revision_;
        sheet.members.push_back(id);
    }
    // As with join, nothing that has been drawn shows what is new there.
    void addArea(ImageId id, glm::uvec2 corner, glm::uvec2 size) {
        Image& image = images_[id];
        image.joinedAt = ++revision_;
        const glm::uvec2 first = corner / PixelRows::kTile;
        const glm::uvec2 last = (corner + size - 1u) / PixelRows::kTile;
        for (size_t y = first.y; y <= last.y; ++y) {
            std::fill_n(&image.rows->tiles[y * image.rows->columns + first.x], last.x - first.x + 1,
                        revision_);
        }
    }
    void leave(ImageId id) {
        Image& image = images_[id];
        std::vector<ImageId>& members = images_[image.sheet].members;
        images_[members.back()].memberIndex = image.memberIndex;
        members[image.memberIndex] = members.back();
        members.pop_back();
        image.sheet = {};
        image.offset = {};
    }

    const Image* find(ImageId id) const { return images_.find(id); }
    PixelSource& pixels() const { return pixels_; }
    uint32_t slotCount() const { return images_.slotCount(); }
    // Goes up whenever an image changes or is destroyed.
    uint32_t revision() const { return revision_; }

private:
    PixelSource& pixels_;
    SlotPool<Image> images_;
    uint32_t revision_ = 0;
};

}  // namespace quadrille::gfx
