#include "capi/boundary.hpp"

#include <cstdio>
#include <stdexcept>

namespace esker::capi {
namespace {

/// No string, so that a lack of memory can be told too, and a thread's end runs none of this library's code.
thread_local char last_message[2048];

EskerStatus failed(EskerStatus status, std::string_view message) noexcept {
    std::size_t length = std::min(message.size(), sizeof last_message - 1);
    while (length > 0 && length < message.size() && (message[length] & 0xC0) == 0x80) --length;  // UTF-8.
    message.copy(last_message, length);
    last_message[length] = '\0';
    return status;
}

EskerStatus status_of(Error::Kind kind) {
    switch (kind) {
        case Error::Kind::bad_input: return ESKER_BAD_INPUT;
        case Error::Kind::io: return ESKER_IO;
        case Error::Kind::memory: return ESKER_MEMORY;
        case Error::Kind::cancelled: return ESKER_CANCELLED;
    }
    return ESKER_INTERNAL;
}

}  // namespace

void raise_error(const Error& error) {
    throw CallFailure{status_of(error.kind), error.message};
}

EskerStatus lacking(const char* part) noexcept {
    std::snprintf(last_message, sizeof last_message, "this build of Esker has no %s", part);
    return ESKER_UNSUPPORTED;
}

EskerStatus status_of_exception() noexcept {
    try {
        throw;
    } catch (const CallFailure& failure) {
        return failed(failure.status, failure.message);
    } catch (const std::bad_alloc&) {
        return failed(ESKER_MEMORY, "out of memory");
    } catch (const std::length_error&) {
        return failed(ESKER_MEMORY, "out of memory");
    } catch (const std::exception& exception) {
        return failed(ESKER_INTERNAL, exception.what());
    } catch (...) {
        return failed(ESKER_INTERNAL, "an exception of an unknown type was thrown");
    }
}

void check_pointer(const void* pointer, const char* name) {
    if (pointer == nullptr) refuse(name, " is NULL");
}

void check_count(const void* items, std::uint64_t count, std::size_t item_bytes, const char* name) {
    // As for an area. It also catches a negative number that was taken as unsigned.
    const auto most = std::min<std::uint64_t>(std::uint64_t{1} << 27, PTRDIFF_MAX / item_bytes);
    if (count > most) refuse(name, " has a count of ", count, ", but at most ", most, " are taken at once");
    if (count > 0) check_pointer(items, name);
}

void check_choice(std::int64_t value, std::int64_t choices, const char* name) {
    if (choices == 0) refuse(name, " is ", value, ", but there are none");
    if (value < 0 || value >= choices) refuse(name, " is ", value, ", but must be from 0 to ", choices - 1);
}

void check_flags(std::uint32_t flags, std::uint32_t known, const char* name) {
    if ((flags & ~known) != 0) refuse(name, " has the unknown bits ", flags & ~known);
}

void check_size(std::size_t size, std::size_t alignment, const char* name) {
    constexpr std::size_t most = 4096;  // Far above any version's, and below most garbage.
    constexpr std::size_t pointer = 8;  // No struct was ever so small, but `sizeof pointer` is a common slip.
    // A multiple of the alignment cuts no field in two.
    if (size <= pointer || size > most || size % alignment != 0)
        refuse("the size of ", name, " is ", size, "; set it to the struct's sizeof");
}

bool is_handle(const void* handle, HandleKind kind) noexcept {
    return handle != nullptr && std::memcmp(handle, &kind, sizeof kind) == 0;
}

void check_handle(const void* handle, HandleKind kind) {
    if (is_handle(handle, kind)) return;
    constexpr const char* names[] = {"world", "mesh", "collider", "streamer", "client", "authority"};
    const char* name = names[static_cast<int>(kind) - static_cast<int>(HandleKind::world)];
    check_pointer(handle, name);
    refuse(name, " is a handle of another kind, or none");
}

}  // namespace esker::capi

const char* esker_message() {
    return esker::capi::last_message;
}
