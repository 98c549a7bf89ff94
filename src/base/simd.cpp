#include "base/simd.hpp"

#include <hwy/targets.h>

#include <algorithm>

namespace esker {

#ifdef HWY_COMPILE_ONLY_STATIC

Simd usable_simd(Simd /*cap*/) {
    return Simd::scalar;
}

std::string_view simd_path(Simd /*cap*/) {
    if (HWY_STATIC_TARGET == HWY_NEON) return "neon";
    if (HWY_STATIC_TARGET == HWY_WASM) return "wasm";
    return "scalar";
}

#else

Simd usable_simd(Simd cap) {
    // Asked once: under a hypervisor, each question to the processor costs tens of microseconds.
    static const Simd widest = [] {
        const std::int64_t targets = hwy::SupportedTargets();
        if ((targets & HWY_AVX3) != 0) return Simd::avx512;
        if ((targets & HWY_AVX2) != 0) return Simd::avx2;
        return (targets & HWY_SSE4) != 0 ? Simd::sse4 : Simd::scalar;
    }();
    return std::min(cap, widest);
}

std::string_view simd_path(Simd cap) {
    constexpr std::string_view names[] = {"scalar", "sse4", "avx2", "avx512"};
    return names[static_cast<int>(usable_simd(cap))];
}

#endif

}  // namespace esker
