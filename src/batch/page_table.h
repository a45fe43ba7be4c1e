// What the vertex shader knows of one page's cells, in one texture so that a draw binds only one.
// It is made of planes, each a whole number of rows, so that what changes on every frame travels
// without the rest. In order, with their floats for each cell:
//
//   axes 4 | origin 2 | attributes, 1 each | four facts about the frame, 4 each | clip 1 | tint 2
//
// Only a page that effects draw has attributes and facts, only one with clipped cells the next, and
// only one with particles the last.
// Attributes follow the origins so that the two, which tend to change together, are one upload.
#pragma once

#include <algorithm>
#include <glm/vec4.hpp>
#include <optional>

#include "gfx/data_texture.h"

namespace quadrille {

class PageTable {
public:
    static constexpr uint32_t kFacts = 4;

    explicit PageTable(gfx::Device& device) : texture_(device) {}

    // True if it has grown, and everything must be written again.
    bool reserve(uint32_t cells, std::optional<uint32_t> values, bool clips, bool tints) {
        const bool hasPlanes = values <= values_ && clips <= hasClips_ && tints <= hasTints_;
        if (cells <= capacity() && hasPlanes) return false;
        hasClips_ |= clips;
        hasTints_ |= tints;
        planeRows_ = std::max(planeRows_, (cells + kCellsPerRow - 1) / kCellsPerRow);
        values_ = std::max(values_, values);
        texture_.resize((tintsAt() + (hasTints_ ? 2 : 0)) * planeRows_);
        return true;
    }

    // For cells [first, end).
    float* editAxes(uint32_t first, uint32_t end) { return edit(0, 4, first, end); }
    float* editOrigins(uint32_t first, uint32_t end) { return edit(kOriginsAt, 2, first, end); }
    float* editValues(uint32_t index, uint32_t first, uint32_t end) {
        return edit(kValuesAt + index, 1, first, end);
    }
    float* editFacts(uint32_t index, uint32_t first, uint32_t end) {
        return edit(factsAt() + 4 * index, 4, first, end);
    }

    float* editClips(uint32_t first, uint32_t end) { return edit(clipsAt(), 1, first, end); }
    float* editTints(uint32_t first, uint32_t end) { return edit(tintsAt(), 2, first, end); }
    bool hasTints() const { return hasTints_; }

    const float* clips() const { return texture_.floats() + size_t{clipsAt()} * capacity(); }
    const float* axes() const { return texture_.floats(); }
    const float* origins() const { return texture_.floats() + size_t{kOriginsAt} * capacity(); }
    // As shaders/cell.glsl takes it.
    glm::vec4 layout() const { return {planeRows_, factsAt(), clipsAt(), tintsAt()}; }
    gfx::DataTexture& texture() { return texture_; }

private:
    static constexpr uint32_t kCellsPerRow = gfx::DataTexture::kFloatsPerRow;
    static constexpr uint32_t kOriginsAt = 4;
    static constexpr uint32_t kValuesAt = 6;

    uint32_t capacity() const { return planeRows_ * kCellsPerRow; }
    uint32_t factsAt() const { return kValuesAt + values_.value_or(0); }
    uint32_t clipsAt() const { return factsAt() + (values_ ? 4 * kFacts : 0); }
    uint32_t tintsAt() const { return clipsAt() + (hasClips_ ? 1 : 0); }
    float* edit(uint32_t plane, uint32_t floats, uint32_t first, uint32_t end) {
        return texture_.edit(plane * capacity() + floats * first,
                             plane * capacity() + floats * end);
    }

    gfx::DataTexture texture_;
    uint32_t planeRows_ = 0;  // of a plane with one float for each cell
    std::optional<uint32_t> values_;
    bool hasClips_ = false;
    bool hasTints_ = false;
};

}  // namespace quadrille
