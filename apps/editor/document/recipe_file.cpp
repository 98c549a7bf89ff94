#include "editor/document/recipe_file.hpp"

#include <utility>

#include "base/errors.hpp"
#include "base/toml_string.hpp"
#include "formats/file.hpp"
#include "formats/output_file.hpp"
#include "recipe/value.hpp"

namespace esker::editor {
namespace {

Result<std::string> read_text(const std::filesystem::path& path) {
    const Result<File> file = File::open(path);
    ESKER_TRY(file);
    return file->read_up_to(0, max_recipe_bytes + 1);  // One more, so that the parser can refuse it.
}

}  // namespace

Result<RecipeFile> RecipeFile::open(const std::filesystem::path& path) {
    Result<std::string> text = read_text(path);
    if (!text) return at_place(path_text(path), text.error());
    return RecipeFile{path, *std::move(text)};
}

Result<RecipeFile> RecipeFile::create(const std::filesystem::path& path, const std::string& text) {
    std::error_code ignored;
    const std::filesystem::file_status before = std::filesystem::status(path, ignored);
    const std::filesystem::path target = exists(before) ? std::filesystem::canonical(path, ignored) : path;
    ESKER_TRY(write_whole_file(target, text));
    if (exists(before)) std::filesystem::permissions(target, before.permissions(), ignored);
    return RecipeFile{path, text};
}

bool RecipeFile::poll() {
    Result<std::string> found = read_text(path_);
    const std::optional<std::string> before = std::exchange(seen_, std::nullopt);
    if (!found || *found == text_) return false;
    if (before != *found) {
        seen_ = *std::move(found);
        return false;
    }
    text_ = *std::move(found);
    return true;
}

std::string recipe_for_height_file(const std::string& name, const ImportSettings& settings) {
    std::string text = concat("version = 1\n\n[[height]]\nstep = \"file\"\npath = ", toml_string(name), "\n");
    if (settings.range) text += concat("range = [", settings.range->low, ", ", settings.range->high, "]\n");
    if (settings.spacing) text += concat("spacing = ", *settings.spacing, "\n");
    if (settings.width) text += concat("width = ", *settings.width, "\n");
    if (settings.nodata) text += concat("nodata = ", *settings.nodata, "\n");
    // The first of each choice is its default.
    const auto add_choice = [&](const char* key, auto choice, std::initializer_list<const char*> values) {
        const auto index = static_cast<int>(choice);
        if (index > 0) text += concat(key, " = ", values.begin()[index], "\n");
    };
    add_choice("byte_order", settings.byte_order, {"", "\"little\"", "\"big\""});
    add_choice("encoding", settings.encoding, {"", "\"grey\"", "\"terrain-rgb\"", "\"terrarium\""});
    add_choice("voids", settings.voids, {"", "\"holes\""});
    add_choice("flip", settings.flip, {"", "true"});
    add_choice("smooth", settings.smooth, {"", "true"});
    if (settings.supersample != ImportSettings{}.supersample)
        text += concat("supersample = ", settings.supersample, "\n");
    add_choice("up", settings.up, {"", "\"y\"", "\"z\""});
    std::string nodes;
    for (const std::string& node : settings.nodes)
        nodes += concat(nodes.empty() ? "" : ", ", toml_string(node));
    if (!nodes.empty()) text += concat("nodes = [", nodes, "]\n");
    add_choice("pad", settings.pad, {"", "true"});
    return text;
}

}  // namespace esker::editor
