#include "web/engine/land.hpp"

#include "base/area.hpp"
#include "base/errors.hpp"
#include "mesh/tile_ground.hpp"

namespace esker::web {
namespace {

constexpr std::int64_t hashed_side = 513;  // Samples. It takes about a second.

Result<Edit> edit_of(std::string_view brush, Point at, double radius, double value, double strength) {
    const bool is_whole = value >= 0 && value < 1 << 30;
    if (!is_whole && (brush == "paint" || brush == "erode")) return bad_input(value, " is no layer or seed");
    if (brush == "raise") return Edit{Raise{at, radius, value}};
    if (brush == "lower") return Edit{Lower{at, radius, value}};
    if (brush == "flatten") return Edit{Flatten{at, radius, value, strength}};
    if (brush == "smooth") return Edit{Smooth{at, radius, strength}};
    if (brush == "erode") {
        return Edit{Erode{
            .centre = at, .radius = radius, .strength = strength, .seed = static_cast<std::uint32_t>(value)}};
    }
    if (brush == "paint") return Edit{Paint{at, radius, static_cast<int>(value), strength}};
    if (brush == "erase") return Edit{ErasePaint{at, radius, std::nullopt, strength}};
    if (brush == "hole") return Edit{Hole{at, radius}};
    if (brush == "fill") return Edit{Fill{at, radius}};
    if (brush == "clear") return Edit{RemoveObjects{at, radius}};
    return bad_input("there is no brush called ", in_quotes(brush));
}

val value_of(const Result<bool>& done) {
    return done ? val{*done} : val{done.error().message};
}

/// The textures and models, for which built-in ones stand in.
val files_named(const WorldInfo& info) {
    val files = val::array();
    const auto add = [&](const std::string& path) {
        if (!path.empty()) files.call<void>("push", path);
    };
    for (const Layer& layer : info.layers) {
        for (const std::string* path : {&layer.textures.albedo, &layer.textures.normal, &layer.textures.mask})
            add(*path);
    }
    for (const ScatterRule& rule : info.scatter) add(rule.model);
    return files;
}

}  // namespace

Host page_host() {
    Host host;
    host.memory_bytes = std::size_t{192} << 20;
    host.load_grid = [](const std::string& path, const ImportSettings& /*settings*/) -> Result<Grid> {
        return bad_input("a web page cannot read the file ", in_quotes(path),
                         "; host this world with esker serve, which sends its grids");
    };
    return host;
}

val Land::open(const std::string& recipe) {
    Result<World> world = World::create(recipe, page_host());
    if (!world) return val{world.error().message};
    if (const Status drawable = check_tileable(world->info()); !drawable)
        return val{drawable.error().message};
    return val{Land{*std::move(world)}};
}

double Land::widest_brush() const {
    const WorldInfo& info = world_.info();
    double radius = 256 * std::min(info.spacing, info.paint_spacing);
    if (const std::optional<Area>& bounds = info.bounds)
        radius = std::min(
            radius, static_cast<double>(std::max(bounds->columns, bounds->rows) - 1) * info.spacing / 4);
    return std::min(std::max(radius, info.spacing), allowed_radius_);
}

val Land::describe() const {
    const WorldInfo& info = world_.info();
    val layers = val::array();
    for (const Layer& layer : info.layers) {
        val entry = val::object();
        entry.set("name", layer.name);
        entry.set("color", layer.color.r << 16 | layer.color.g << 8 | layer.color.b);
        layers.call<void>("push", entry);
    }
    val description = val::object();
    description.set("recipe", world_.recipe().text());
    description.set("spacing", info.spacing);
    description.set("widestBrush", widest_brush());
    description.set("layers", layers);
    description.set("files", files_named(info));
    return description;
}

val Land::apply(const std::string& brush, double x, double z, double radius, double value, double strength) {
    const Result<Edit> edit = edit_of(brush, {x, z}, radius, value, strength);
    if (!edit) return val{edit.error().message};
    const Result<EditReport> report = world_.apply(*edit);
    return report ? val{!report->areas.empty()} : val{report.error().message};
}

val Land::undo() {
    return value_of(world_.undo());
}

val Land::redo() {
    return value_of(world_.redo());
}

std::string Land::edits_hash() const {
    return hex_text(world_.edits_hash());
}

val Land::ground_hash() const {
    const std::optional<Area>& bounds = world_.info().bounds;
    Area area = bounds.value_or(Area{-hashed_side / 2, -hashed_side / 2, hashed_side, hashed_side});
    const std::int64_t columns = std::min(area.columns, hashed_side);
    const std::int64_t rows = std::min(area.rows, hashed_side);
    area = {area.x + (area.columns - columns) / 2, area.z + (area.rows - rows) / 2, columns, rows};
    const Result<std::uint64_t> hash = world_.hash(area);
    if (!hash) return val{hash.error().message};
    val answer = val::object();
    answer.set("hash", hex_text(*hash));
    answer.set("whole", bounds == area);
    return answer;
}

}  // namespace esker::web
