// Making errors and passing them up.
#pragma once

#include "base/text.hpp"
#include "esker/host.hpp"
#include "esker/result.hpp"

/// Returns from the enclosing function if a Status or Result holds an error.
#define ESKER_TRY(...)                                                                \
    do {                                                                              \
        if (const auto& outcome_ = (__VA_ARGS__); !outcome_) return outcome_.error(); \
    } while (false)

namespace esker {

template <class... Parts>
Error bad_input(const Parts&... parts) {
    return {Error::Kind::bad_input, concat(parts...)};
}

template <class... Parts>
Error io_error(const Parts&... parts) {
    return {Error::Kind::io, concat(parts...)};
}

/// The same error, with the place where it arose in front.
inline Error at_place(std::string_view place, const Error& error) {
    return {error.kind, concat(place, ": ", error.message), error.missing};
}

/// Reports progress, and turns a refusal to go on into an error.
inline Status report(const Progress& progress, double fraction) {
    if (progress && !progress(fraction)) return Error{Error::Kind::cancelled, "cancelled"};
    return {};
}

/// Progress for the stretch of a job from `from` to `to`. It refers to `whole`, which must outlive it.
inline Progress progress_part(const Progress& whole, double from, double to) {
    if (!whole) return {};
    return [&whole, from, to](double fraction) { return whole(from + (to - from) * fraction); };
}

template <class... Parts>
void log(const Host& host, LogLevel level, const Parts&... parts) {
    if (host.log) host.log(level, concat(parts...));
}

}  // namespace esker
