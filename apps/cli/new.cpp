#include "bake/output_folder.hpp"
#include "commands.hpp"
#include "formats/output_file.hpp"

namespace esker::cli {
namespace {

/// Whether replacing a file would lose something that no preset can give back.
bool holds_work(const std::filesystem::path& path) {
    const Result<File> file = File::open(path);
    if (!file) return false;
    const Result<std::string> text = file->read_up_to(0, 1 << 20);
    const auto is_preset = [&](const Preset& preset) { return preset.text == *text; };
    return !text || (!text->empty() && std::none_of(presets().begin(), presets().end(), is_preset));
}

Status write_recipe(Session& session, std::string_view text) {
    const std::filesystem::path path = session.arguments.output;
    if (!session.arguments.force && holds_work(path)) {
        return bad_input(session.arguments.output,
                         " exists; choose another name, or replace it with --force");
    }
    OutputFolder folder;
    ESKER_TRY(folder.make(path.parent_path()));
    ESKER_TRY(write_whole_file(path, text));
    session.print(concat("Wrote ", session.arguments.output, "\n"));
    return {};
}

}  // namespace

Status run_new(Session& session) {
    const std::string& wanted = session.arguments.input;
    std::vector<std::string_view> names;
    for (const Preset& preset : presets()) {
        names.push_back(preset.name);
        if (wanted.empty()) {
            // A preset's first line is a comment that says what it is.
            const std::string_view summary = preset.text.substr(2, preset.text.find('\n') - 1);
            session.print(concat(preset.name, std::string(12 - preset.name.size(), ' '), summary));
        }
        if (lower_case(wanted) != preset.name) continue;
        const Result<Recipe> recipe = Recipe::parse(preset.text);
        ESKER_TRY(recipe);
        const std::optional<std::int64_t>& seed = session.arguments.seed;
        const std::string text = (seed ? recipe->with_seed(*seed) : *recipe).text();
        if (!session.arguments.output.empty()) return write_recipe(session, text);
        session.print(text);
        return {};
    }
    if (wanted.empty()) return {};
    return bad_input("there is no preset ", in_quotes(wanted), "; choose from ", alternatives(names));
}

}  // namespace esker::cli
