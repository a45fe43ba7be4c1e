// Values by 64-bit keys, in one array. Unlike std::unordered_map it keeps its memory when it is
// cleared, and allocates only to grow, so a cache can turn over in warm frames.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

namespace quadrille {

// Folds a value into a hash. Every bit of either changes about half of the result.
constexpr uint64_t mixHash(uint64_t hash, uint64_t value) {
    hash = (hash ^ value) * 0x9E3779B97F4A7C15U;
    hash = (hash ^ hash >> 32U) * 0xD6E8FEB86659FD93U;
    return hash ^ hash >> 32U;
}

// The same for any number of whole numbers and doubles.
template <class... Values>
constexpr uint64_t hashOf(uint64_t hash, Values... values) {
    const auto bitsOf = []<class Value>(Value value) {
        if constexpr (std::is_floating_point_v<Value>) {
            return std::bit_cast<uint64_t>(double{value} + 0.0);  // which makes -0 into 0
        } else {
            return static_cast<uint64_t>(value);
        }
    };
    ((hash = mixHash(hash + 1, bitsOf(values))), ...);
    return hash;
}

template <class Value>
class HashTable {
public:
    // The pointer lasts until the next add.
    const Value* find(uint64_t key) const {
        if (size_ == 0) return nullptr;
        const Entry& entry = entries_[placeOf(key)];
        return entry.isUsed ? &entry.value : nullptr;
    }

    // It replaces any value that the key has.
    const Value& add(uint64_t key, const Value& value) {
        if (2 * size_ >= entries_.size()) grow();
        Entry& entry = entries_[placeOf(key)];
        size_ += entry.isUsed ? 0 : 1;
        entry = {key, value, true};
        return entry.value;
    }

    template <class Make>
    const Value& findOrAdd(uint64_t key, Make make) {
        const Value* known = find(key);
        return known ? *known : add(key, make());
    }

    void clear() {
        if (size_ > 0) std::ranges::fill(entries_, Entry{});
        size_ = 0;
    }
    size_t size() const { return size_; }

private:
    struct Entry {
        uint64_t key = 0;
        Value value{};
        bool isUsed = false;
    };

    size_t placeOf(uint64_t key) const {
        const size_t mask = entries_.size() - 1;
        size_t place = (key * 0x9E3779B97F4A7C15U >> 40U) & mask;
        while (entries_[place].isUsed && entries_[place].key != key) place = (place + 1) & mask;
        return place;
    }

    [[gnu::noinline]] void grow() {
        std::vector<Entry> old(std::max<size_t>(64, 2 * entries_.size()));
        entries_.swap(old);
        for (const Entry& entry : old) {
            if (entry.isUsed) entries_[placeOf(entry.key)] = entry;
        }
    }

    std::vector<Entry> entries_;
    size_t size_ = 0;
};

}  // namespace quadrille
