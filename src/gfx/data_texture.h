// A table of floats that vertex shaders read with texelFetch: entry i is at (i % 128, i / 128).
// It is kept in memory too, and the rows that were edited travel when it is next bound.
#pragma once

#include <span>
#include <vector>

#include "gfx/resource.h"

namespace quadrille::gfx {

class DataTexture final : public Resource {
public:
    static constexpr uint32_t kWidth = 128;

    // An entry has 2 or 4 floats.
    DataTexture(Device& device, uint32_t floatsPerEntry)
        : Resource(device, Kind::Texture), floatsPerEntry_(floatsPerEntry) {}

    // Grows if it is smaller, keeping the contents.
    void reserve(uint32_t entries);

    // Entries [first, end), to write before the next bind.
    float* edit(uint32_t first, uint32_t end) {
        for (uint32_t row = first / kWidth; row * kWidth < end; ++row) editedRows_[row] = 1;
        return &floats_[size_t{first} * floatsPerEntry_];
    }

    const float* floats() const { return floats_.data(); }

    void bind(uint32_t unit);

private:
    void create(uint32_t unit);
    void upload(uint32_t unit, uint32_t firstRow, uint32_t endRow);

    uint32_t floatsPerEntry_;
    std::vector<float> floats_;
    std::vector<uint8_t> editedRows_;
};

}  // namespace quadrille::gfx
