#include "commands.hpp"
#ifdef ESKER_WITH_EDITOR
#include "editor/editor.hpp"
#endif

namespace esker::cli {

Status run_edit([[maybe_unused]] Session& session) {
#ifdef ESKER_WITH_EDITOR
    const Arguments& arguments = session.arguments;
    if (!arguments.database.empty())
        return bad_input(
            "the editor reaches a database through a server: start esker serve with this --database, "
            "and give esker edit its address");
    return editor::run_editor(
        {.source = {arguments.input, arguments.seed, arguments.import, arguments.tables},
         .width = arguments.window_width,
         .height = arguments.window_height,
         .host = session.host});
#else
    return bad_input(
        "this esker was built without the editor; install libglfw3-dev and libimgui-dev, and build it again "
        "with -DESKER_GRAPHICS=ON");
#endif
}

}  // namespace esker::cli
