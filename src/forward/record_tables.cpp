#include "forward/record_tables.h"

namespace quadrille {

RecordTables::RecordTables(gfx::Device& device)
    : entries(device),
      origins(device),
      axes(device),
      looks(device),
      scopes(device),
      values(device),
      data(device),
      device_(device) {
    const Texel anywhere = texelOf({-1, -1, 1, 1});
    const Texel everything = texelOf(glm::vec4(-std::numeric_limits<float>::infinity()));
    const std::array<Texel, kClipTexels> clip{
        texelOf({0, 0, 1, 1}), {}, anywhere, {}, anywhere, everything};
    data.update(leaseData(noClip_, kClipTexels), clip);
}

uint32_t RecordTables::leaseData(Lease& lease, uint32_t texels) {
    lease.fit(dataRoom_, texels);
    data.reserve(dataRoom_.end());
    return lease.first();
}

uint32_t RecordTables::leaseRecords(Lease& lease, uint32_t count) {
    lease.fit(recordRoom_, count);
    origins.reserve(recordRoom_.end());
    axes.reserve(recordRoom_.end());
    looks.reserve(recordRoom_.end());
    return lease.first();
}

EntryRange RecordTables::writeEntries(Lease& lease, std::span<const uint32_t> list) {
    const auto count = static_cast<uint32_t>(list.size());
    lease.fit(entryRoom_, count);
    entries.reserve(entryRoom_.end());
    if (count > 0) entries.update(lease.first(), list);
    return {lease.first(), count};
}

bool RecordTables::hasRoomFor(size_t texels) const {
    // A lost context has no limit to give, and any that runs has this one.
    const size_t rows = std::max(device_.maxTextureSize(), gfx::Table::kWidth);
    // Small leases are never refused, so a quarter is kept for them.
    const size_t most = std::min<size_t>(rows * gfx::Table::kWidth, entry::kAddress) / 4 * 3;
    if ((dataRoom_.end() + texels) / 4 * 5 <= most) return true;
    return texels <= most &&
           dataRoom_.endAfter(dataRoom_.roundUp(texels)) <= std::max<size_t>(most, dataRoom_.end());
}

}  // namespace quadrille
