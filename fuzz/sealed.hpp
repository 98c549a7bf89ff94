// The codec's targets take the body of an encoding and seal it, or no change would get past the checksum.
#pragma once

#include "codec/bytes.hpp"
#include "harness.hpp"

namespace esker::fuzz {

inline Bytes sealed(std::string_view body) {
    return seal(1, bytes_of(body));
}

inline std::string body_of(const Bytes& encoded) {
    return text_of(*unseal(1, encoded));
}

}  // namespace esker::fuzz
