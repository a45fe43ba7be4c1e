// Two materials share a draw while their values are equal. This remembers each such decision, so
// that a change to a material costs a check, and a new packing only if an answer differs.
#pragma once

#include "material/material_store.h"

namespace quadrille {

class MaterialMeetings {
public:
    void clear() { meetings_.clear(); }

    // For two materials of one effect.
    bool drawAlike(const MaterialStore& materials, MaterialId first, MaterialId second) {
        if (first == second) return true;
        meetings_.push_back(
            {first, second, materials.find(first)->drawsLike(*materials.find(second))});
        return meetings_.back().wereAlike;
    }
    // For a material that must stay usable.
    void add(MaterialId material) {
        if (material) meetings_.push_back({material, material, true});
    }

    bool stillHold(const MaterialStore& materials) const {
        return std::ranges::all_of(meetings_, [&](const Meeting& meeting) {
            const Material* first = materials.find(meeting.first);
            const Material* second = materials.find(meeting.second);
            return first && second &&
                   (first == second || first->drawsLike(*second) == meeting.wereAlike);
        });
    }

private:
    struct Meeting {
        MaterialId first;
        MaterialId second;
        bool wereAlike;
    };

    std::vector<Meeting> meetings_;
};

}  // namespace quadrille
