#pragma once

#include <cstdint>

namespace esker {

/// Sets round-to-nearest with denormals kept and traps off for its lifetime, whatever the host had chosen
/// for this thread. Every entry point and every job that computes ground holds one.
class StandardFloatMode {
public:
    StandardFloatMode();
    ~StandardFloatMode();
    StandardFloatMode(const StandardFloatMode&) = delete;
    StandardFloatMode& operator=(const StandardFloatMode&) = delete;

private:
    std::uint64_t saved_;
    int saved_rounding_;
};

}  // namespace esker
