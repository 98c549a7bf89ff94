// What the npm package adds to the C API: the addresses of JavaScript's callbacks, and a check of its view of
// esker.h.
#include <cstddef>
#include <cstdlib>
#include <string_view>
#include <type_traits>

#include "esker/esker.h"

#define ESKER_IMPORT(name) __attribute__((import_module("env"), import_name(name)))

extern "C" {

ESKER_IMPORT("esker_on_log") void esker_on_log(void* user, int32_t level, const char* message);
ESKER_IMPORT("esker_on_send") void esker_on_send(void* user, const uint8_t* message, size_t bytes);

decltype(EskerWorldOptions::log) esker_js_log() {
    return esker_on_log;
}
decltype(EskerLink::send) esker_js_send() {
    return esker_on_send;
}
}

namespace {

template <class Member, class Read>
constexpr bool is_read_as = std::is_same_v<Member, Read> ||
                            (std::is_pointer_v<Member> && std::is_same_v<Read, void*>);

template <class T>
constexpr char letter = std::is_pointer_v<T>        ? 'p'
                        : std::is_same_v<T, double> ? 'd'
                        : !std::is_integral_v<T>    ? '?'
                        : sizeof(T) == 8            ? 'j'
                                                    : 'i';

template <class Result, class... Arguments>
constexpr bool takes(Result (* /*function*/)(Arguments...), std::string_view letters) {
    const char actual[] = {letter<Arguments>..., 0};
    return letters == actual;
}

#include "abi.inc"

}  // namespace
