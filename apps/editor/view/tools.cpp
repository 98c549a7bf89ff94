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

/// Draws a straight stretch of the map onto the ground, raised a little so that a coarse tile hides none of
/// it.
class Draper {
public:
    Draper(const Position& eye, const Ground& ground, double fallback)
        : eye_(eye), ground_(ground), fallback_(fallback) {}

    void line(const Point& from, const Point& to, Color color, int pieces) {
        Position last = on_ground(from);
        for (int piece = 1; piece <= pieces; ++piece) {
            const double share = static_cast<double>(piece) / pieces;
            const Position next = on_ground({std::lerp(from.x, to.x, share), std::lerp(from.z, to.z, share)});
            lines.push_back({last, next, color});
            last = next;
        }
    }

    void ring(const Point& centre, double radius, Color color, bool dashed = false) {
        constexpr int pieces = 64;
        const auto rim = [&](int piece) {
            const double angle = 2 * pi * piece / pieces;
            return Point{centre.x + radius * std::cos(angle), centre.z + radius * std::sin(angle)};
        };
        for (int piece = 0; piece < pieces; piece += dashed ? 2 : 1)
            line(rim(piece), rim(piece + 1), color, 1);
    }

    void box(const Point& centre, const Point& size, double degrees, Color color) {
        const double cosine = cosine_of_degrees(degrees);
        const double sine = sine_of_degrees(degrees);
        const auto corner = [&](int index) {
            const double x = size.x * ((index + 1) % 4 < 2 ? -0.5 : 0.5);
            const double z = size.z * (index % 4 < 2 ? -0.5 : 0.5);
            return Point{centre.x + x * cosine - z * sine, centre.z + x * sine + z * cosine};
        };
        for (int index = 0; index < 4; ++index) line(corner(index), corner(index + 1), color, 16);
    }

    void pin(const Point& at, Color color) {
        const Position foot = on_ground(at);
        lines.push_back({foot, {foot.x, foot.y + distance_to(foot) * 0.025, foot.z}, color});
    }

    std::vector<Line> lines;

private:
    double distance_to(const Position& at) const {
        return std::hypot(at.x - eye_.x, at.y - eye_.y, at.z - eye_.z);
    }

    Position on_ground(const Point& at) const {
        const Position exact{at.x, ground_(at.x, at.z).value_or(fallback_), at.z};
        return {at.x, exact.y + 0.12 + distance_to(exact) * 0.003, at.z};
    }

    Position eye_;
    const Ground& ground_;
    double fallback_;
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

std::vector<Line> Tools::cursor(Tool tool, const std::optional<Position>& at, const Position& eye,
                                const Ground& ground) const {
    constexpr Color white{255, 255, 255};
    constexpr Color amber{255, 190, 70};
    Draper draper{eye, ground, at ? at->y : 0};
    if (tool == Tool::road) {
        const std::vector<Point>& points = settings.road.points;
        for (std::size_t index = 0; index < points.size(); ++index) {
            draper.pin(points[index], amber);
            if (index > 0) draper.line(points[index - 1], points[index], amber, 32);
        }
        if (at && !points.empty()) draper.line(points.back(), *at, white, 32);
    }
    if (!at) return std::move(draper.lines);

    const Color color = held_ ? amber : white;
    const double radius = settings.radius;
    draper.pin(*at, color);
    switch (tool) {
        case Tool::road: draper.ring(*at, settings.road.width / 2, color); break;
        case Tool::place: draper.ring(*at, settings.scale, color); break;
        case Tool::stamp: draper.box(*at, stamp_size(), settings.stamp.angle, color); break;
        case Tool::rebake: draper.box(*at, {2 * radius, 2 * radius}, 0, color); break;
        case Tool::flatten:
        case Tool::smooth:
        case Tool::erode:
        case Tool::paint:
        case Tool::erase: draper.ring(*at, radius * 0.6, color, true); [[fallthrough]];
        default: draper.ring(*at, radius, color);
    }
    return std::move(draper.lines);
}

}  // namespace esker::editor
