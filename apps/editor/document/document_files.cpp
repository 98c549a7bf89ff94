// Opening, saving and autosaving.
#include <algorithm>
#include <utility>

#include "base/errors.hpp"
#include "editor/document/document.hpp"
#include "esker/formats.hpp"
#include "esker/unturned.hpp"
#include "formats/file.hpp"
#include "formats/world_source.hpp"
#include "recipe/recipe_data.hpp"
#include "world/state.hpp"

namespace esker::editor {
namespace {

namespace fs = std::filesystem;

bool has_extension(const fs::path& path, std::string_view extension) {
    return lower_case(path_text(path)).ends_with(extension);
}

bool is_there(const fs::path& path) {
    std::error_code unknown;
    return fs::exists(path, unknown);
}

bool same_file(const fs::path& a, const fs::path& b) {
    std::error_code absent;
    return fs::equivalent(a, b, absent);
}

/// A folder may come as `tiles/` or `.`, but the files beside it are called after it.
fs::path with_own_name(const fs::path& path) {
    fs::path named = path.has_filename() || !path.has_relative_path() ? path : path.parent_path();
    if (named.filename() != "." && named.filename() != "..") return named;
    std::error_code absent;
    const fs::path whole = fs::canonical(named, absent);
    return absent ? named : whole;
}

/// A dot in a folder's name, as in `Island 1.2`, starts no extension.
fs::path with_ending(fs::path path, const char* ending) {
    std::error_code unknown;
    return fs::is_directory(path, unknown) ? path += ending : path.replace_extension(ending);
}

bool names_pictures_or_models(const WorldInfo& info) {
    const auto textured = [](const Layer& layer) {
        return !(layer.textures.albedo + layer.textures.normal + layer.textures.mask).empty();
    };
    return std::any_of(info.layers.begin(), info.layers.end(), textured) ||
           std::any_of(info.scatter.begin(), info.scatter.end(),
                       [](const ScatterRule& rule) { return !rule.model.empty(); });
}

Result<std::unique_ptr<Document>> document_of(const std::string& text, const Source& source,
                                              const Host& host) {
    const Result<Recipe> recipe = Recipe::parse(text, path_text(source.path));
    ESKER_TRY(recipe);
    const Result<World> world = World::create(source.seed ? recipe->with_seed(*source.seed) : *recipe, host);
    ESKER_TRY(world);
    return std::make_unique<Document>(*world, host);
}

}  // namespace

Result<std::unique_ptr<Document>> Document::open(const Source& given, const Host& host) {
    Source source = given;
    source.path = with_own_name(given.path);
    const fs::path& path = source.path;
    const Result<WorldKind> kind =
        kind_of_world(path, source.seed.has_value(), source.import, !source.tables.empty());
    ESKER_TRY(kind);

    if (*kind == WorldKind::server) return join({path_text(given.path), token_from_environment(), host});

    std::unique_ptr<Document> document;
    if (*kind == WorldKind::unturned_map) {
        const Result<UnturnedMap> map = open_unturned_map(map_named_by(path), {source.tables}, host);
        ESKER_TRY(map);
        for (const std::string& note : map->info.notes) log(host, LogLevel::note, note);
        document = std::make_unique<Document>(map->world, host);
    } else if (*kind == WorldKind::save) {
        Result<Save> opened = Save::open(path, host);
        ESKER_TRY(opened);
        document = std::make_unique<Document>(opened->world(), host);
        document->save_ = *std::move(opened);
        document->save_path_ = path;
    } else {
        std::optional<RecipeFile> file;
        if (*kind == WorldKind::recipe) {
            Result<RecipeFile> opened = RecipeFile::open(path);
            ESKER_TRY(opened);
            file = *std::move(opened);
        }
        Result<std::unique_ptr<Document>> made = document_of(
            file ? file->text() : recipe_for_height_file(path_text(path.filename()), source.import), source,
            host);
        ESKER_TRY(made);
        document = *std::move(made);
        document->file_ = std::move(file);
    }
    if (const fs::path beside = document->default_save_path(); *kind != WorldKind::save && is_there(beside))
        log(host, LogLevel::warning, "Saved edits are in ", path_text(beside), "; open that to see them");
    document->look_for_autosave();
    return document;
}

Result<std::unique_ptr<Document>> Document::from_preset(const Preset& preset, const fs::path& folder,
                                                        const Host& host, std::optional<std::int64_t> seed) {
    Result<std::unique_ptr<Document>> document =
        document_of(std::string{preset.text}, {folder / concat("new-", preset.name), seed}, host);
    if (document) (*document)->look_for_autosave();
    return document;
}

fs::path Document::path() const {
    if (guest_) return path_for_server();
    if (!save_path_.empty()) return save_path_;
    return file_ ? file_->path() : fs::path{std::u8string{origin_.begin(), origin_.end()}};
}

fs::path Document::default_save_path() const {
    return with_ending(path(), ".esker");
}

bool Document::modified() const {
    if (guest_) return guest_->unanswered() > 0;
    if (world_.edits_hash() != saved_edits_) return true;
    if (file_ && text_ != file_->text()) return true;
    return (!file_ || !save_path_.empty()) && text_ != saved_text_;
}

void Document::watch_file() {
    if (!file_) return;
    const bool untouched = text_ == file_->text();
    if (!file_->poll()) return;
    conflict_ = !untouched && text_ != file_->text();
    if (untouched) resolve_conflict(true);
}

void Document::resolve_conflict(bool take_file) {
    conflict_ = false;
    if (!take_file || !file_) return;
    text_ = file_->text();
    reread_grids_ = true;
    log(host_, LogLevel::note, "Reloaded ", path_text(file_->path().filename()));
}

bool Document::needs_name() const {
    if (guest_ || !save_path_.empty()) return false;
    return !file_ || (world_.edits_hash() != 0 && is_there(default_save_path()));
}

Status Document::write_recipe(const fs::path& path) {
    Result<RecipeFile> written = RecipeFile::create(path, text_);
    ESKER_TRY(written);
    file_ = *std::move(written);
    conflict_ = false;
    return {};
}

Status Document::write_save(const fs::path& path, bool replace) {
    if (save_ && same_world(save_->world(), world_) && same_file(path, save_path_)) {
        ESKER_TRY(save_->save());
    } else {
        Result<Save> created = Save::create(path, world_, {.replace = replace});
        ESKER_TRY(created);
        save_ = *std::move(created);
    }
    save_path_ = path;
    anchor_ = world_;
    saved_text_ = world_.recipe().data().text;
    saved_edits_ = world_.edits_hash();
    return {};
}

Status Document::save() {
    watch_file();
    watch_file();  // A change in the last moment counts too.
    finish();
    if (guest_) {
        if (const Status answered = check_answered(); !answered)
            return io_error(answered.error().message, "; Save as keeps them in a file");
        log(host_, LogLevel::note, "The server has answered every edit");
        return {};
    }
    if (needs_name()) return bad_input("choose a name with Save as");
    if (conflict_) return bad_input("the recipe's file has changed; choose which version to keep first");
    std::string written;
    if (!save_path_.empty() || world_.edits_hash() != 0) {
        const fs::path target = save_path_.empty() ? default_save_path() : save_path_;
        ESKER_TRY(write_save(target, !save_path_.empty()));
        written = path_text(target);
    }
    if (file_ && (text_ != file_->text() || !is_there(file_->path()))) {
        ESKER_TRY(write_recipe(file_->path()));
        written += concat(written.empty() ? "" : " and ", path_text(file_->path()));
    }
    if (modified())
        return bad_input(path_text(save_path_),
                         " was saved with the last recipe that worked: ", recipe_error_);
    remove_autosave();
    log(host_, LogLevel::note, written.empty() ? "There is nothing new to save" : "Saved ", written);
    return {};
}

Status Document::save_as(const fs::path& path) {
    finish();
    const bool as_recipe = has_extension(path, ".toml");
    if (!as_recipe && !has_extension(path, ".esker"))
        return bad_input(in_quotes(path_text(path)), " ends neither in .esker nor in .toml");
    if (guest_) return save_copy(path);
    ESKER_TRY(check_outside_map(path, world_));
    const bool moved = !same_file("." / path.parent_path(), "." / fs::path{origin_}.parent_path());
    const bool names_files =
        names_pictures_or_models(world_.info()) || (as_recipe && !world_.state().generator->grids.empty());
    if (as_recipe) {
        ESKER_TRY(write_recipe(path));
    } else {
        ESKER_TRY(write_save(path, true));
        // The recipe's own file stays as it is, and the save goes on without it.
        file_.reset();
        conflict_ = false;
    }
    if (!modified()) remove_autosave();
    log(host_, LogLevel::note, "Saved ", path_text(path));
    if (modified()) {
        log(host_, LogLevel::warning, "Saved ", path_text(path),
            as_recipe ? ", but a recipe holds no edits; Save writes those to a .esker file"
                      : " with the last recipe that worked");
    }
    if (moved && names_files) {
        log(host_, LogLevel::warning, "Saved ", path_text(path),
            "; the files that its recipe names are now looked for from that folder, so copy them there");
    }
    return {};
}

void Document::unlock(const fs::path& path) {
    if (same_file(path, save_path_)) save_.reset();
}

fs::path Document::autosave_path() const {
    return with_ending(path(), ".autosave.esker");
}

void Document::look_for_autosave() {
    recoverable_ = !guest_ && is_there(autosave_path());
}

void Document::start_autosave() {
    std::pair state{world_.recipe().data().text, world_.edits_hash()};
    if (recoverable_ || autosaving_.running() || state == autosaved_) return;
    if (autosaved_path_ != autosave_path()) remove_autosave();
    autosaved_ = std::move(state);
    autosaved_path_ = autosave_path();
    autosaving_.start([world = world_, target = autosaved_path_](const Progress&) -> Status {
        ESKER_TRY(Save::create(target, world, {.replace = true, .backup = true}));
        return {};
    });
}

void Document::pump_autosave() {
    if (const std::optional<Status> done = autosaving_.take(); done && !*done) {
        autosaved_ = {};
        log(host_, LogLevel::error, "The autosave failed: ", done->error().message);
    }
}

Status Document::autosave() {
    finish();
    if (guest_) return check_answered();
    autosaving_.wait();
    pump_autosave();
    if (modified()) start_autosave();
    autosaving_.wait();
    return autosaving_.take().value_or(Status{});
}

void Document::remove_autosave() {
    autosaving_.wait();
    pump_autosave();
    std::error_code absent;
    // The user may have saved under that very name.
    if (!autosaved_path_.empty() && !same_file(autosaved_path_, save_path_))
        fs::remove(autosaved_path_, absent);
    autosaved_path_.clear();
    autosaved_ = {};
}

Status Document::recover() {
    finish();
    const Result<Save> left = Save::open(autosave_path(), host_, {.read_only = true});
    ESKER_TRY(left);
    const World& old = left->world();
    const Result<Recipe> recipe = Recipe::parse(old.recipe().data().text, origin_);
    ESKER_TRY(recipe);
    // A copy in memory, as the next autosave replaces the file.
    const Result<World> world = regenerate(old, recipe->with_seed(old.info().seed), host_, old);
    ESKER_TRY(world);
    adopt(*world);
    recoverable_ = false;
    autosaved_path_ = autosave_path();
    return {};
}

void Document::discard_recovery() {
    recoverable_ = false;
    autosaved_path_ = autosave_path();
    remove_autosave();
}

}  // namespace esker::editor
