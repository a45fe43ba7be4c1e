// Step 4 of a frame: packs the chunks that have changed, and joins all of a layer's chunks into
// models if any did. Nothing is drawn here.
#pragma once

#include "pipeline/layer.h"

namespace quadrille {

class LayerPacker {
public:
    LayerPacker(gfx::Device& device, const Stores& stores, RecordStore& records,
                const ClipTable& clips, TiltTable& tilts)
        : stores_(stores),
          records_(records),
          tilts_(tilts),
          packer_(device, stores, records, clips, tilts) {}

    // It leaves the journal with no changes to chunks.
    void pack(Layer& layer, PackingRules rules);

private:
    void checkRules(Layer& layer, PackingRules rules);
    // Returns whether the models must be made again.
    bool checkMaterials(Layer& layer) const;
    bool packChunks(Layer& layer);

    const Stores stores_;
    RecordStore& records_;
    TiltTable& tilts_;
    ChunkPacker packer_;
    CommandList scratch_;
};

}  // namespace quadrille
