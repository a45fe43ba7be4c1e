#include "core/radix_sort.h"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

namespace quadrille {
namespace {

constexpr size_t kInsertionLimit = 48;
constexpr uint32_t kDigitBits = 11;
constexpr uint32_t kDigitValues = 1U << kDigitBits;

// Bits that order as the number does. Adding zero turns -0 into +0, so that the two tie.
template <class Bits, class Real>
Bits orderedBits(Real key) {
    const auto bits = std::bit_cast<Bits>(key + 0);
    constexpr Bits kSign = ~(~Bits{0} >> 1U);
    return bits & kSign ? ~bits : bits | kSign;
}

}  // namespace

void RadixSorter::sortByKeys(std::span<uint32_t> values) {
    items_.resize(values.size());
    scratch_.resize(values.size());
    if (std::ranges::is_sorted(keys_)) return;

    const std::span items(items_);
    const double* keys = keys_.data();
    for (uint32_t i = 0; i < items.size(); ++i) {
        items[i] = {orderedBits<uint32_t>(static_cast<float>(keys[i])), i};
    }
    if (items.size() <= kInsertionLimit) {
        sortTies(items);
    } else {
        sortAsFloats(items);
    }
    for (Item& item : items) item.index = values[item.index];
    std::ranges::transform(items, values.begin(), &Item::index);
}

// A float holds seven decimal digits, which tells nearly all real keys apart.
// Sorting by that and then mending the ties takes half the passes of a full 64-bit sort.
void RadixSorter::sortAsFloats(std::span<Item> items) {
    sortByDigits(items);
    for (size_t first = 0; first + 1 < items.size(); ++first) {
        if (items[first].digits != items[first + 1].digits) continue;
        size_t end = first + 2;
        while (end < items.size() && items[end].digits == items[first].digits) ++end;
        sortTies(items.subspan(first, end - first));
        first = end - 1;
    }
}

// For a few items, or for many whose keys are equal as floats.
void RadixSorter::sortTies(std::span<Item> items) {
    const auto keyOf = [keys = keys_.data()](const Item& item) { return keys[item.index]; };
    if (items.size() <= kInsertionLimit) {
        for (size_t i = 1; i < items.size(); ++i) {
            const Item item = items[i];
            size_t to = i;
            for (; to > 0 && keyOf(item) < keyOf(items[to - 1]); --to) items[to] = items[to - 1];
            items[to] = item;
        }
    } else if (!std::ranges::is_sorted(items, {}, keyOf)) {
        for (const uint32_t shift : {0, 32}) {
            for (Item& item : items) item.digits = orderedBits<uint64_t>(keyOf(item)) >> shift;
            sortByDigits(items);
        }
    }
}

void RadixSorter::sortByDigits(std::span<Item> items) {
    constexpr uint32_t kPasses = 3;
    const auto digit = [](const Item& item, uint32_t pass) {
        return item.digits >> pass * kDigitBits & (kDigitValues - 1);
    };
    std::array<std::array<uint32_t, kDigitValues>, kPasses> counts{};
    for (const Item& item : items) {
        for (uint32_t pass = 0; pass < kPasses; ++pass) ++counts[pass][digit(item, pass)];
    }

    std::span<Item> from = items;
    std::span<Item> to(scratch_.data(), items.size());
    for (uint32_t pass = 0; pass < kPasses; ++pass) {
        auto& starts = counts[pass];
        if (starts[digit(from[0], pass)] == from.size()) continue;
        uint32_t total = 0;
        for (uint32_t& start : starts) start = std::exchange(total, total + start);
        for (const Item item : from) to[starts[digit(item, pass)]++] = item;
        std::swap(from, to);
    }
    if (from.data() != items.data()) std::ranges::copy(from, items.begin());
}

}  // namespace quadrille
