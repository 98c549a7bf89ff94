#include "bake/output_folder.hpp"
#include "commands.hpp"

namespace esker::cli {

Status run_convert(Session& session) {
    const Arguments& arguments = session.arguments;
    OutputFolder folder;
    ESKER_TRY(folder.make(std::filesystem::path{arguments.output}.parent_path()));
    const Result<ConvertedFile> file =
        convert_height_file(arguments.input, arguments.output, arguments.import, session.host,
                            session.terminal.bar("Converting"));
    ESKER_TRY(file);
    std::string text =
        concat("Wrote ", arguments.output, ": ", file->source.width, " x ", file->source.height, " samples");
    if (file->range)
        text += concat("; 0 and 65535 stand for --range ", file->range->low, ",", file->range->high);
    session.print(text + "\n");
    return {};
}

}  // namespace esker::cli
