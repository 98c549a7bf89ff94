// The tree of a recipe's settings.
#pragma once

#include "widgets.hpp"

namespace esker::editor {

/// Draws the settings of `text`. Returns the text after an edit, or why it failed, if one was made.
std::optional<Result<std::string>> draw_settings(const std::string& text, const Settings& settings,
                                                 HeldNumber& held);

}  // namespace esker::editor
