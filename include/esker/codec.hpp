// Edits as bytes, for a log or a network. The component esker::codec.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "esker/edit.hpp"
#include "esker/result.hpp"

namespace esker {

/// Every number keeps its bits, so the decoded edit has the same effect. The same bytes on every machine.
std::vector<std::uint8_t> encode(const Edit& edit);

/// Refuses bytes that are cut short, damaged or of a newer version. `World::apply` judges the values.
Result<Edit> decode_edit(std::span<const std::uint8_t> bytes);

}  // namespace esker
