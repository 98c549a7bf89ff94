#pragma once

#include "base/text.hpp"

namespace esker {

/// Whether it starts with ws:// or wss://, in any case.
inline bool names_a_server(std::string_view world) {
    const std::string start = lower_case(world.substr(0, 6));
    return start.starts_with("ws://") || start == "wss://";
}

}  // namespace esker
