#pragma once

#include "stream/making.hpp"
#include "stream/wishes.hpp"

namespace esker {

/// One streamed thing, from the first wish for it until it leaves the warm cache.
struct Item {
    Key key;
    const Wish* wish = nullptr;  ///< Null if no viewer wants it.
    int hot_regions = 0;
    bool warm = false;

    std::shared_ptr<Making> task;
    std::uint64_t retry_in = 0;  ///< After a failure: the update in which it is tried again.
    Fidelity fidelity = Fidelity::none;
    std::unique_ptr<Content> content;  ///< Null until it is made, and if it has nothing in it.
    std::shared_ptr<Making> better;    ///< A finished task whose result waits to replace the one in use.
    std::size_t bytes = 0;             ///< As last counted.
    Damage damage;                     ///< That no task has taken on yet.
    bool edited =
        false;  ///< Whether an edit has ever touched it, so that its edges may differ from its neighbours'.
    bool unsealed = false;  ///< Whether it has been mended since its skirts were fitted.

    int slot = -1;  ///< -1 unless the game has it.
    bool shown = false;
    std::uint64_t sent_in = 0;  ///< The last update that added or replaced it.
    std::uint64_t dropped_in = 0;
    std::uint64_t checked_in = 0;  ///< The last one that brought a region's batches up to date.

    /// A tile's part in what is drawn.
    enum class Role { none, leaf, branch };
    Role role = Role::none;
    float morph = 0;

    bool made() const { return fidelity != Fidelity::none; }
    bool is_current() const { return fidelity == Fidelity::exact && !damage && !task && !better; }
    /// A tile that stays hidden under its children is mended only when it is about to show again.
    bool needs_work() const {
        const bool covered = role == Role::branch && wish != nullptr && wish->split;
        return fidelity != Fidelity::exact || (damage && !covered);
    }
    bool added() const { return slot >= 0; }
    /// Whether the game has all that there is of it.
    bool delivered() const { return made() && (added() || !content); }
    /// Whether the game has it, and it is to give way to nothing.
    bool is_vanishing() const { return added() && better && better->content && is_empty(*better->content); }
    Mesh* mesh() const { return content ? std::get_if<Mesh>(content.get()) : nullptr; }
};

}  // namespace esker
