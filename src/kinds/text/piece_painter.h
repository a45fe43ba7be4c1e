// Finds the pictures of pieces, and has the host paint the missing ones together on one canvas.
// A picture is white and is tinted, so it serves many colours, unless the font gives it its own.
#pragma once

#include "kinds/text/font_cache.h"
#include "kinds/text/stamp.h"

namespace quadrille {

class PiecePainter {
public:
    // Lengths are in the label's texels.
    struct Placement {
        PieceId piece;
        glm::dvec2 start;  // of its baseline, whose y is whole
        double density;    // texels to a pixel of its face
        const Span& span;
        double strokeWidth;  // in pixels of its face, or zero for its fill
        bool isShown;        // otherwise it is only painted
    };

    PiecePainter(TextHost& host, FontCache& fonts, GlyphAtlas& atlas, double& work)
        : host_(host), fonts_(fonts), atlas_(atlas), work_(work) {}

    // Adds a stamp for each of its tiles that meets the area. False if any is queued instead.
    bool stamp(const Placement& placed, const Box& area, std::vector<Stamp>& out);
    void paintQueued();
    void clearQueue();

private:
    struct Queued {
        uint64_t key;
        PieceId piece;
        bool keepsColors;
        PaintJob job;
    };

    void paintTogether(std::span<Queued> batch, glm::ivec2 size);
    void keep(const Queued& queued, int stride);

    TextHost& host_;
    FontCache& fonts_;
    GlyphAtlas& atlas_;
    double& work_;
    std::vector<Queued> queue_;
    HashTable<bool> isQueued_;
    std::vector<uint32_t> canvas_;
};

}  // namespace quadrille
