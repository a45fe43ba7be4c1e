// A table of floats that vertex shaders read with texelFetch, four to a texel. It is kept in memory
// too, and the rows that were edited travel when it is next bound.
#pragma once

#include <vector>

#include "gfx/resource.h"

namespace quadrille::gfx {

class DataTexture final : public Resource {
public:
    static constexpr uint32_t kWidth = 128;
    static constexpr uint32_t kFloatsPerRow = 4 * kWidth;

    explicit DataTexture(Device& device) : Resource(device, Kind::Texture) {}

    void resize(uint32_t rows);

    // Floats [first, end), to write before the next bind.
    float* edit(uint32_t first, uint32_t end) {
        for (uint32_t row = first / kFloatsPerRow; row * kFloatsPerRow < end; ++row)
            editedRows_[row] = usedRows_[row] = 1;
        edited_ = true;
        return &floats_[first];
    }
    const float* floats() const { return floats_.data(); }

    void bind(uint32_t unit);

private:
    void create(uint32_t unit);
    void upload(uint32_t unit, uint32_t firstRow, uint32_t endRow);

    std::vector<float> floats_;
    std::vector<uint8_t> editedRows_;
    std::vector<uint8_t> usedRows_;  // that have ever been edited
    bool edited_ = false;
};

}  // namespace quadrille::gfx
