// A world: the ground that a recipe describes, generated as it is asked for.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "esker/edit.hpp"
#include "esker/geometry.hpp"
#include "esker/host.hpp"
#include "esker/layer.hpp"
#include "esker/object.hpp"
#include "esker/recipe.hpp"
#include "esker/result.hpp"

namespace esker {

/// A recipe's settings, with all defaults worked out.
struct WorldInfo {
    std::int64_t seed = 0;
    double spacing = 1;        ///< Metres between heights.
    double paint_spacing = 1;  ///< Metres between layer weights.
    int chunk_cells = 128;
    North north = North::negative_z;
    std::optional<Area> bounds;  ///< The samples of a finite world.
    Range height_range;          ///< What `relative_height` 0 and 1 mean. The ground may pass it.
    std::optional<double> sea_level;
    std::optional<double> bedrock_depth;  ///< Metres below the generated ground, past which no edit digs.
    std::vector<Layer> layers;
    std::vector<std::string> biomes;  ///< Their names. None without a `biomes` step.
    std::uint64_t recipe_hash = 0;    ///< Of the settings and of the grids that they name.
    std::size_t least_memory = 0;     ///< The smallest `Host::memory_bytes` that this world works in.
    std::vector<std::string> object_kinds;
    std::vector<ScatterRule> scatter;
    std::vector<DetailKind> detail;
};

/// Each layer's share of a point. They sum to 1.
using Weights = std::array<float, max_layers>;

/// All that is known of the ground at a point.
struct Surface {
    float height = 0;
    Direction normal;
    float slope = 0;  ///< Degrees.
    Weights weights{};
    int layer = 0;                       ///< The one that weighs most.
    const Material* material = nullptr;  ///< That layer's. It lives as long as the world.
    int biome = -1;   ///< Among the world's, the one with the greatest share; -1 without biomes.
    float depth = 0;  ///< Metres of sea above the ground.
};

/// What `World::read` fills besides heights and voids.
struct ReadOptions {
    /// Samples lie 2^level cells apart. Coarse levels approximate level 0 without computing it, and their
    /// normals, slopes and weights come from their own heights.
    int level = 0;
    bool normals = false;
    bool slopes = false;
    bool weights = false;
    bool erosion = false;  ///< Flow, sediment and wear.
    bool biomes = false;
};

/// The ground over an area. Each list runs along x, then along z; one that was not asked for is empty.
struct Patch {
    Area area;
    int level = 0;
    double spacing = 1;          ///< Metres between these samples.
    std::vector<float> heights;  ///< Finite, also at voids.
    /// 1 where there is no ground: in a hole, or outside the world. Empty if there is ground everywhere.
    std::vector<std::uint8_t> voids;
    std::vector<Direction> normals;
    std::vector<float> slopes;  ///< Degrees.
    /// All of the first layer's samples, then the second's, and so on. A sample's bytes sum to 255.
    std::vector<std::uint8_t> weights;
    std::vector<float> flow;           ///< From 0 on a ridge to 1 in a great river.
    std::vector<float> sediment;       ///< Metres that erosion laid down.
    std::vector<float> wear;           ///< Metres that it took away.
    std::vector<std::uint8_t> biomes;  ///< As `Surface::biome`. Empty in a world without biomes.

    /// Where a sample of the area is in each list.
    std::size_t index(std::int64_t x, std::int64_t z) const {
        return static_cast<std::size_t>((z - area.z) * area.columns + (x - area.x));
    }
};

struct ChunkIndex {
    std::int64_t x = 0;
    std::int64_t z = 0;
    bool operator==(const ChunkIndex&) const = default;
};

/// The chunk that holds a point, and the cell within it.
struct ChunkCell {
    ChunkIndex chunk;
    int x = 0;
    int z = 0;
};

/// A line with two ends.
struct Ray {
    Position from;
    Position to;
};

/// Where a ray first meets the ground.
struct Hit {
    Position position;
    Direction normal;     ///< Of the triangle that was hit. It points up, whichever side the ray came from.
    double distance = 0;  ///< Metres from the ray's start.
};

/// Keeps an area's ground in memory while a copy of it lives.
using Pin = std::shared_ptr<const void>;

/// Keeps a listener listening while a copy of it lives. Its end waits for a call in progress.
using Subscription = std::shared_ptr<const void>;

/// A handle: copies share one world. Every member may be called from any thread, and blocks until its ground
/// is generated.
class World {
public:
    static Result<World> create(const Recipe& recipe, const Host& host = {});
    /// From a recipe's text.
    static Result<World> create(std::string_view recipe, const Host& host = {});
    /// The heights of a grid, with the default layers.
    static Result<World> create(const Grid& grid, const Host& host = {});

    const WorldInfo& info() const;
    const Recipe& recipe() const;

    // At a point, on the triangles of the full-detail mesh. Nothing in a hole or outside the world; a
    // failure, such as a grid's store that cannot be read, also gives nothing, and goes to the host's log.
    std::optional<float> height(double x, double z) const;
    std::optional<Direction> normal(double x, double z) const;
    std::optional<float> slope(double x, double z) const;
    std::optional<Weights> weights(double x, double z) const;
    std::optional<Surface> surface(double x, double z) const;
    /// Metres of sea above the ground: 0 on land, and without a sea.
    std::optional<float> depth(double x, double z) const;
    /// The position, moved up or down onto the ground.
    std::optional<Position> ground(const Position& position) const;

    // The same at many points, on the host's threads. The answers have the length and order of the points.
    Status height(std::span<const Point> points, std::span<std::optional<float>> answers) const;
    Status normal(std::span<const Point> points, std::span<std::optional<Direction>> answers) const;
    Status slope(std::span<const Point> points, std::span<std::optional<float>> answers) const;
    Status weights(std::span<const Point> points, std::span<std::optional<Weights>> answers) const;
    Status surface(std::span<const Point> points, std::span<std::optional<Surface>> answers) const;
    Status depth(std::span<const Point> points, std::span<std::optional<float>> answers) const;
    Status ground(std::span<const Position> positions, std::span<std::optional<Position>> answers) const;

    /// Against the same triangles, from either side. Nothing on a miss; a failure also goes to the host's
    /// log.
    std::optional<Hit> raycast(const Position& from, const Position& to) const;
    Status raycast(std::span<const Ray> rays, std::span<std::optional<Hit>> answers) const;

    /// The samples of a level that enclose a rectangle.
    Result<Area> area_of(const Rect& rect, int level = 0) const;
    /// At most 2^27 samples. The patch is the caller's, and no part of the memory budget.
    Result<Patch> read(const Area& area, const ReadOptions& options = {},
                       const Progress& progress = {}) const;

    /// The samples of the paint lattice that enclose an area of heights.
    Area paint_area(const Area& area) const;
    /// Weights alone, at their own spacing: `area` counts samples of the paint lattice.
    Result<Patch> read_paint(const Area& area, int level = 0, const Progress& progress = {}) const;

    /// `chunk_cells + 1` samples a side, so that neighbours share an edge.
    Area chunk_area(const ChunkIndex& chunk) const;
    Result<Patch> chunk(const ChunkIndex& chunk,
                        const ReadOptions& options = {.normals = true, .weights = true}) const;
    /// Nothing for a point beyond the reach of sample indices.
    std::optional<ChunkCell> chunk_at(double x, double z) const;

    /// The objects with x0 <= x < x1 and z0 <= z < z1, in order of z, then x, then id. Refused if the rules'
    /// densities allow more than 2^24 there. The list is the caller's, and no part of the memory budget.
    Result<std::vector<Object>> objects(const Rect& rect, const Progress& progress = {}) const;
    /// Each object is in one chunk.
    Result<std::vector<Object>> chunk_objects(const ChunkIndex& chunk) const;

    // The objects whose bases lie in a circle on the map or in a box, edges included, in no promised order.
    // Where the ground was asked about before, the time goes by what is found.
    Result<std::vector<Object>> objects_near(const Point& centre, double radius) const;
    Result<std::vector<Object>> objects_in(const Box& box) const;
    // These replace what `found` holds. On such ground they allocate only if it has to grow.
    Status objects_near(const Point& centre, double radius, std::vector<Object>& found) const;
    Status objects_in(const Box& box, std::vector<Object>& found) const;

    /// Generates an area ahead of its use, on all threads. Fails if the memory budget has no room to keep it.
    Result<Pin> pin(const Area& area, int level = 0, const Progress& progress = {}) const;
    /// What the world takes from its budget now, in bytes.
    std::size_t memory_in_use() const;

    /// Of the heights, voids, weights and objects of up to 65537 x 65537 samples. The same on every machine.
    Result<std::uint64_t> hash(const Area& area, const Progress& progress = {}) const;

    /// The name of an object's kind: one of `WorldInfo::object_kinds`, or an added object's asset. Numbers
    /// beyond the recipe's hold only for this world, while it lives. Empty for an unknown one.
    std::string_view kind_name(int kind) const;
    /// Moves a position that has sunk below the ground to `clearance` metres above it, unless it is in a hole
    /// or in one of the allowed boxes.
    Position lift(const Position& position, double clearance = 0, std::span<const Box> allowed = {}) const;

    /// Other threads may read meanwhile, and see all of the edit or none. An error changes nothing.
    Result<EditReport> apply(const Edit& edit, const EditOptions& options = {});
    /// In order, as one revision, and all or none.
    Result<EditReport> apply(std::span<const Edit> edits, const EditOptions& options = {});
    /// The edits between these are undone together. Any other `apply` is a stroke of its own. They may nest.
    void begin_stroke();
    void end_stroke();
    /// False if there is nothing to undo or redo. Either ends an open stroke.
    Result<bool> undo();
    Result<bool> redo();

    /// It rises with every change, also with an undo. 0 for a world that was never edited.
    std::uint64_t revision() const;
    /// Of all edits as they stand, whatever their history; 0 for none. It takes no time, as each page keeps
    /// its own.
    std::uint64_t edits_hash() const;
    /// The listener is called on the editing thread, for each area of a change, once queries show it.
    [[nodiscard]] Subscription listen(
        std::function<void(const EditedArea& area, std::uint64_t revision)> listener) const;

    struct State;
    State& state() const { return *state_; }  ///< For Esker's own use.

private:
    explicit World(std::shared_ptr<State> state) : state_(std::move(state)) {}
    std::shared_ptr<State> state_;
};

}  // namespace esker
