// Checking and mending UTF-8.
#pragma once

#include <string>
#include <string_view>

namespace esker {

bool is_utf8(std::string_view text);
/// With U+FFFD for each byte that is no part of a character.
std::string as_utf8(std::string_view text);

}  // namespace esker
