// The editor, as the command line sees it.
#pragma once

#include "editor/document/document.hpp"

namespace esker::editor {

struct EditorOptions {
    Source source;  ///< Its path may also be the name of a preset, where there is no such file.
    int width = 0;  ///< Of the window. By default most of the screen.
    int height = 0;
    Host host;  ///< Its log hears warnings and errors, from one thread at a time.
};

/// Returns when the window is closed.
Status run_editor(const EditorOptions& options);

}  // namespace esker::editor
