// Assertions on results.
#pragma once

#include <gmock/gmock.h>

#include <stdexcept>
#include <string>

#include "esker/result.hpp"

namespace esker::test {

/// The value of a result. An error fails the test with its message.
template <class T>
T must(Result<T> result) {
    if (!result) throw std::runtime_error{result.error().message};
    return *std::move(result);
}

inline void must(const Status& status) {
    if (!status) throw std::runtime_error{status.error().message};
}

/// The message of a result that should hold an error.
template <class Outcome>
std::string error_of(const Outcome& outcome) {
    return outcome ? "(no error)" : outcome.error().message;
}

}  // namespace esker::test
