// What every exported function does: check its arguments, and turn any failure into a status and a message.
#pragma once

#include <algorithm>
#include <cstring>
#include <span>

#include "base/errors.hpp"
#include "esker/esker.h"

namespace esker::capi {

/// Thrown within an exported function, whose `shielded` catches it.
struct CallFailure {
    EskerStatus status;
    std::string message;
};

[[noreturn]] void raise_error(const Error& error);
/// For a part that this build lacks.
EskerStatus lacking(const char* part) noexcept;
/// Within a catch block: sets the thread's message from the exception, and gives its status.
EskerStatus status_of_exception() noexcept;

template <class... Parts>
[[noreturn]] void refuse(const Parts&... parts) {
    raise_error(bad_input(parts...));
}

/// Runs the body of an exported function, which returns a status or nothing.
template <class Body>
EskerStatus shielded(const Body& body) noexcept {
    try {
        if constexpr (std::is_void_v<decltype(body())>) {
            body();
            return ESKER_OK;
        } else {
            return body();
        }
    } catch (...) {
        return status_of_exception();
    }
}

inline EskerStatus ok_or_nothing(bool found) {
    return found ? ESKER_OK : ESKER_NOTHING;
}

inline void granted(const Status& status) {
    if (!status) raise_error(status.error());
}

template <class T>
T granted(Result<T> result) {
    if (!result) raise_error(result.error());
    return *std::move(result);
}

void check_pointer(const void* pointer, const char* name);
void check_count(const void* items, std::uint64_t count, std::size_t item_bytes, const char* name);
void check_choice(std::int64_t value, std::int64_t choices, const char* name);
void check_flags(std::uint32_t flags, std::uint32_t known, const char* name);
void check_size(std::size_t size, std::size_t alignment, const char* name);

template <class T>
T& required(T* pointer, const char* name) {
    check_pointer(pointer, name);
    return *pointer;
}

inline const char* required_text(const char* text, const char* name) {
    return &required(text, name);
}

/// An output, zeroed so that it holds nothing stale after a failure.
template <class T>
T& cleared(T* pointer, const char* name) {
    return required(pointer, name) = T{};
}

template <class T>
std::span<T> array_of(T* items, std::size_t count, const char* name) {
    check_count(items, count, sizeof(T), name);
    return {items, count};
}

/// How much of a struct that starts with its size both sides know.
template <class T>
std::size_t shared_bytes(const T* given, const char* name) {
    check_pointer(given, name);
    std::uint32_t size = 0;
    std::memcpy(&size, static_cast<const void*>(given), sizeof size);
    check_size(size, alignof(T), name);
    return std::min<std::size_t>(size, sizeof(T));
}

/// The caller's struct in this version's size. What an older one lacks stays as in `whole`.
template <class T>
T read_sized(const T* given, const char* name, T whole = {}) {
    const std::size_t bytes = shared_bytes(given, name);
    std::memcpy(&whole, static_cast<const void*>(given), bytes);
    return whole;
}

template <class T>
T read_options(const T* given) {
    return given != nullptr ? read_sized(given, "options") : T{};
}

/// A struct of the caller's to fill. It is checked first, so that a wrong one stops a call before it acts.
template <class T>
class SizedOutput {
public:
    SizedOutput(T* target, const char* name) : target_(target), bytes_(shared_bytes(target, name)) {}

    /// Leaves `size` as it is.
    void write(const T& value) const {
        constexpr std::size_t skipped = sizeof value.size;
        std::memcpy(static_cast<char*>(target_) + skipped, reinterpret_cast<const char*>(&value) + skipped,
                    bytes_ - skipped);
    }

private:
    void* target_;
    std::size_t bytes_;
};

/// The first bytes of every handle, by which one of another kind is refused.
enum class HandleKind : std::uint32_t { world = 0x45534B01, mesh, collider, streamer, client, authority };

template <HandleKind Kind>
struct Tagged {
    static constexpr HandleKind expected = Kind;
    HandleKind tag = Kind;
};

bool is_handle(const void* handle, HandleKind kind) noexcept;
void check_handle(const void* handle, HandleKind kind);

template <class Handle>
Handle& opened(Handle* handle) {
    check_handle(handle, Handle::expected);
    return *handle;
}

template <class Handle>
void destroy(Handle* handle) noexcept {
    if (is_handle(handle, Handle::expected)) delete handle;
}

}  // namespace esker::capi
