#pragma once

namespace esker::bench {

/// The terrain of the benchmarks that name no other.
inline constexpr char terrain[] = R"(
    height = [{ step = "constant", value = 50 }, { amplitude = 50, octaves = 8, frequency = 0.001953125 }]
)";

}  // namespace esker::bench
