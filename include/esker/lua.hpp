// Scripts: `terrain`, `models`, `nav` and `Vec` for Lua 5.4. The component esker::lua.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "esker/world.hpp"

struct lua_State;

namespace esker {

class Save;

/// A world that a server keeps. With a `Remote` of <esker/net.hpp>, each function is a line or two.
struct SharedWorld {
    /// Called before each call of the API. It may take in what has arrived, and gives the client's world.
    std::function<World()> world;
    /// Returns once all edits are answered. A refusal since the last call is an error.
    std::function<Status()> wait;
};

/// What the game grants its scripts.
struct ScriptHost {
    Host host;  ///< For the worlds that scripts make. Without a `load_grid` they read from disk.
    /// Where a picture, a recipe or a model is looked for if it is not beside the script. By default nowhere.
    std::filesystem::path game_folder;
    int most_resolution = 1025;         ///< Samples a side, in `terrain.create`.
    std::int64_t most_objects = 50000;  ///< Scattered or added, in the whole world.
    /// Answers `models.load` with the asset that objects are to name. `file` is where the model was found,
    /// and empty if it was not. By default a file's asset is its name, and only Esker's kinds are built in.
    std::function<Result<std::string>(const std::string& name, const std::filesystem::path& file)> load_model;
    /// Answers `terrain.open` for a ws:// or wss:// address, which the script chose. By default it is
    /// refused.
    std::function<Result<SharedWorld>(const std::string& address)> connect;
    /// Hears that the terrain was made or replaced, or with nothing that it is gone.
    std::function<void(const std::optional<World>& world)> terrain_changed;
};

/// The Lua API in a game's own state, which must be of Lua compiled as C++. A handle: copies share one
/// terrain, and either they or the state may end first. Use it on the thread that runs the state.
class Scripts {
public:
    /// Sets the globals `terrain`, `models`, `nav` and `Vec`, and no others.
    static Result<Scripts> add_to(lua_State* lua, const ScriptHost& host = {});

    /// Runs a file of Lua source as the script named by its path. Its functions go on acting for it, whoever
    /// calls them later. Its globals are the state's.
    Status load(const std::filesystem::path& path);
    /// The same from text. The script's files are in `folder`; without one it has none.
    Status load(const std::string& name, std::string_view source, const std::filesystem::path& folder = {});
    /// For a game that runs code by itself: the script for which the globals act from now on. At first it is
    /// "game", with no folder.
    void set_running(const std::string& name, const std::filesystem::path& folder = {});
    /// If the script owns the terrain, that goes, with its groups. Unsaved edits are not saved.
    void unload(const std::string& name);

    /// Replaces the terrain with the game's own. Only the script named `owner` may change it.
    void set_world(const World& world, const std::string& owner);
    /// Likewise, and `terrain.save()` writes to this save.
    void set_save(const std::shared_ptr<Save>& save, const std::string& owner);
    /// Likewise, and `terrain.save()` waits for the server's answers. So does the end of this terrain.
    void set_shared(const SharedWorld& shared, const std::string& owner);
    std::optional<World> world() const;
    /// The world's layers, with the names and colours that `terrain.layer` has given them.
    std::vector<Layer> layers() const;

    struct State;
    State& state() const { return *state_; }  ///< For Esker's own use.

private:
    explicit Scripts(std::shared_ptr<State> state) : state_(std::move(state)) {}
    std::shared_ptr<State> state_;
};

struct RunScriptOptions {
    ScriptHost game;
    std::optional<World> world;  ///< The script owns it.
    std::shared_ptr<Save> save;  ///< In place of `world`. It is written when the script says so.
    /// In place of either. The run waits for the server's answers, and fails on a refusal that the script was
    /// not told of.
    std::optional<SharedWorld> shared;
    /// Hears what `print` writes, line ends included. By default it is dropped.
    std::function<void(std::string_view text)> output;
    std::size_t memory_bytes = std::size_t{256} << 20;  ///< For Lua's own values. The world has its budget.
    std::uint64_t instructions = 1'000'000'000;
};

/// Runs a script in a sandbox: it has no `io`, `debug`, bytecode or calls to the system, and reaches only the
/// files in its folder. An error names the script's line.
Status run_script(const std::filesystem::path& path, const RunScriptOptions& options = {});

}  // namespace esker
