// The pictures of text, by keys, in sheets whose pixels are in wasm memory.
//
// Labels do not say which pictures they use, and none is freed by itself. When the atlas outgrows
// its budget, a sweep starts: every label drops its glyphs, those in view ask again, and what they
// ask for is copied to fresh sheets. The old sheets are then reused. So nothing that is drawn can
// lose its picture, memory follows what is on the screen, and a frame's new pictures lie together.
#pragma once

#include <memory>

#include "core/affine.h"
#include "core/hash_table.h"
#include "gfx/image_store.h"

namespace quadrille {

// Premultiplied RGBA, in rows that are `stride` apart.
struct PixelView {
    const uint32_t* first = nullptr;
    glm::ivec2 size{};
    int stride = 0;

    const uint32_t* at(glm::ivec2 point) const {
        return first + ptrdiff_t{point.y} * stride + point.x;
    }
};

// What is left of some pixels once their clear sides have been trimmed. It may be nothing.
struct GlyphPicture {
    gfx::ImageId image;
    PixelView pixels;
    glm::ivec2 corner{};   // in the image
    glm::ivec2 trimmed{};  // from the top and the left
};

class GlyphAtlas {
public:
    static constexpr int kSheetSide = 1024;
    static constexpr int kTileSide = 256;  // the most for one picture

    explicit GlyphAtlas(gfx::ImageStore& images) : images_(images) {}

    // The pointer lasts until the next find or add, and the picture until a sweep starts.
    const GlyphPicture* find(uint64_t key) {
        const GlyphPicture* picture = pictures_.find(key);
        return picture ? picture : findOld(key);
    }
    const GlyphPicture& add(uint64_t key, const PixelView& pixels);
    // Three texels square, with only the middle row white.
    const GlyphPicture& stripe();

    // Labels' quads count against the budget too, or scrolling would keep them all.
    void countQuads(size_t count);
    bool isOverBudget() const { return load_ > budget_; }
    void startSweep();
    void finishSweep();

    size_t bytes() const;
    // A sheet that has been destroyed since this was last asked, for each GPU to forget.
    gfx::ImageId takeDestroyed();

private:
    static constexpr int kShelfStep = 4;
    static constexpr size_t kLeastBudget = 1'500'000;

    enum class Use : uint8_t { Current, Old, Spare };
    struct Sheet {
        gfx::ImageId image;
        gfx::PixelRows rows;
        Use use = Use::Spare;
    };
    // Where the next picture of its height, or the next shelf, will go.
    struct Cursor {
        Sheet* sheet = nullptr;
        glm::ivec2 corner{};
    };

    const GlyphPicture* findOld(uint64_t key);
    Sheet* openSheet();
    GlyphPicture copy(const PixelView& pixels, glm::ivec2 trimmed);

    gfx::ImageStore& images_;
    std::vector<std::unique_ptr<Sheet>> sheets_;
    std::vector<gfx::ImageId> destroyed_;
    std::array<Cursor, kTileSide / kShelfStep> shelves_{};
    Cursor nextShelf_;
    HashTable<GlyphPicture> pictures_;
    HashTable<GlyphPicture> oldPictures_;
    // In texels.
    size_t load_ = 0;
    size_t budget_ = kLeastBudget;
};

}  // namespace quadrille
