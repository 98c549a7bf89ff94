#pragma once

#include <atomic>
#include <mutex>
#include <thread>

#include "world/rays/page.hpp"

namespace esker {

/// The pages that rays crossed last, each in the slot that its place wraps onto. A ray passes over a page by
/// its slab alone, even once the page is evicted, and threads share no lock. It keeps no page alive.
class PageIndex {
public:
    class Slot {
    public:
        bool try_lock() { return !busy_.exchange(true, std::memory_order_acquire); }
        void lock() {
            while (!try_lock()) std::this_thread::yield();
        }
        void unlock() { busy_.store(false, std::memory_order_release); }

        std::weak_ptr<const RayPage> page;
        std::int32_t x = INT32_MAX;  ///< Counted in pages. No page lies that far out.
        std::int32_t z = 0;
        Slab slab;
        std::uint8_t uses = 0;  ///< Wraps around.

    private:
        std::atomic<bool> busy_ = false;
    };

    /// Takes at most a hundredth of a world's budget.
    explicit PageIndex(std::size_t budget) : side_(side_for(budget)), slots_(side_ * side_) {}

    std::size_t bytes() const { return slots_.size() * bytes_for_slot; }

    /// Lock it to use it.
    Slot& slot(std::int32_t x, std::int32_t z) const {
        const auto wrapped = [this](std::int32_t page) {
            return static_cast<std::size_t>(page) & (side_ - 1);
        };
        return slots_[wrapped(z) * side_ + wrapped(x)];
    }

private:
    /// With the count of references that outlives an evicted page.
    static constexpr std::size_t bytes_for_slot = sizeof(Slot) + 32;

    static std::size_t side_for(std::size_t budget) {
        std::size_t side = 64;
        while (side > 1 && side * side * bytes_for_slot > budget / 100) side /= 2;
        return side;
    }

    std::size_t side_;  ///< A power of two.
    mutable std::vector<Slot> slots_;
};

}  // namespace esker
