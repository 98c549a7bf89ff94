#pragma once

#include <utility>

#include "esker/lua.hpp"

namespace esker::scripting {

/// A terrain's tie to its server. It outlasts a migration, which replaces the terrain.
class Membership {
public:
    explicit Membership(SharedWorld world) : shared(std::move(world)) {}

    /// Waits for all answers, and keeps the first failure for `settle`.
    void catch_up() {
        Status answered = shared.wait ? shared.wait() : Status{};
        if (untold_) untold_ = std::move(answered);
    }

    /// Waits for all answers. It fails if anything was refused since the last call.
    Status settle() {
        catch_up();
        return std::exchange(untold_, {});
    }

    const SharedWorld shared;

private:
    Status untold_;
};

}  // namespace esker::scripting
