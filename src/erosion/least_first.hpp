#pragma once

#include <cstdint>
#include <vector>

namespace esker {

/// A binary heap. Unlike `std::pop_heap` it chooses between children without a branch, which a search
/// would mispredict half the time.
class LeastFirst {
public:
    bool empty() const { return keys_.size() == 1; }
    void clear() { keys_.resize(1); }

    void push(std::uint64_t key) {
        keys_.push_back(key);
        raise(keys_.size() - 1, key);
    }

    std::uint64_t pop() {
        const std::uint64_t least = keys_[1];
        const std::size_t last = keys_.size() - 1;
        std::size_t gap = 1;
        for (std::size_t child = 2; child < last; child = 2 * gap) {
            child += keys_[child + 1] < keys_[child] ? 1 : 0;
            keys_[gap] = keys_[child];
            gap = child;
        }
        if (gap != last) raise(gap, keys_[last]);
        keys_.pop_back();
        return least;
    }

private:
    void raise(std::size_t gap, std::uint64_t key) {
        for (; key < keys_[gap / 2]; gap /= 2) keys_[gap] = keys_[gap / 2];
        keys_[gap] = key;
    }

    std::vector<std::uint64_t> keys_{0};  ///< The first stops every rise.
};

}  // namespace esker
