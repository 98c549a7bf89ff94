// Edits of a recipe's TOML text. Each returns the new text, in which all that the edit does not concern is
// the same byte for byte: comments, order, spacing, byte order mark and line endings. The exceptions are
// UTF-16, and Windows-1252 that is given a letter outside ASCII: both become UTF-8.
#pragma once

#include <variant>

#include "recipe/value.hpp"

namespace esker::editor {

/// Keys of tables and indices of lists, from the top level down.
using KeyPath = std::vector<std::variant<std::string, std::size_t>>;

KeyPath operator/(KeyPath path, KeyPath::value_type part);
/// Null if there is none.
const Value* value_at(const Value& root, const KeyPath& path);

/// Makes the tables on the way if they are missing.
Result<std::string> set_value(std::string_view text, const KeyPath& path, const Value& value);
/// Removes a key with all below it, but leaves their comments.
Result<std::string> remove_key(std::string_view text, const KeyPath& path);

// These work on `[[tables]]` and on lists in brackets. A lone table counts as a list of one. An item's
// comments go with it: those in it, beside it and directly above it.

Result<std::string> append_item(std::string_view text, const KeyPath& list, const Value& item);
Result<std::string> remove_item(std::string_view text, const KeyPath& list, std::size_t index);
Result<std::string> duplicate_item(std::string_view text, const KeyPath& list, std::size_t index);
Result<std::string> move_item(std::string_view text, const KeyPath& list, std::size_t from, std::size_t to);

/// UTF-8 with LF, given the byte order mark and the line ending of another text.
std::string in_style_of(std::string_view original, std::string_view plain);

}  // namespace esker::editor
