#pragma once

#include <cassert>
#include <optional>
#include <string>
#include <utility>
#include <variant>

namespace esker {

/// Why a call failed.
struct Error {
    enum class Kind {
        bad_input,  ///< A wrong recipe, file or argument.
        io,         ///< The system refused a read or a write.
        memory,     ///< `Host::memory_bytes` is too small; the message names the minimum.
        cancelled,  ///< A `Progress` callback returned false.
    };

    Kind kind = Kind::bad_input;
    std::string message;   ///< Names the cause and the place, in words fit to show to a user.
    bool missing = false;  ///< From an import or a `Host::load_grid`: nothing is at that path.
};

/// A value or an error. Reading the side that is not there is a programmer's mistake, and asserts.
template <class T>
class [[nodiscard]] Result {
public:
    Result(T value) : state_(std::in_place_index<0>, std::move(value)) {}
    Result(Error error) : state_(std::in_place_index<1>, std::move(error)) {}

    bool ok() const { return state_.index() == 0; }
    explicit operator bool() const { return ok(); }

    T& operator*() & { return *operator->(); }
    const T& operator*() const& { return *operator->(); }
    T operator*() && { return std::move(*operator->()); }
    T* operator->() {
        assert(ok());
        return &std::get<0>(state_);
    }
    const T* operator->() const {
        assert(ok());
        return &std::get<0>(state_);
    }

    const Error& error() const {
        assert(!ok());
        return std::get<1>(state_);
    }

private:
    std::variant<T, Error> state_;
};

/// Success or an error. `return {};` is success.
class [[nodiscard]] Status {
public:
    Status() = default;
    Status(Error error) : error_(std::move(error)) {}

    bool ok() const { return !error_; }
    explicit operator bool() const { return ok(); }

    const Error& error() const {
        assert(!ok());
        return *error_;
    }

private:
    std::optional<Error> error_;
};

}  // namespace esker
