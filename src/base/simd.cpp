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

namespace {

std::int64_t supported_targets() {
#ifdef __MINGW32__
    // Highway's library is seldom at hand for MinGW. These are the features that its targets are built for.
    const bool sse4 = __builtin_cpu_supports("x86-64-v2") && __builtin_cpu_supports("aes") &&
                      __builtin_cpu_supports("pclmul");
    if (!sse4) return 0;
    if (__builtin_cpu_supports("x86-64-v4")) return HWY_AVX3;
    return __builtin_cpu_supports("x86-64-v3") ? HWY_AVX2 : HWY_SSE4;
#else
    return hwy::SupportedTargets();
#endif
}

}  // namespace

Simd usable_simd(Simd cap) {
    // Asked once: under a hypervisor, each question to the processor costs tens of microseconds.
    static const Simd widest = [] {
        const std::int64_t targets = supported_targets();
        if ((targets & HWY_AVX3) != 0) return Simd::avx512;
        if ((targets & HWY_AVX2) != 0) return Simd::avx2;
        return (targets & HWY_SSE4) != 0 ? Simd::sse4 : Simd::scalar;
    }();
    return std::min(cap, widest);
}

std::string_view simd_path(Simd cap) {
    return simd_names[static_cast<int>(usable_simd(cap))];
}

#endif

}  // namespace esker
