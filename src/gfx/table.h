// An array that vertex shaders read with texelFetch, from a texture of unsigned integers. It is
// kept in memory too, and what was edited is uploaded before the first draw of a frame.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "core/simd.h"
#include "gfx/resource.h"

namespace quadrille::gfx {

class Table;

// Texels [first, end) of one table.
struct TableEdit {
    Table* table;
    uint32_t first;
    uint32_t end;
    uint32_t unit;  // that draws bind the table to, and through which it is uploaded too
};

class Table : public Resource {
public:
    static constexpr uint32_t kWidth = 4096;
    // One more upload call costs about as much as copying this much.
    static constexpr uint32_t kBytesToACall = 8192;

    // Appends what the GPU lacks, in order, and forgets it. It makes the texture if need be.
    void takeEdits(std::vector<TableEdit>& edits, uint32_t unit);
    // The number of GL calls that upload() makes.
    uint32_t callsFor(const TableEdit& edit) const;
    void upload(const TableEdit& edit);

    uint32_t texture() const { return name_; }
    uint32_t texelBytes() const { return texelBytes_; }

protected:
    // Edits are tracked in parts of this many texels.
    static constexpr uint32_t kPart = 64;

    Table(Device& device, uint32_t texelBytes)
        : Resource(device, Kind::Texture), texelBytes_(texelBytes) {}
    ~Table() = default;

    void adopt(const void* texels, uint32_t rows) {
        texels_ = static_cast<const std::byte*>(texels);
        editedParts_.resize(size_t{rows} * (kWidth / kPart));
    }
    void markEdited(uint32_t first, uint32_t count) {
        uint8_t* parts = editedParts_.data();
        const uint32_t last = (first + count - 1) / kPart;
        parts[last] = 1;
        for (uint32_t part = first / kPart; part < last; ++part) parts[part] = 1;
        isEdited_ = true;
    }

private:
    void create();
    template <class Visit>
    void forEachRectangle(const TableEdit& edit, Visit visit) const;
    void uploadRectangle(uint32_t first, uint32_t width, uint32_t height);

    const uint32_t texelBytes_;
    const std::byte* texels_ = nullptr;
    std::vector<uint8_t> editedParts_;
    bool isEdited_ = false;
    uint32_t writtenEnd_ = 0;  // no texel from here on has ever been edited
    uint32_t textureRows_ = 0;
};

// A texel is one, two or four words.
template <class Texel>
class TableOf final : public Table {
public:
    explicit TableOf(Device& device) : Table(device, sizeof(Texel)) {}

    // It never shrinks. New texels are zero.
    void reserve(uint32_t count) {
        if (count <= texels_.size()) return;
        const uint32_t rows = (count + kWidth - 1) / kWidth;
        const size_t size = size_t{rows} * kWidth;
        // Doubling would waste too much of the largest allocations that a scene has.
        if (size > texels_.capacity()) texels_.reserve(std::max(size, texels_.size() / 8 * 9));
        adopt(texels_.data(), rows);
        texels_.resize(size);
    }

    // `count` is above zero. The pointer lasts until the next reserve.
    Texel* edit(uint32_t first, uint32_t count = 1) {
        markEdited(first, count);
        return &texels_[first];
    }
    // Calls change(texel) for up to `most` texels, until it leaves one alone and returns false.
    template <class Change>
    void editWhile(uint32_t first, uint32_t most, Change change) {
        uint32_t count = 0;
        for (Texel* texels = &texels_[first]; count < most && change(texels[count]);) ++count;
        if (count > 0) markEdited(first, count);
    }
    // Uploads nothing if the texels have these values already.
    void update(uint32_t first, std::span<const Texel> values) {
        auto end = static_cast<uint32_t>(values.size());
        const Texel* old = texels_.data() + first;
        // A long list that is all the same is common, and this is four times as quick.
        uint32_t same = end < kPart ? 0
                                    : simd::matchingBytes(old, values.data(), values.size_bytes()) /
                                          sizeof(Texel);
        while (same < end && old[same] == values[same]) ++same;
        while (same < end && old[end - 1] == values[end - 1]) --end;
        if (same < end) std::copy_n(&values[same], end - same, edit(first + same, end - same));
    }
    // The same for a few texels of four words, which go together if any differs.
    template <size_t Count>
    [[gnu::always_inline]] void updateFew(uint32_t first,
                                          const std::array<simd::F32x4, Count>& values) {
        simd::I32x4 differences{};
        for (size_t i = 0; i < Count; ++i) {
            differences |= simd::load<simd::I32x4>(&texels_[first + i]) ^
                           std::bit_cast<simd::I32x4>(values[i]);
        }
        if (!simd::anyLane(differences)) return;
        for (Texel* out = edit(first, Count); const simd::F32x4 value : values)
            simd::store(out++, value);
    }
    const Texel& operator[](uint32_t index) const { return texels_[index]; }
    const Texel* data() const { return texels_.data(); }

private:
    std::vector<Texel> texels_;
};

}  // namespace quadrille::gfx
