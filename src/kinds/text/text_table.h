// Numbers the texts that it is given, and keeps a value for each.
#pragma once

#include <string>
#include <string_view>

#include "core/hash_table.h"

namespace quadrille {

using Text = std::u16string_view;

template <class Value>
class TextTable {
public:
    struct Entry {
        uint64_t hash;  // of the kind and the text, so it outlasts a clear
        uint32_t first;
        uint32_t length;
        Value value;
    };

    // Equal texts of different kinds are kept apart. `make` gives the value of a new one.
    template <class Make>
    uint32_t intern(uint64_t kind, Text text, Make make) {
        uint64_t hash = kind;
        for (const char16_t unit : text) hash = mixHash(hash + 1, unit);
        for (; const uint32_t* known = indices_.find(hash); ++hash) {
            if (textOf(*known) == text) return *known;
        }
        const Entry entry{hash, static_cast<uint32_t>(units_.size()),
                          static_cast<uint32_t>(text.size()), make()};
        units_ += text;
        entries_.push_back(entry);
        return indices_.add(hash, entries_.size() - 1);
    }

    Entry& operator[](uint32_t index) { return entries_[index]; }
    const Entry& operator[](uint32_t index) const { return entries_[index]; }
    Text textOf(uint32_t index) const {
        return {units_.data() + entries_[index].first, entries_[index].length};
    }

    size_t bytes() const { return entries_.size() * sizeof(Entry) + 2 * units_.size(); }
    void clear() {
        indices_.clear();
        entries_.clear();
        units_.clear();
    }

private:
    HashTable<uint32_t> indices_;
    std::vector<Entry> entries_;
    std::u16string units_;
};

}  // namespace quadrille
