#include "pipeline/layer_packer.h"

namespace quadrille {

void LayerPacker::pack(Layer& layer, PackingRules rules) {
    records_.writeStale();
    tilts_.forget();
    checkRules(layer, rules);
    bool isOutdated = checkMaterials(layer);
    if (layer.journal.chunkChanges != 0) isOutdated |= packChunks(layer);
    if (!isOutdated && layer.batchedOrder == layer.order.revision()) return;
    layer.batcher.batch(layer.order.chunks());
    layer.batchedOrder = layer.order.revision();
    layer.journal.hasChanged = true;
    layer.journal.nodeChanges |= dirty::kStructure;
}

void LayerPacker::checkRules(Layer& layer, PackingRules rules) {
    const PackingRules before = std::exchange(layer.rules, rules);
    const bool reclips = before.clipsInShader != rules.clipsInShader;
    const bool reblends = before.addsWithoutBreak != rules.addsWithoutBreak;
    if (!reclips && !reblends) return;
    for (const Chunk* chunk : layer.order.chunks()) {
        if ((reclips && chunk->hasGroups) || (reblends && chunk->hasAdditive))
            layer.journal.mark(chunk->id, chunk_change::kRepack);
    }
}

bool LayerPacker::checkMaterials(Layer& layer) const {
    if (layer.materialRevision == stores_.materials.revision()) return false;
    for (const Chunk* chunk : layer.order.chunks()) {
        if (!chunk->meetings.stillHold(stores_.materials))
            layer.journal.mark(chunk->id, chunk_change::kRepack);
    }
    return !layer.batcher.stillHolds();
}

bool LayerPacker::packChunks(Layer& layer) {
    Journal& journal = layer.journal;
    const bool repacks = journal.chunkChanges & chunk_change::kRepack;
    if (repacks) layer.order.balance(scratch_);
    const uint32_t revision = layer.batcher.scene().revision = records_.tables.nextRevision();
    for (Chunk* chunk : layer.order.chunks()) {
        const uint8_t changes = journal.chunks[chunk->id];
        if (changes & chunk_change::kRepack) {
            packer_.pack(*chunk, layer.rules);
        } else if (changes & chunk_change::kMoved) {
            for (const Slot tilt : chunk->tilts) tilts_.addressOf(tilt);
        } else {
            continue;
        }
        for (Segment& segment : chunk->segments.items()) segment.revision = revision;
    }
    std::ranges::fill(journal.chunks, 0);
    journal.chunkChanges = 0;
    return repacks;
}

}  // namespace quadrille
