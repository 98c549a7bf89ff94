// Protocol Buffers' text has to be UTF-8.
#pragma once

#include <string>
#include <string_view>

namespace esker::proto3 {

bool is_utf8(std::string_view text);
/// With U+FFFD for each byte that is no part of a character.
std::string as_utf8(std::string_view text);

}  // namespace esker::proto3
