// Objects addressed by handles. A stale handle never finds another object, however long it is kept:
// a slot that runs out of generations is retired. Removing never allocates.
#pragma once

#include <utility>
#include <vector>

#include "core/handle.h"
#include "core/reserve.h"

namespace quadrille {

template <class T>
class SlotPool {
public:
    using Id = Handle<T>;

    // Returns the null handle when every slot is taken.
    Id add(T value) {
        if (free_.empty()) {
            if (entries_.size() == kSlotCount) return {};
            reserveAtLeast(free_, entries_.size() + 1);
            entries_.emplace_back();
            free_.push_back(Id::of(slotCount() - 1, 1));
        }
        const Id id = free_.back();
        free_.pop_back();
        entries_[id.slot()] = {id, std::move(value)};
        ++size_;
        return id;
    }

    void remove(Id id) {
        if (!find(id)) return;
        entries_[id.slot()] = {};
        --size_;
        if (id.generation() == kLastGeneration) return;
        free_.push_back(Id::of(id.slot(), id.generation() + 1));
    }

    // Null for a stale handle. The pointer lasts until the next add.
    const T* find(Id id) const {
        const bool live = id && id.slot() < entries_.size() && entries_[id.slot()].id == id;
        return live ? &entries_[id.slot()].value : nullptr;
    }
    T* find(Id id) { return const_cast<T*>(std::as_const(*this).find(id)); }

    // For handles that are known to be live.
    const T& operator[](Id id) const { return entries_[id.slot()].value; }
    T& operator[](Id id) { return entries_[id.slot()].value; }

    // Visits each live object. The visitor must not add or remove any.
    template <class Visit>
    void forEach(Visit visit) {
        for (Entry& entry : entries_) {
            if (entry.id) visit(entry.value);
        }
    }

    uint32_t size() const { return size_; }
    uint32_t slotCount() const { return static_cast<uint32_t>(entries_.size()); }

private:
    struct Entry {
        Id id;
        T value;
    };

    std::vector<Entry> entries_;
    std::vector<Id> free_;
    uint32_t size_ = 0;
};

}  // namespace quadrille
