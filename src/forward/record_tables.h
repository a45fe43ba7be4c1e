// All that one renderer's vertex shaders read, as shaders/record.glsl expects it.
//
// Whatever is drawn has a record, at an address that it keeps for life: its origin, its axes and
// its look. Draw order is apart from that, in lists of entries. An entry is four vertices, and
// names a record. So changing a node touches no order, and changing the order touches no record.
#pragma once

#include "core/range_allocator.h"
#include "core/simd.h"
#include "forward/reductions.h"
#include "gfx/device.h"
#include "material/record_look.h"

namespace quadrille {

// An address in its low 26 bits, then its type, and two flags.
namespace entry {
inline constexpr uint32_t kAddress = (1U << 26U) - 1;
// The address is a record's.
inline constexpr uint32_t kQuad = 0;
inline constexpr uint32_t kFirstCell = 1U << 26U;  // and eight more, row by row
inline constexpr uint32_t kWindow = 10U << 26U;
inline constexpr uint32_t kOwnFormat = 11U << 26U;  // never drawn; it is there to be picked
// The address is among the data, where the fourth word names the record.
inline constexpr uint32_t kGlyph = 12U << 26U;
inline constexpr uint32_t kPatch = 13U << 26U;  // two triangles that share an edge, or a stub
inline constexpr uint32_t kMark = 14U << 26U;
inline constexpr uint32_t kViewMark = 15U << 26U;  // which ignores its record's placement
inline constexpr uint32_t kType = 15U << 26U;

inline constexpr uint32_t kAdds = 1U << 30U;    // writes no alpha, so that normal blending adds
inline constexpr uint32_t kScoped = 1U << 31U;  // its record names a clip or a tilt
}  // namespace entry

// Entries [first, first + count).
struct EntryRange {
    uint32_t first = 0;
    uint32_t count = 0;

    uint32_t end() const { return first + count; }
};

// What frames have had to do. Unlike time, tests can assert on it.
struct Work {
    uint32_t nodes = 0;    // that were updated, recorded, prepared or packed
    uint32_t entries = 0;  // that were measured or culled
    uint32_t chunks = 0;   // that were packed
    uint32_t scanned = 0;  // entries and hit areas that picks tried with no index
};

class RecordTables {
public:
    using Texel = glm::uvec4;
    // A clip is a texel of radii and sides, two for each of two shapes, and its box.
    static constexpr uint32_t kClipTexels = 6;
    static constexpr uint32_t kEntryGranule = 16;
    static constexpr uint32_t kRecordGranule = 64;

    explicit RecordTables(gfx::Device& device);

    std::array<gfx::Table*, gfx::kTableUnits> all() {
        return {&entries, &origins, &axes, &looks, &data, &scopes, &values};
    }

    // These make a lease hold so many, and return its first address.
    uint32_t leaseData(Lease& lease, uint32_t texels);
    uint32_t leaseRecords(Lease& lease, uint32_t count);
    // Uploads only the part that differs from what is there.
    EntryRange writeEntries(Lease& lease, std::span<const uint32_t> list);
    // Whether the GPU's largest texture could take this many more texels of data.
    bool hasRoomFor(size_t texels) const;

    uint32_t recordOf(uint32_t anEntry) const {
        const uint32_t address = anEntry & entry::kAddress;
        return (anEntry & entry::kType) >= entry::kGlyph ? data[address].w : address;
    }
    // For a stub of a patchwork, how many of its run lie before it. They all have its record.
    uint32_t stubsBefore(uint32_t anEntry) const {
        if ((anEntry & entry::kType) != entry::kPatch) return 0;
        const Texel& patch = data[anEntry & entry::kAddress];
        return patch.z == 0 ? patch.y : 0;
    }
    // The address of the entry's clip or tilt, or zero.
    uint32_t scopeOf(uint32_t anEntry) const {
        return anEntry & entry::kScoped ? scopes[recordOf(anEntry)] : 0;
    }
    // These two give (low x, low y, -high x, -high y), so that one comparison tests all four sides.
    [[gnu::always_inline]] simd::F32x4 boxOf(uint32_t record) const {
        using namespace simd;
        const auto sides = load<F32x4>(&axes[record]);
        const F32x4 signs{1, 1, -1, -1};
        const auto pair = load<double>(&origins[record]);
        return std::bit_cast<F32x4>(F64x2{pair, pair}) * signs +
               minimum(pick<0, 1, 0, 1>(sides) * signs, F32x4{}) +
               minimum(pick<2, 3, 2, 3>(sides) * signs, F32x4{});
    }
    simd::F32x4 clipBoxAt(uint32_t address) const {
        return simd::load<simd::F32x4>(&data[address + kClipTexels - 1]);
    }

    // How far into their tables the ranges reach, all together.
    uint32_t extent() const { return entryRoom_.end() + recordRoom_.end() + dataRoom_.end(); }
    // Never the same twice.
    uint32_t nextRevision() { return ++revision_; }

    gfx::TableOf<uint32_t> entries;
    // By record. A point of the unit square lies at  origin + x * axes.xy + y * axes.zw.
    gfx::TableOf<glm::vec2> origins;
    gfx::TableOf<glm::vec4> axes;
    gfx::TableOf<RecordLook> looks;
    gfx::TableOf<uint32_t> scopes;
    // An effect's attributes. Each row of records has `valueRows` rows here, one for each float.
    gfx::TableOf<float> values;
    uint32_t valueRows = 0;
    // Pictures, grids, marks, glyphs, patches, vertices, clips and tilts; see batch/data_writer.h.
    // Address zero is a clip that keeps everything.
    gfx::TableOf<Texel> data;

    Reductions reductions;
    mutable Work work;

private:
    gfx::Device& device_;
    RangeAllocator entryRoom_{kEntryGranule};
    RangeAllocator recordRoom_{kRecordGranule};
    RangeAllocator dataRoom_{4};
    Lease noClip_;
    uint32_t revision_ = 0;
};

inline RecordTables::Texel texelOf(glm::vec4 floats) {
    return std::bit_cast<RecordTables::Texel>(floats);
}

}  // namespace quadrille
