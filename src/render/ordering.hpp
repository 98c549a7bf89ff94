// Ordering by a key. Emscripten 3.1.6 has no std::ranges algorithms.
#pragma once

#include <algorithm>
#include <functional>
#include <utility>

namespace esker {

template <class Key>
auto less_by(const Key& key) {
    return [&key](const auto& a, const auto& b) { return std::invoke(key, a) < std::invoke(key, b); };
}

template <class List, class Key>
void sort_by(List& list, const Key& key) {
    std::sort(list.begin(), list.end(), less_by(key));
}

/// Copies of the least and the greatest. The list is not empty.
template <class List, class Key>
auto extremes_by(const List& list, const Key& key) {
    const auto [least, greatest] = std::minmax_element(list.begin(), list.end(), less_by(key));
    return std::pair{*least, *greatest};
}

}  // namespace esker
