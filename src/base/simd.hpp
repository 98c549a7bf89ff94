// Choosing a vector path. The choice travels with the host, not in a global.
#pragma once

#include <cstddef>

#include "esker/host.hpp"

namespace esker {

/// In the order of `Simd`.
inline constexpr std::string_view simd_names[] = {"scalar", "sse4", "avx2", "avx512"};

/// The widest path that this processor has under a cap. Kernels take its result, never a bare cap.
Simd usable_simd(Simd cap);

template <class Kernel>
struct KernelPaths {
    Kernel by_simd[4];

    Kernel operator[](Simd simd) const {
        int path = static_cast<int>(simd);
        while (by_simd[path] == nullptr) --path;
        return by_simd[path];
    }
};

/// The build of a Highway kernel for one path. For use under HWY_ONCE.
#ifdef HWY_COMPILE_ONLY_STATIC
#define ESKER_KERNEL(simd, name) (static_cast<void>(simd), HWY_STATIC_DISPATCH(name))
#else
#define ESKER_KERNEL(simd, name)                                                                        \
    KernelPaths<decltype(HWY_CHOOSE_FALLBACK(name))>{{HWY_CHOOSE_FALLBACK(name), HWY_CHOOSE_SSE4(name), \
                                                      HWY_CHOOSE_AVX2(name), HWY_CHOOSE_AVX3(name)}}[simd]
#endif

#if defined(__clang__)
#define ESKER_INDEPENDENT_STEPS _Pragma("clang loop vectorize(assume_safety)")
#elif defined(__GNUC__)
#define ESKER_INDEPENDENT_STEPS _Pragma("GCC ivdep")
#else
#define ESKER_INDEPENDENT_STEPS
#endif

namespace loops {

#define ESKER_LOOP(name, ...)                                      \
    template <class Body>                                          \
    __VA_ARGS__ void name(std::ptrdiff_t count, const Body body) { \
        ESKER_INDEPENDENT_STEPS                                    \
        for (std::ptrdiff_t i = 0; i < count; ++i) body(i);        \
    }

#if defined(__GNUC__) && defined(__x86_64__)
#define ESKER_X86_LOOPS
ESKER_LOOP(sse4, [[gnu::flatten, gnu::target("sse4.2")]])
ESKER_LOOP(avx2, [[gnu::flatten, gnu::target("avx2")]])
ESKER_LOOP(avx512, [[gnu::flatten, gnu::target("avx512f,avx512vl,avx512dq,avx512bw")]])
#endif
ESKER_LOOP(baseline, inline)
#undef ESKER_LOOP

}  // namespace loops

/// Calls `body(0)` to `body(count - 1)` in a loop that the compiler turns into vector code for the given
/// path. No call may read what another writes. Capture by value, and select rather than branch. Each sample
/// goes through the same operations at any width, so the bits are equal. Kernels that need lane shuffles use
/// Highway.
template <class Count, class Body>
void for_each_lane([[maybe_unused]] Simd simd, Count count, const Body& body) {
    const auto steps = static_cast<std::ptrdiff_t>(count);
#ifdef ESKER_X86_LOOPS
    if (simd == Simd::avx512) return loops::avx512(steps, body);
    if (simd == Simd::avx2) return loops::avx2(steps, body);
    if (simd == Simd::sse4) return loops::sse4(steps, body);
#endif
    loops::baseline(steps, body);
}

}  // namespace esker
