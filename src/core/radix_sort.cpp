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
uint64_t orderedBits(double key) {
    const auto bits = std::bit_cast<uint64_t>(key + 0.0);
    return bits >> 63U ? ~bits : bits | 1ULL << 63U;
}

template <class Item>
void insertionSort(std::span<Item> items) {
    for (size_t i = 1; i < items.size(); ++i) {
        const Item item = items[i];
        size_t to = i;
        for (; to > 0 && item.key < items[to - 1].key; --to) items[to] = items[to - 1];
        items[to] = item;
    }
}

}  // namespace

// The high half of a double holds six decimal digits, which tells nearly all real keys apart.
// Sorting by it and then mending the ties takes half the passes of a full 64-bit sort.
void RadixSorter::sortItems() {
    const std::span items(items_);
    scratch_.resize(items.size());
    if (items.size() <= kInsertionLimit) {
        insertionSort(items);
        return;
    }
    for (Item& item : items) item.digits = static_cast<uint32_t>(orderedBits(item.key) >> 32U);
    sortByDigits(items);
    for (size_t first = 0, last = 0; first < items.size(); first = last) {
        while (last < items.size() && items[last].digits == items[first].digits) ++last;
        if (last - first > 1) sortTies(items.subspan(first, last - first));
    }
}

void RadixSorter::sortTies(std::span<Item> items) {
    if (items.size() <= kInsertionLimit) {
        insertionSort(items);
    } else if (!std::ranges::is_sorted(items, {}, &Item::key)) {
        for (Item& item : items) item.digits = static_cast<uint32_t>(orderedBits(item.key));
        sortByDigits(items);
    }
}

void RadixSorter::sortByDigits(std::span<Item> items) {
    std::span<Item> from = items;
    std::span<Item> to(scratch_.data(), items.size());
    for (uint32_t shift = 0; shift < 32; shift += kDigitBits) {
        const auto digit = [shift](const Item& item) {
            return item.digits >> shift & (kDigitValues - 1);
        };
        std::array<uint32_t, kDigitValues> starts{};
        for (const Item& item : from) ++starts[digit(item)];
        if (starts[digit(from[0])] == from.size()) continue;

        uint32_t total = 0;
        for (uint32_t& start : starts) start = std::exchange(total, total + start);
        for (const Item& item : from) to[starts[digit(item)]++] = item;
        std::swap(from, to);
    }
    if (from.data() != items.data()) std::ranges::copy(from, items.begin());
}

}  // namespace quadrille
