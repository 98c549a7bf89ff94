#pragma once

#include <variant>

#include "esker/bake.hpp"
#include "esker/migrate.hpp"
#include "esker/net.hpp"
#include "esker/picture.hpp"

namespace esker::cli {

enum ExitCode { success = 0, failure = 1, bad_usage = 2 };

class Session;

struct Place {
    Position position;
    bool above_ground = false;  ///< Whether y counts from the ground, or from the sea above it.
};

enum class Overlay { none, collision, navmesh };

struct RenderArguments {
    PictureOptions picture;
    std::optional<Place> camera;
    std::optional<Place> look_at;
    std::optional<double> field_of_view;
    Overlay overlay = Overlay::none;
    bool stats = false;
};

struct ServeArguments {
    ServerOptions server;
    std::string database;
    std::vector<Rect> hot;
    bool open = false;
    bool web = false;
};

struct TokenArguments {
    Claims claims;
    std::int64_t seconds = 12 * 3600;  ///< Until it expires.
};

/// The command line, checked as far as that can be done without opening a file.
struct Arguments {
    Status (*command)(Session& session) = nullptr;
    std::string input;                          ///< A world, a height file or a preset.
    std::vector<std::filesystem::path> meshes;  ///< If there are several; `input` is then the first.
    std::string output;
    std::string database;     ///< A URL. `input` then names a world there.
    std::string to_database;  ///< Likewise for `output`.
    std::string recipe;       ///< To migrate to.
    std::string script;
    std::vector<std::string> allowed_servers;  ///< For a script, besides its world.
    std::vector<std::string> splats;           ///< Each FILE or LAYER=FILE.
    std::string tables;                        ///< For an Unturned map.
    std::vector<Point> points;
    BakeOptions bake;
    std::optional<Shard> shard;  ///< If it was given, and so does not come from a rank.
    ImportSettings import;
    bool voids_chosen = false;  ///< Whether `import.voids` was given.
    MigrateOptions migration;
    RenderArguments render;
    ServeArguments serve;
    TokenArguments token;
    std::optional<std::int64_t> seed;
    std::optional<double> max_slope;
    std::optional<std::size_t> script_memory_bytes;
    std::optional<std::uint64_t> instructions;
    int window_width = 0;  ///< 0 lets the editor choose.
    int window_height = 0;
    int threads = 0;  ///< 0 is one for each core.
    std::size_t memory_bytes = Host{}.memory_bytes;
    Simd simd = Simd::avx512;
    bool json = false;
    bool force = false;
};

/// Prints help and usage errors itself, and then gives the code to exit with.
std::variant<Arguments, ExitCode> parse_arguments(int count, char** words);

}  // namespace esker::cli
