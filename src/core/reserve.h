// Room made ahead of an edit. Running out of memory leaves wasm by a JavaScript exception, so an
// edit allocates before it changes anything, and whatever undoes it later allocates nothing.
#pragma once

#include <algorithm>
#include <vector>

namespace quadrille {

// As vector::reserve, but it grows in proportion, so that a call for each item is linear in all.
template <class T>
void reserveAtLeast(std::vector<T>& items, size_t count) {
    if (count > items.capacity()) items.reserve(std::max(count, 2 * items.capacity()));
}

}  // namespace quadrille
