// A list that is emptied and refilled again and again. Objects are never destroyed by reset(), so
// they keep whatever memory they own, and a warm pool never allocates.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace quadrille {

template <class T>
class RecyclePool {
public:
    // The object may hold values from its last use. The reference lasts until the next add.
    T& add() {
        if (used_ == items_.size()) items_.emplace_back();
        return items_[used_++];
    }
    void reset() { used_ = 0; }
    void truncate(size_t count) { used_ = count; }

    std::span<T> items() { return {items_.data(), used_}; }
    std::span<const T> items() const { return {items_.data(), used_}; }

private:
    std::vector<T> items_;
    size_t used_ = 0;
};

}  // namespace quadrille
