#include "base/float_mode.hpp"

#include <cfenv>

#if defined(__x86_64__) || defined(_M_X64)
#include <xmmintrin.h>
#endif

namespace esker {
namespace {

#if defined(__x86_64__) || defined(_M_X64)
constexpr std::uint64_t standard_control = 0x1F80;
constexpr std::uint64_t status_flags = 0x3F;

std::uint64_t control_register() {
    return _mm_getcsr() & ~status_flags;
}
void set_control_register(std::uint64_t value) {
    _mm_setcsr(static_cast<unsigned>(value));
}
#elif defined(__aarch64__)
constexpr std::uint64_t standard_control = 0;

std::uint64_t control_register() {
    std::uint64_t value = 0;
    __asm__ __volatile__("mrs %0, fpcr" : "=r"(value));
    return value;
}
void set_control_register(std::uint64_t value) {
    __asm__ __volatile__("msr fpcr, %0" : : "r"(value));
}
#else
// WebAssembly has one mode.
constexpr std::uint64_t standard_control = 0;

std::uint64_t control_register() {
    return standard_control;
}
void set_control_register(std::uint64_t /*value*/) {}
#endif

}  // namespace

// On x86 the C library takes its rounding mode, for parsing decimals, from a second register.
StandardFloatMode::StandardFloatMode() : saved_(control_register()), saved_rounding_(std::fegetround()) {
    if (saved_rounding_ != FE_TONEAREST) std::fesetround(FE_TONEAREST);
    if (saved_ != standard_control) set_control_register(standard_control);
}

StandardFloatMode::~StandardFloatMode() {
    if (saved_rounding_ != FE_TONEAREST) std::fesetround(saved_rounding_);
    if (control_register() != saved_) set_control_register(saved_);
}

}  // namespace esker
