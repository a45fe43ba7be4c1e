// Passes a picture through filters, from one pooled target to the next. Positions are in the pixels
// of the view.
#pragma once

#include "forward/material_values.h"
#include "forward/target_pool.h"
#include "forward/view.h"
#include "material/program_cache.h"

namespace quadrille {

// The top left part of a pooled target. The rest of it is clear.
struct FilterPicture {
    gfx::RenderTarget* target = nullptr;
    Box area;
    double texel = 1;        // pixels to a texel; a wide blur works on fewer
    bool isFlipped = false;  // as a copy of the canvas is; the rest of a copy is not clear

    glm::ivec2 size() const { return glm::ceil(area.size() / texel); }
    // The pixels that the whole target stands for.
    glm::dvec2 span() const { return glm::dvec2(target->size()) * texel; }
    View view() const {
        return {.targetSize = span(), .targetOrigin = area.low, .toCanvas = false};
    }
    Affine pixelsToUv() const {
        const glm::dvec2 scale = glm::dvec2(1, isFlipped ? -1 : 1) / span();
        return scaleAndMove(scale,
                            -glm::dvec2(area.low.x, isFlipped ? area.high.y : area.low.y) * scale);
    }
};

// Of an upright transform.
inline glm::vec4 scaleAndOffsetOf(const Affine& transform) {
    return {transform[0].x, transform[1].y, transform[2]};
}

// Where one node's filters apply, in one view.
struct FilterPlace {
    Box area;                  // whole pixels: all that is worked on
    Box bounds;                // of what the node draws
    glm::dmat2 toPixels{1.0};  // for the filters' lengths
    double padding = 0;        // of all the filters, in the same units
    // The bounds fill the view, and there may be more beyond them, which every filter must keep.
    bool isOpen = false;
};

class FilterRunner {
public:
    FilterRunner(gfx::Device& device, ProgramCache& programs, const MaterialStore& materials,
                 TargetPool& pool)
        : device_(device), programs_(programs), materials_(materials), pool_(pool) {}

    // It is clear, and the device then draws into it.
    FilterPicture open(const Box& area, double texel = 1);
    // These take over the pictures that they are given, but for the backdrop. Only a filter that
    // reads that needs one.
    FilterPicture apply(FilterPicture picture, std::span<const MaterialId> filters,
                        const FilterPlace& place, const FilterPicture& backdrop);
    FilterPicture applyMask(const FilterPicture& picture, const FilterPicture& mask,
                            bool byLuminance);

private:
    using Settings = std::array<glm::vec4, 7>;

    void drawStep(FilterStep step, const FilterPicture& from, const FilterPicture& second,
                  const View& to, const Settings& settings, gfx::DrawCall call);
    // These leave the pictures that they are given with the caller.
    FilterPicture runStep(FilterStep step, const FilterPicture& from, const Settings& settings,
                          double texel, const FilterPicture* second = nullptr);
    FilterPicture blur(const FilterPicture& from, double deviation);
    FilterPicture extend(const FilterPicture& from, const Box& bounds);
    FilterPicture recolor(const FilterPicture& from, std::span<const float> matrix);
    FilterPicture addShadow(const FilterPicture& from, std::span<const float> shadow,
                            const glm::dmat2& toPixels);
    FilterPicture runPass(const FilterPicture& from, const Material& material, const Pass& pass,
                          const FilterPlace& place, double padding,
                          const std::array<FilterPicture, 2>& others);

    gfx::Device& device_;
    ProgramCache& programs_;
    const MaterialStore& materials_;
    TargetPool& pool_;
    MaterialValues values_;
};

}  // namespace quadrille
