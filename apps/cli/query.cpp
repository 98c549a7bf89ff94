#include <iostream>

#include "bake/world_json.hpp"
#include "base/errors.hpp"
#include "commands.hpp"
#include "numbers.hpp"

namespace esker::cli {
namespace {

std::string point_as_json(const WorldInfo& info, const Point& point, const std::optional<Surface>& surface) {
    Json json = {{"x", point.x},      {"z", point.z},        {"height", nullptr},
                 {"normal", nullptr}, {"slope", nullptr},    {"weights", nullptr},
                 {"biome", nullptr},  {"material", nullptr}, {"depth", nullptr}};
    if (!surface) return json_text(json, -1);
    json["height"] = surface->height;
    json["normal"] = {surface->normal.x, surface->normal.y, surface->normal.z};
    json["slope"] = surface->slope;
    json["depth"] = surface->depth;
    if (surface->biome >= 0) json["biome"] = info.biomes[surface->biome];
    for (std::size_t i = 0; i < info.layers.size(); ++i)
        json["weights"][info.layers[i].name] = surface->weights[i];
    const Material& material = *surface->material;
    json["material"] = {{"name", material.name},
                        {"friction", material.friction},
                        {"bounce", material.bounce},
                        {"tags", material.tags}};
    return json_text(json, -1);
}

std::string point_as_text(const WorldInfo& info, const Point& point, const std::optional<Surface>& surface) {
    std::string text = concat(point.x, ",", point.z);
    if (!surface) return text + "  no ground\n";
    text += concat("  height ", surface->height, "  normal ", rounded_text(surface->normal.x, 4), ",",
                   rounded_text(surface->normal.y, 4), ",", rounded_text(surface->normal.z, 4), "  slope ",
                   rounded_text(surface->slope, 4));
    for (std::size_t i = 0; i < info.layers.size(); ++i) {
        if (surface->weights[i] > 0)
            text += concat("  ", info.layers[i].name, " ", rounded_text(surface->weights[i], 3));
    }
    if (surface->biome >= 0) text += concat("  biome ", info.biomes[surface->biome]);
    if (surface->depth > 0) text += concat("  depth ", rounded_text(surface->depth, 4));
    return text + "\n";
}

Status answer(Session& session, const World& world, std::span<const Point> points) {
    constexpr std::size_t batch = 1 << 16;
    const bool json = session.arguments.json;
    std::vector<std::optional<Surface>> surfaces;
    for (std::size_t first = 0; first < points.size(); first += batch) {
        surfaces.resize(std::min(batch, points.size() - first));
        ESKER_TRY(world.surface(points.subspan(first, surfaces.size()), surfaces));
        std::string text;
        for (std::size_t i = 0; i < surfaces.size(); ++i) {
            if (json) text += first + i == 0 ? "[\n  " : ",\n  ";
            text += (json ? point_as_json : point_as_text)(world.info(), points[first + i], surfaces[i]);
        }
        session.print(text);
    }
    if (json) session.print(points.empty() ? "[]\n" : "\n]\n");
    return {};
}

/// Blank lines, comments and a spreadsheet's heading hold no point.
bool holds_no_point(const std::string& line, std::size_t number) {
    const std::size_t first = line.find_first_not_of(" \t\r");
    if (first == std::string::npos || line[first] == '#') return true;
    std::string letters = lower_case(line);
    std::erase_if(letters, [](char letter) {
        return std::string_view{" \t\r,;\""}.find(letter) != std::string_view::npos;
    });
    return number == 1 && letters == "xz";
}

}  // namespace

Status run_query(Session& session) {
    const Result<World> world = session.open_world();
    ESKER_TRY(world);
    std::vector<Point> points = session.arguments.points;
    if (!points.empty()) return answer(session, *world, points);

    const bool line_by_line = Terminal::input_is_typed() && !session.arguments.json;
    std::string line;
    for (std::size_t number = 1; std::getline(std::cin, line); ++number) {
        if (number == 1 && line.starts_with("\xEF\xBB\xBF")) line.erase(0, 3);
        if (holds_no_point(line, number)) continue;
        const auto pair = parse_numbers(line, 2);
        if (!pair) return bad_input("line ", number, " of standard input: ", in_quotes(line), " is not X,Z");
        points.push_back({(*pair)[0], (*pair)[1]});
        if (line_by_line) ESKER_TRY(answer(session, *world, std::exchange(points, {})));
    }
    if (std::cin.bad()) return io_error("standard input cannot be read, or has a line too long for memory");
    return answer(session, *world, points);
}

}  // namespace esker::cli
