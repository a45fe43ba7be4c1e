#include "batch/source_writer.h"

#include "batch/data_writer.h"
#include "scene/node_math.h"

namespace quadrille {

QuadSource::Change SourceRecords::write(const Stores& stores, RecordStore& records, Slot slot,
                                        QuadSource::Change change) {
    using enum QuadSource::Change;
    constexpr uint32_t kTexels = DataWriter::kTileTexels;
    const NodeStore& nodes = stores.nodes;
    const NodeBlock& b = nodes.block(slot);
    const QuadSource& source = nodes.sourceOf(slot);
    const uint32_t count = source.count();
    RecordTables& tables = records.tables;

    const uint32_t own = records.recordOf(slot);
    NodeFacts facts{layerTransform(nodes, slot), worldColor(nodes, slot), tables.looks[own].picture,
                    b.material(slot) ? tables.valueRows : 0};
    for (uint32_t i = 0; i < facts.valueRows; ++i) facts.values[i] = b.extras->values[i][slot];
    const std::optional<NodeFacts> before = std::exchange(written_, std::nullopt);
    if (!before || count != count_) change = std::max(change, Layout);
    if (before != facts) change = std::max(change, Moved);

    if (change >= Layout) {
        records.leaseRecords(slot, records_, count);
        if (source.hasTiles()) tables.leaseData(pictures_, kTexels * count);
        count_ = count;
    }
    written_ = facts;
    if (count == 0 || change == None) return change;

    const auto repaint = [&](uint32_t tile) {
        DataWriter::putPicture(tables.data.edit(pictures_.first() + kTexels * tile, kTexels),
                               source.pictureOf(tile));
    };
    for (const uint32_t tile : source.repainted()) repaint(tile);
    if (change == Repainted) return change;

    QuadPlaces places{&tables.origins.edit(first(), count)->x,
                      &tables.axes.edit(first(), count)->x};
    if (!source.hasTiles()) {
        places.looks = tables.looks.edit(first(), count);
        places.ownLook = {facts.color, facts.picture};
    } else if (change >= Layout || before->color != facts.color) {
        RecordLook* looks = tables.looks.edit(first(), count);
        for (uint32_t tile = 0; tile < count; ++tile) {
            looks[tile] = {facts.color, pictures_.first() + kTexels * tile};
            if (change >= Layout) repaint(tile);
        }
    }
    if (const double shrink = largestShrink(facts.toRecords);
        source.hasTiles() && std::isfinite(shrink))
        tables.reductions.tileShrink = std::max(tables.reductions.tileShrink, shrink);
    source.place({nodes, stores.frames, slot}, places);
    if (facts.valueRows > 0 && (change >= Layout || before != facts))
        records.spreadValues(slot, first(), count);
    return change;
}

}  // namespace quadrille
