// The finished pictures of isolated nodes, kept so that one which has only moved is not drawn
// again. They share a few square pages, so that neighbours are shown in one draw.
#pragma once

#include "forward/filter_runner.h"
#include "material/shelf_packer.h"

namespace quadrille {

class PictureCache {
public:
    static constexpr int kLargestSide = 2048;
    static constexpr int64_t kMostTexels = 16 << 20;

    // All that a picture depends on, and where its node is.
    struct Likeness {
        uint64_t signature = 0;
        glm::dmat2 toPixels{0.0};
        glm::dvec2 origin{};   // in pixels
        bool isCrisp = false;  // it has text or pixel art, which resampling would blur
    };

    struct Page {
        Page(gfx::Device& device, int givenSide);

        gfx::RenderTarget target;
        ShelfPacker packer;
        int side;
        uint32_t pictures = 0;
        uint32_t usedAt = 0;
    };

    // For one node in one view.
    struct Entry {
        int32_t camera = 0;
        Likeness drawn;
        Page* page = nullptr;  // null while it has no picture
        glm::ivec2 corner{}, size{};
        Box area;
        double texel = 1;

        // These are frames.
        uint32_t seenAt = 0;
        uint32_t changedAt = 0;
        uint32_t movedAt = 0;
        uint32_t refusedUntil = 0;
        glm::dvec2 lastOrigin{};
    };

    // With an entry that has a picture, `area` is where to show that. Otherwise the node must be
    // drawn, and `isWorthKeeping` says whether to offer the result.
    struct Answer {
        const Entry* kept = nullptr;
        Box area;
        bool isWorthKeeping = false;
    };

    explicit PictureCache(gfx::Device& device) : device_(device) {}

    Answer find(uint32_t key, const View& view, const Likeness& now);
    // For a node that is in view and is about to be drawn. It lasts until the next view.
    Entry& restart(uint32_t key, const View& view, const Likeness& now);
    // Copies the picture if there is room. The device then draws into that picture.
    void keep(Entry& entry, const FilterPicture& picture);
    // For one that cannot be kept, so that no frame tries again soon.
    void refuse(Entry& entry) const;

    // Whether a picture was shown off its pixels since the last call, so that more frames must
    // follow for it to be drawn truly once it rests.
    bool takeUnsettled() { return std::exchange(isUnsettled_, false); }
    // After a frame that drew the screen has been submitted.
    void endFrame();
    void clear();

private:
    Entry* entryOf(uint32_t key, int32_t camera);
    bool place(Entry& entry);
    static void release(Entry& entry);
    void dropIdle(uint32_t frames);

    gfx::Device& device_;
    std::vector<std::vector<Entry>> entries_;  // by key
    std::vector<std::unique_ptr<Page>> pages_;
    uint32_t frame_ = 1000;  // so that zero is long ago
    uint32_t settled_ = 0;   // in this frame
    uint32_t fullAt_ = 0;
    bool isUnsettled_ = false;
};

}  // namespace quadrille
