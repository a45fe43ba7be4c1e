#include "batch/patchwork_writer.h"

namespace quadrille {
namespace {

// A room may have this many idle entries, besides as many as it uses.
constexpr uint32_t kIdleEntries = 32;

using Copy = PatchworkCopies::Copy;

void putMoving(RecordTables& tables, uint32_t head, const Copy& copy, const Patchwork& patchwork) {
    RecordTables::Texel* to = tables.data.edit(head, patchwork.movingTexels());
    const uint32_t points = head + patchwork.movingTexels() - patchwork.points.size();
    *to++ = texelOf({patchwork.box.low, 1.0 / patchwork.box.size()});
    for (const PatchRun& run : patchwork.runs)
        *to++ = {copy.patches + run.first, run.count, points, copy.texels};
    std::ranges::copy(patchwork.points.items(), to);
}

void putWhole(RecordTables& tables, uint32_t head, Copy& copy, const Patchwork& patchwork) {
    copy.layout = patchwork.layout;
    copy.patches = head + patchwork.movingTexels();
    copy.texels = copy.patches + patchwork.patches.size();
    RecordTables::Texel* to = tables.data.edit(head, patchwork.texelCount());
    to = std::ranges::copy(patchwork.patches.items(), to + patchwork.movingTexels()).out;
    std::ranges::copy(patchwork.texels.items(), to);
    putMoving(tables, head, copy, patchwork);
}

// Zero if the GPU has no room.
uint32_t takeRoom(RecordTables& tables, Lease& lease, uint32_t texels) {
    // A lease that grows takes a quarter more than it is asked for.
    const bool fits = texels <= lease.size() || tables.hasRoomFor(texels + texels / 4);
    return fits ? tables.leaseData(lease, texels) : 0;
}

bool holds(const PatchRun& room, const PatchRun& run) {
    // An idle room of another blend mode could cost two draws.
    const uint32_t idle = run.room > 0 || run.blend == BlendMode::Normal ? kIdleEntries : 0;
    return room.blend == run.blend && room.room >= run.room && room.room <= 2 * run.room + idle &&
           (room.hasDark || !run.hasDark) &&
           std::ranges::all_of(run.images(), [&](gfx::ImageId id) { return room.hasImage(id); });
}

}  // namespace

std::shared_ptr<PatchworkCopies::Copy> PatchworkCopies::in(const RecordTables& tables) {
    std::erase_if(copies_, [](const std::weak_ptr<Copy>& copy) { return copy.expired(); });
    for (const std::weak_ptr<Copy>& each : copies_) {
        if (std::shared_ptr<Copy> copy = each.lock(); copy->tables == &tables) return copy;
    }
    auto copy = std::make_shared<Copy>(Copy{&tables, id_});
    copies_.push_back(copy);
    return copy;
}

uint32_t PatchworkRecords::upload(RecordTables& tables, const PatchworkChoice& choice) {
    if (!copy_ || copy_->owner != choice.copies.id()) copy_ = choice.copies.in(tables);
    PatchworkCopies::Copy& copy = *copy_;
    if (copy.revision == choice.revision) return copy.heads[choice.index];

    if (const Patchwork& patchwork = choice.chosen(); !patchwork.hasLayout) {
        const uint32_t head = takeRoom(tables, copy.moving, patchwork.movingTexels());
        if (head == 0) return 0;
        putMoving(tables, head, copy, patchwork);
        copy.heads[0] = head;
    } else {
        uint32_t texels = 0;
        for (const Patchwork& each : choice.all) texels += each.texelCount();
        uint32_t head = takeRoom(tables, copy.data, texels);
        if (head == 0) return 0;
        copy.heads.clear();
        for (const Patchwork& each : choice.all) {
            putWhole(tables, head, copy, each);
            copy.heads.push_back(std::exchange(head, head + each.texelCount()));
        }
    }
    copy.revision = choice.revision;
    return copy.heads[choice.index];
}

bool PatchworkRecords::roomsHold(const PatchworkChoice& choice) const {
    size_t next = 0;
    for (uint32_t index = 0; const PatchRun& run : choice.chosen().runs) {
        if (run.section == choice.section) {
            if (next == rooms_.size() || rooms_[next].run != index) return false;
            if (!holds(rooms_[next++].held, run)) return false;
        }
        ++index;
    }
    return next == rooms_.size();
}

bool PatchworkRecords::fitRooms(const PatchworkChoice& choice, const gfx::ImageStore& images) {
    // A room may still name an image that is no longer shown.
    if (!std::ranges::all_of(rooms_, [&](const Room& room) { return room.held.isIn(images); }))
        rooms_.assign(1, {UINT32_MAX});
    if (roomsHold(choice)) return false;
    size_t next = 0;
    for (uint32_t index = 0; const PatchRun& run : choice.chosen().runs) {
        if (run.section == choice.section) {
            if (next == rooms_.size()) rooms_.emplace_back();
            Room& room = rooms_[next++];
            if (room.run != index || !holds(room.held, run)) {
                // One that grows takes some to spare, since clipping cuts anew on every frame.
                const bool grows = room.held.room > 0 && room.held.room < run.room;
                room = {index, run};
                if (grows) room.held.room += run.room / 8;
            }
        }
        ++index;
    }
    rooms_.resize(next);
    hasStubs_ = false;
    return true;
}

uint32_t PatchworkRecords::entryCount() const {
    uint32_t count = 0;
    for (const Room& room : rooms_) count += room.held.room;
    return count;
}

uint32_t PatchworkRecords::writeStubs(RecordTables& tables, uint32_t record) {
    if (hasStubs_) return stubs_.first();
    const uint32_t count = entryCount();
    if (count == 0) return 0;
    RecordTables::Texel* to = tables.data.edit(tables.leaseData(stubs_, count), count);
    for (const Room& room : rooms_) {
        for (uint32_t place = 0; place < room.held.room; ++place)
            *to++ = {room.run, place, 0, record};
    }
    hasStubs_ = true;
    return stubs_.first();
}

}  // namespace quadrille
