// Adding to a recipe so that it stays valid where it can, and loses nothing that it had by default.
#pragma once

#include "settings.hpp"

namespace esker::editor {

/// A value to start from, for a setting that is off.
Value starting_value(const Setting& setting, const Setting& top);

/// A list of tables with none written may stand for built-in ones, which a first table would displace.
/// This writes them into the text.
Result<std::string> write_out_defaults(std::string_view text, const Setting& list);

/// Appends a table to a list. `step` is the kind of a height step, and otherwise empty.
Result<std::string> add_table(std::string_view text, const Setting& list, std::string_view step = {});

/// Duplicates a table, under a name of its own if it has one.
Result<std::string> copy_table(std::string_view text, const Setting& list, std::size_t index);

}  // namespace esker::editor
