// A stable sort of 32-bit values by double keys, in linear time. It keeps its scratch memory, where
// std::stable_sort would allocate on every call.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace quadrille {

class RadixSorter {
public:
    // `keyOf(value)` must give a double that is not NaN.
    template <class KeyOf>
    void sort(std::span<uint32_t> values, KeyOf keyOf) {
        const auto byKey = [&](uint32_t a, uint32_t b) { return keyOf(a) < keyOf(b); };
        size_t sorted = 1;
        while (sorted < values.size() && !byKey(values[sorted], values[sorted - 1])) ++sorted;
        if (sorted >= values.size()) return;

        items_.resize(values.size());
        for (size_t i = 0; i < values.size(); ++i) items_[i] = {keyOf(values[i]), 0, values[i]};
        sortItems();
        for (size_t i = 0; i < values.size(); ++i) values[i] = items_[i].value;
    }

private:
    struct Item {
        double key;
        uint32_t digits;
        uint32_t value;
    };

    void sortItems();
    void sortTies(std::span<Item> items);
    void sortByDigits(std::span<Item> items);

    std::vector<Item> items_;
    std::vector<Item> scratch_;
};

}  // namespace quadrille
