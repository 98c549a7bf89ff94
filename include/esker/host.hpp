#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "esker/grid.hpp"
#include "esker/result.hpp"

namespace esker {

/// The host's job system. The default runs all work on the calling thread.
struct Jobs {
    /// How many threads may work on one request, the calling thread included.
    int threads = 1;
    /// Runs a job on some thread, at some time. Called from any thread. The caller works through its own
    /// request too, so a job that starts late, or never, delays no query. A streamer's jobs have to run.
    std::function<void(std::function<void()> job)> submit;
};

/// A job system for hosts without one: `threads - 1` workers, which end with the last copy of the result.
/// 0 means one thread for each core.
Jobs thread_pool(int threads = 0);

/// The widest x86 vector instructions to use. Every path gives the same bits. Other processors have one path.
enum class Simd { scalar, sse4, avx2, avx512 };

/// The name of the path that this processor takes under a cap, such as "avx2", "neon" or "wasm".
std::string_view simd_path(Simd cap = Simd::avx512);

enum class LogLevel { note, warning, error };

/// Hears how far a long call is, from 0 to 1, on the thread that made the call. Return false to cancel.
using Progress = std::function<bool(double fraction)>;

/// Keeps streamed ground between runs. Anything in it may be lost or damaged: Esker checks what it gets back.
/// Called from the host's jobs, several at once. `disk_cache()` in <esker/formats.hpp> uses a folder.
struct Cache {
    /// Nothing if it has no such entry. A name is made of letters, digits, `-` and `_`.
    std::function<std::vector<std::uint8_t>(const std::string& name)> load;
    std::function<void(const std::string& name, std::span<const std::uint8_t> bytes)> store;
};

/// What Esker takes from the program around it. Every member has a working default.
struct Host {
    Jobs jobs;
    /// Hears notes and warnings, on the thread that made the call. By default they are dropped.
    std::function<void(LogLevel level, std::string_view message)> log;
    /// Supplies the files that a recipe names, during `World::create`. `path` is UTF-8, and already joined to
    /// the recipe's folder. `default_host()` in <esker/formats.hpp> reads them from disk.
    std::function<Result<Grid>(const std::string& path, const ImportSettings& settings)> load_grid;
    /// One budget for a world's cached tiles, pinned inputs and scratch.
    std::size_t memory_bytes = std::size_t{256} << 20;
    Simd simd = Simd::avx512;
    std::size_t undo_bytes = std::size_t{64}
                             << 20;  ///< Beyond it the oldest strokes are forgotten. 0 for no undo.
    Cache cache;                     ///< By default there is none.
};

/// The library's version, such as "1.2.0".
std::string_view version();

}  // namespace esker
