// What scripts share, and what a function of the API has to work with.
#pragma once

#include <map>
#include <set>

#include "edit/changed_areas.hpp"
#include "esker/lua.hpp"
#include "lua/census.hpp"
#include "lua/shared.hpp"
#include "lua/value.hpp"

namespace esker {

class NavMesh;

namespace scripting {

struct Script {
    std::string name;
    std::filesystem::path folder;
};

struct Terrain {
    Terrain(World made, std::string by)
        : world(std::move(made)), owner(std::move(by)), layers(world.info().layers) {}
    Terrain(const Terrain&) = delete;
    Terrain& operator=(const Terrain&) = delete;
    ~Terrain() { end_strokes(); }

    void end_strokes() {
        for (; open_strokes > 0; --open_strokes) world.end_stroke();
    }

    World world;
    std::string owner;
    std::vector<Layer> layers;  ///< With the names and colours that the owner has given them.
    std::shared_ptr<Save> save;
    std::filesystem::path save_path;     ///< Empty if the save is the game's, or read-only.
    std::shared_ptr<Membership> server;  ///< Null unless the world is a server's.
    int open_strokes = 0;
    Census census;
    std::uint32_t last_group = 0;
    std::set<std::uint32_t> barren_groups;  ///< Those that found no place, and so are in no page.
    std::map<std::string, std::shared_ptr<NavMesh>> nav_meshes;  ///< By the script that built each.
    std::map<std::string, ChangedAreas> changes;  ///< By the script that has yet to hear of them.
    std::map<std::int64_t, Pin> pins;             ///< The owner's, by number.
};

}  // namespace scripting

struct Scripts::State {
    lua_State* lua = nullptr;  ///< The main thread, until it is closed.
    ScriptHost game;
    std::map<std::string, std::filesystem::path> folders;  ///< Of the scripts that are loaded.
    std::string running;
    std::shared_ptr<scripting::Terrain> terrain;
    /// Hears, in instructions, of work that is about to be done outside Lua. It may raise a Lua error.
    void (*charge)(lua_State* lua, double instructions) = nullptr;

    std::int64_t last_pin = 0;  ///< Here, so that a number from an earlier terrain frees no pin of this one.
    int open_calls = 0;         ///< Of the API. A stroke's body and a listener run within one.
    /// Hears of edits that a server did not take, if no script can be told any more. By default the log does.
    std::function<void(const Error& error)> edits_lost;

    State() = default;
    State(const State&) = delete;
    State& operator=(const State&) = delete;
    ~State() { leave_server(); }

    void replace_terrain(std::shared_ptr<scripting::Terrain> next);
    void join_server(const SharedWorld& shared, const std::string& owner);
    /// Takes in others' edits, and the new world after a migration.
    void follow_server();
    /// Waits for its answers, if the terrain has one.
    void leave_server();
};

namespace scripting {

class Call {
public:
    Call(lua_State* thread, Scripts::State& shared, Script caller)
        : lua(thread), state(shared), script(std::move(caller)), arguments_(lua_gettop(thread)) {
        ++state.open_calls;
    }
    Call(const Call&) = delete;
    Call& operator=(const Call&) = delete;
    ~Call() { --state.open_calls; }

    Value argument(int place, const char* name) const { return {lua, place <= arguments_ ? place : 0, name}; }

    /// To read. It lasts through the call, even if a finaliser or a listener removes it.
    Terrain& terrain();
    /// To change.
    Terrain& own_terrain();
    /// Refuses if another script has the terrain.
    void check_may_replace() const;
    World& world() { return terrain().world; }

    /// A name or a number from 1, as a place in the world's list.
    int layer(const Value& value);
    double radius(const Value& value);
    /// Beside the script, or else in the game's folder. Nothing if it is in neither.
    std::optional<std::filesystem::path> find_file(const std::string& name) const;
    /// The same, but refuses a file that is in neither.
    std::filesystem::path existing_file(const std::string& name) const;

    /// Counts work on some samples or objects against the sandbox's limit.
    void charge(double samples) const;
    /// Likewise, for the world's samples in a rectangle of this size.
    void charge_area(double width, double depth);

    template <class... Values>
    int results(const Values&... values) const {
        (push(lua, values), ...);
        return sizeof...(values);
    }

    lua_State* const lua;
    Scripts::State& state;
    const Script script;

private:
    int arguments_;
    std::shared_ptr<Terrain> terrain_;
};

struct Function {
    const char* name;
    int (*body)(Call& call);
};

using Functions = std::span<const Function>;

// The parts of `terrain`.
Functions creation_functions();
Functions keeping_functions();
Functions edit_functions();
Functions stroke_functions();
Functions query_functions();
Functions area_functions();
Functions scatter_functions();

Functions model_functions();
Functions nav_functions();

/// The asset of a model from `models.load`, or of a name that it knows.
std::string asset_of_model(Call& call, const Value& model);
/// Refuses if more added objects would pass the game's cap.
void check_room(Call& call, std::int64_t more);
/// The rectangle between the first two arguments, whose samples are charged.
Rect rect_asked(Call& call);
/// A turn about y, of +z toward +x.
Rotation turned_by(double degrees);
Trunk trunk_of(const Value& thickness);
void push_objects(Call& call, const std::vector<Object>& objects);
/// A table by the layers' names.
void push_by_layer(Call& call, const std::function<double(std::size_t layer)>& value);
/// Refuses a name that a recipe cannot hold, and one that an earlier layer has.
void check_layer_names(const std::vector<std::string>& names);

}  // namespace scripting
}  // namespace esker
