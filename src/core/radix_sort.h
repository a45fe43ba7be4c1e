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
        keys_.resize(values.size());
        double* key = keys_.data();
        for (const uint32_t value : values) *key++ = keyOf(value);
        sortByKeys(values);
    }

private:
    struct Item {
        uint32_t digits;
        uint32_t index;  // before sorting
    };

    void sortByKeys(std::span<uint32_t> values);
    void sortAsFloats(std::span<Item> items);
    void sortTies(std::span<Item> items);
    void sortByDigits(std::span<Item> items);

    std::vector<double> keys_;
    std::vector<Item> items_;
    std::vector<Item> scratch_;
};

}  // namespace quadrille
