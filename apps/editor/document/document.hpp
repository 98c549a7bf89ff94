// What the editor works on: a world, its recipe's text and their files. It needs no window.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "editor/document/guest.hpp"
#include "editor/document/recipe_file.hpp"
#include "editor/document/task.hpp"
#include "esker/store.hpp"

namespace esker::editor {

struct Source {
    /// A recipe, a save, a height file, an Unturned map or its Level.dat, or a server's address.
    std::filesystem::path path;
    std::optional<std::int64_t> seed;
    ImportSettings import;
    std::filesystem::path tables;  ///< For an Unturned map.
};

/// Every change to the world goes through here. It is for one thread, and does slow work on others: what goes
/// wrong there is told to the host's log.
class Document {
public:
    static constexpr double autosave_seconds = 30;
    static constexpr double poll_seconds = 0.2;

    static Result<std::unique_ptr<Document>> open(const Source& given, const Host& host);
    /// Without a file yet. `folder` is where it autosaves, and where its recipe's paths start.
    static Result<std::unique_ptr<Document>> from_preset(const Preset& preset,
                                                         const std::filesystem::path& folder,
                                                         const Host& host,
                                                         std::optional<std::int64_t> seed = {});
    static Result<std::unique_ptr<Document>> join(const ServerAccess& server);
    Document(World first, Host host);

    /// For reading. After a change of recipe it is another world.
    const World& world() const { return world_; }
    /// The file that it goes by, which need not exist.
    std::filesystem::path path() const;
    /// For the user: the file's name, or the server's address.
    std::string name() const;
    /// Whether closing it would lose anything. On a server, that is edits without an answer.
    bool modified() const;

    /// Null unless the world is a server's. Its recipe cannot be changed then.
    const Guest* guest() const { return guest_.get(); }
    /// Says where a server's edits are needed in full.
    void follow(const Point& eye, const std::optional<Point>& brush);
    /// Work for any thread, which gives the world with all edits in an area, or everywhere.
    std::function<Result<World>(const Progress&)> complete_world(const std::optional<Rect>& area) const;

    /// Once a frame: takes finished work, starts the next, watches the recipe's file and autosaves.
    void update(double seconds);
    /// Waits until all edits are made and the world has the latest recipe that works.
    void finish();

    // These are queued, and carried out in order. An added object is put on the ground.
    void apply(std::vector<Edit> edits);
    void begin_stroke();
    void end_stroke();
    void undo();
    void redo();
    bool editing() const { return editing_.running(); }

    const std::string& recipe_text() const { return text_; }
    void set_recipe_text(std::string text) {
        if (!guest_) text_ = std::move(text);
    }
    bool regenerating() const { return regenerating_.running() || text_ != tried_text_; }
    /// Why the world does not follow the text. Empty if it does.
    const std::string& recipe_error() const { return recipe_error_; }
    /// Whether the recipe's file changed while the text had unsaved changes.
    bool has_conflict() const { return conflict_; }
    void resolve_conflict(bool take_file);

    /// Whether only `save_as` can store all of it.
    bool needs_name() const;
    /// Writes the text to the recipe's file, and edits to a save: by default one of the recipe's name.
    Status save();
    /// By the extension, as a recipe or as a save. It replaces a file that is there. Of a server's world it
    /// makes a copy, and stays on the server.
    Status save_as(const std::filesystem::path& path);
    /// Lets go of the lock on its save if that is at `path`, so that it can be opened again.
    void unlock(const std::filesystem::path& path);

    std::filesystem::path autosave_path() const;
    /// At once, if there is anything to lose.
    Status autosave();
    /// Whether an earlier run left an autosave. It is left alone until it is recovered or discarded.
    bool can_recover() const { return recoverable_; }
    void look_for_autosave();
    Status recover();
    void discard_recovery();
    /// Call it when the unsaved work is given up on purpose.
    void remove_autosave();

private:
    using Command = std::function<Status(World&)>;

    /// A seed given apart from the text. It holds until the text's own is changed.
    struct SeedOverride {
        std::int64_t written = 0;
        std::int64_t used = 0;
    };

    void queue(Command command);
    void pump_edits();
    void pump_recipe();
    Result<Recipe> parse_text(const std::string& text) const;
    void adopt(const World& world);

    void watch_file();
    void start_autosave();
    void pump_autosave();
    std::filesystem::path default_save_path() const;
    Status write_recipe(const std::filesystem::path& path);
    Status write_save(const std::filesystem::path& path, bool replace);

    std::filesystem::path path_for_server() const;
    void take_migrated_world();
    Status check_answered() const;
    Status save_copy(const std::filesystem::path& path);

    Host host_;
    std::unique_ptr<Guest> guest_;
    World world_;
    /// The last world that was edited or saved. Each new recipe takes its edits from here, so that the values
    /// that a slider passes on its way leave no trace.
    World anchor_;
    std::string origin_;  ///< The path that the text is parsed under.
    SeedOverride seed_;

    std::string text_;
    std::string tried_text_;
    std::string recipe_error_;
    bool reread_grids_ = false;
    bool edited_meanwhile_ = false;  ///< Since the regeneration began.
    bool in_stroke_ = false;
    std::vector<Command> queued_;

    std::optional<RecipeFile> file_;
    bool conflict_ = false;
    double last_poll_ = 0;

    std::filesystem::path save_path_;
    std::optional<Save> save_;
    std::string saved_text_;  ///< The save's, or else the one that it began with.
    std::uint64_t saved_edits_ = 0;

    bool recoverable_ = false;
    std::optional<double> autosave_due_;
    std::filesystem::path autosaved_path_;
    std::pair<std::string, std::uint64_t> autosaved_;  ///< Its text and the hash of its edits.

    Task<Status> editing_;
    Task<Result<World>> regenerating_;
    Task<Status> autosaving_;
};

/// A world of the recipe with the edits of `edited`. It reads no grid that `supplier` has already.
Result<World> regenerate(const World& edited, const Recipe& recipe, const Host& host,
                         const std::optional<World>& supplier, const Progress& progress = {});

inline bool same_world(const World& a, const World& b) {
    return &a.state() == &b.state();
}

}  // namespace esker::editor
