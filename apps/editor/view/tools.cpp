#include "editor/view/tools.hpp"

#include <algorithm>
#include <cmath>

#include "base/area.hpp"
#include "base/errors.hpp"
#include "base/maths.hpp"
#include "esker/formats.hpp"
#include "formats/file.hpp"
#include "recipe/recipe_data.hpp"

namespace esker::editor {
namespace {

constexpr double click_seconds = 0.1;  // What the press itself is worth.
constexpr double longest_wait = 1;     // Seconds of a stall that still count as held.
constexpr double pass_seconds = 0.1;   // A dab smooths or erodes only so much, so a slow frame makes several.
constexpr int most_dabs = 48;
constexpr int most_stamp_pixels = 1025;  // A side.

constexpr ToolInfo tools[] = {
    {Tool::raise, "Raise", '1', "Drag to raise the ground. Ctrl lowers it."},
    {Tool::lower, "Lower", '2', "Drag to lower the ground. Ctrl raises it."},
    {Tool::flatten, "Flatten", '3', "Drag to level the ground."},
    {Tool::smooth, "Smooth", '4', "Drag to even the ground out."},
    {Tool::erode, "Erode", '5', "Drag to let rain cut rills, or steep slopes crumble."},
    {Tool::stamp, "Stamp", '6', "Click to press a grey picture into the ground."},
    {Tool::paint, "Paint", '7', "Drag to paint a layer. Ctrl erases."},
    {Tool::erase, "Erase", '8', "Drag to take hand paint off, so that the layers' rules show again."},
    {Tool::hole, "Hole", '9', "Drag to cut the ground away. Ctrl fills."},
    {Tool::fill, "Fill", '0', "Drag to close holes."},
    {Tool::place, "Place", 'P', "Click to place an object. Ctrl removes."},
    {Tool::remove, "Remove", 'X', "Drag to remove the objects in the ring."},
    {Tool::rebake, "Rebake", 'B', "Drag to scatter objects again, on the ground as it is now."},
    {Tool::road, "Road", 'R', "Click points. Enter lays the road, Backspace takes a point back."},
};

}  // namespace

std::span<const ToolInfo> tool_list() {
    return tools;
}

Tool opposite_of(Tool tool) {
    constexpr std::pair<Tool, Tool> pairs[] = {{Tool::raise, Tool::lower},
                                               {Tool::paint, Tool::erase},
                                               {Tool::hole, Tool::fill},
                                               {Tool::place, Tool::remove}};
    for (const auto& [one, other] : pairs) {
        if (tool == one) return other;
        if (tool == other) return one;
    }
    return tool;
}

Range radius_limits(const WorldInfo& info) {
    return {info.spacing / 2, std::max(info.spacing, 400 * std::min(info.spacing, info.paint_spacing))};
}

Status load_stamp(const std::filesystem::path& path, const Host& host, ToolSettings& settings) {
    const Result<ImportedFile> file = import_height_file(path, {.mask = true}, host);
    ESKER_TRY(file);
    const Grid::Shape& shape = file->grid.shape();
    const int stride = (std::max(shape.columns, shape.rows) - 1) / most_stamp_pixels + 1;
    const int columns = (shape.columns - 1) / stride + 1;
    if (columns < 2 || shape.rows <= stride) return bad_input(path_text(path), " is too narrow for a stamp");
    // A file of metres is stretched from black to white.
    const Range found = file->grid.range();
    const Range range = found.low < 0 || found.high > 1 ? found : Range{0, 1};
    std::vector<std::uint16_t> pixels;
    std::vector<float> row(shape.columns);
    for (int z = 0; z < shape.rows; z += stride) {
        ESKER_TRY(file->grid.read({0, z, shape.columns, 1}, row));
        for (int x = 0; x < shape.columns; x += stride) {
            const double grey = (row[x] - range.low) / std::max(range.high - range.low, 1e-9);
            pixels.push_back(static_cast<std::uint16_t>(std::lround(std::clamp(grey, 0.0, 1.0) * 65535)));
        }
    }
    settings.stamp.columns = columns;
    settings.stamp.pixels = std::move(pixels);
    settings.stamp_name = path_text(path.filename());
    return {};
}

void Tools::fit(const WorldInfo& info) {
    const Range limits = radius_limits(info);
    const int layers = static_cast<int>(info.layers.size());
    settings.radius = static_cast<float>(std::clamp<double>(settings.radius, limits.low, limits.high));
    settings.strength = std::clamp(settings.strength, 0.01F, 1.0F);
    if (settings.layer >= layers) settings.layer = 0;
    if (settings.road.layer >= layers) settings.road.layer.reset();
}

Point Tools::stamp_size() const {
    const double columns = std::max(settings.stamp.columns, 1);
    const double rows = std::max(static_cast<double>(settings.stamp.pixels.size()) / columns, 1.0);
    const double scale = 2 * settings.radius / std::max(columns, rows);
    return {columns * scale, rows * scale};
}

AddObject Tools::object_at(const World& world, const Position& at) {
    std::uniform_real_distribution<float> either_way{-1, 1};
    const float half_turn = either_way(random_) * static_cast<float>(pi / 2);
    AddObject object{.asset = settings.asset,
                     .position = at,
                     .rotation = {0, std::sin(half_turn), 0, std::cos(half_turn)},
                     .scale = settings.scale * (1 + settings.scale_variety * either_way(random_))};
    // It is as solid, and leans as far, as those of its kind that the recipe scatters.
    const std::vector<ScatterRule>& rules = world.info().scatter;
    for (std::size_t index = 0; index < rules.size(); ++index) {
        if (world.kind_name(rules[index].kind) != settings.asset) continue;
        object.lean = static_cast<float>(rules[index].lean);
        if (const auto& trunk = world.recipe().data().scatter[index].trunk)
            object.trunk = {static_cast<float>(trunk->radius), static_cast<float>(trunk->height)};
    }
    return object;
}

void Tools::press(Document& document, Tool tool, const Position& at) {
    if (tool == Tool::road) {
        std::vector<Point>& points = settings.road.points;
        if (points.empty() || points.back() != Point{at.x, at.z}) points.push_back(at);
    } else if (tool == Tool::place) {
        document.apply({object_at(document.world(), at)});
    } else if (tool == Tool::stamp) {
        Stamp stamp = settings.stamp;
        if (stamp.pixels.empty()) return;
        stamp.centre = at;
        stamp.size = stamp_size();
        stamp.edge = std::min(stamp.size.x, stamp.size.z) * 0.15;
        stamp.base = stamp.mode == Stamp::Mode::add ? 0 : at.y;
        document.apply({std::move(stamp)});
    } else {
        held_ = tool;
        level_ = settings.level.value_or(at.y);
        from_ = to_ = at;
        seconds_ = click_seconds;
        document.begin_stroke();
        flush(document);
    }
}

void Tools::drag(Document& document, const std::optional<Position>& at, double seconds) {
    if (!held_) return;
    if (!at) {
        flush(document);
        from_.reset();
        return;
    }
    to_ = *at;
    if (!from_) from_ = to_;
    seconds_ = std::min(seconds_ + seconds, longest_wait);
    // While the world is busy the time adds up, and no queue does.
    if (!document.editing()) flush(document);
}

void Tools::release(Document& document) {
    if (!held_) return;
    flush(document);
    document.end_stroke();
    held_.reset();
}

void Tools::flush(Document& document) {
    if (!from_ || seconds_ <= 0) return;
    double count = std::hypot(to_.x - from_->x, to_.z - from_->z) / (settings.radius / 3);
    // A pointer that slips over a ridge onto far ground draws no line across what lies between.
    if (count > most_dabs) {
        from_ = to_;
        count = 1;
    }
    if (held_ == Tool::smooth || held_ == Tool::erode) count = std::max(count, seconds_ / pass_seconds);
    const int dabs = std::max(static_cast<int>(std::ceil(count)), 1);
    std::vector<Edit> edits;
    for (int index = 1; index <= dabs; ++index) {
        const double share = static_cast<double>(index) / dabs;
        const Point centre{std::lerp(from_->x, to_.x, share), std::lerp(from_->z, to_.z, share)};
        if (std::optional<Edit> edit = dab(centre, seconds_ / dabs)) edits.push_back(*std::move(edit));
    }
    document.apply(std::move(edits));
    from_ = to_;
    seconds_ = 0;
}

std::optional<Edit> Tools::dab(const Point& centre, double seconds) {
    if (!held_) return std::nullopt;
    const double radius = settings.radius;
    const double metres = settings.strength * radius * seconds;
    // Two such shares of what is left come to the same as one over both their times.
    const double share = 1 - std::exp(-12 * settings.strength * seconds);
    const double pass = settings.strength * std::min(seconds / pass_seconds, 1.0);
    switch (*held_) {
        case Tool::raise: return Raise{centre, radius, metres};
        case Tool::lower: return Lower{centre, radius, metres};
        case Tool::flatten: return Flatten{centre, radius, level_, share};
        case Tool::smooth: return Smooth{centre, radius, pass};
        case Tool::erode:
            return Erode{centre,
                         radius,
                         pass,
                         settings.erosion.kind,
                         settings.erosion.talus,
                         static_cast<std::uint32_t>(random_())};
        case Tool::paint: return Paint{centre, radius, settings.layer, share};
        case Tool::erase:
            return ErasePaint{centre, radius,
                              settings.erase_all_layers ? std::nullopt : std::optional{settings.layer},
                              share};
        case Tool::hole: return Hole{centre, radius};
        case Tool::fill: return Fill{centre, radius};
        case Tool::remove: return RemoveObjects{centre, radius};
        case Tool::rebake: return Rebake{with_margin({centre.x, centre.z, centre.x, centre.z}, radius)};
        default: return std::nullopt;
    }
}

void Tools::lay_road(Document& document) {
    if (settings.road.points.size() < 2) return;
    document.apply({settings.road});
    settings.road.points.clear();
}

}  // namespace esker::editor
