#include "bake/output_folder.hpp"
#include "bake/world_json.hpp"
#include "commands.hpp"
#ifdef ESKER_WITH_NAV
#include "esker/nav.hpp"
#include "formats/png_writer.hpp"
#endif

namespace esker::cli {
namespace {

/// What was found, in both forms.
struct Findings {
    std::string text;
    Json json = Json::object();
};

Status verify_save(Session& session, Findings& findings) {
    const std::string& path = session.arguments.input;
    const std::string& url = session.arguments.database;
    const Progress bar = session.terminal.bar("Verifying");
    const Result<SaveReport> save =
        url.empty() ? check_save(path, bar) : check_save(world_in(url, path), bar);
    ESKER_TRY(save);
    const std::size_t problems = save->problems.size();
    findings.json["save"] = {{"sound", problems == 0},
                             {"problems", save->problems},
                             {"format", save->format},
                             {"revision", save->revision},
                             {"edits_hash", hex_text(save->edits_hash)},
                             {"grids", save->grids},
                             {"pages", save->pages},
                             {"coarse_pages", save->coarse_pages},
                             {"page_bytes", save->page_bytes},
                             {"object_changes", save->object_changes}};
    findings.text +=
        concat("Save     ", problems == 0 ? "sound" : "damaged", "; format ", save->format, ", revision ",
               save->revision, ", ", counted(save->grids, "grid"), ", ", counted(save->pages, "page"), ", ",
               counted(save->page_bytes, "byte"), " of edits\n");
    for (const std::string& problem : save->problems) findings.text += concat("         ", problem, "\n");
    if (problems == 0) return {};
    return bad_input(path, " is damaged: ", save->problems[0],
                     problems > 1 ? concat(" (and ", problems - 1, " more)") : "");
}

#ifdef ESKER_WITH_NAV
std::string area_text(double square_metres) {
    return concat(std::llround(square_metres), " m²");
}

void add_fault(const WalkFault& fault, double land, const char* key, const char* words, Findings& findings) {
    Json patches = Json::array();
    findings.text +=
        concat(words, ": ", area_text(fault.square_metres), ", ",
               rounded_text(land > 0 ? 100 * fault.square_metres / land : 0, 2), "% of the land\n");
    for (const auto& [place, rect, square_metres] : fault.largest) {
        patches.push_back({{"x", place.x},
                           {"z", place.z},
                           {"area", {rect.x0, rect.z0, rect.x1, rect.z1}},
                           {"square_metres", square_metres}});
        findings.text += concat("         ", area_text(square_metres), " at ", rounded_text(place.x, 9), ",",
                                rounded_text(place.z, 9), "\n");
    }
    findings.json[key] = {{"square_metres", fault.square_metres}, {"largest", patches}};
}

Status write_picture(const Walkability& found, const std::filesystem::path& path) {
    OutputFolder folder;
    ESKER_TRY(folder.make(path.parent_path()));
    Result<PngWriter> writer = PngWriter::create(path, {found.columns, found.rows, 3});
    ESKER_TRY(writer);
    ESKER_TRY(writer->add_rows(0, std::as_bytes(std::span{found.picture})));
    return writer->commit();
}

/// A world that is too large to picture whole does not fail the check for that.
Result<Area> area_to_check(Session& session, const World& world) {
    constexpr std::int64_t most_cells = 8192;
    Result<Area> area = area_to_bake(world, session.arguments.bake.area);
    if (!area || session.arguments.bake.area ||
        (area->columns - 1) * (area->rows - 1) <= most_cells * most_cells)
        return area;
    session.terminal.say(
        LogLevel::warning,
        "only the middle of this large world is checked for walkable ground; --area picks another part");
    return overlap(*area,
                   grown({area->x + area->columns / 2, area->z + area->rows / 2, 1, 1}, most_cells / 2));
}

Status compare_paint(Session& session, const World& world, Findings& findings) {
    const Arguments& arguments = session.arguments;
    const Result<Area> area = area_to_check(session, world);
    ESKER_TRY(area);
    NavSettings settings{.area = extent_of(*area, world.info().spacing)};
    settings.max_slope = arguments.max_slope.value_or(settings.max_slope);
    const Result<Walkability> found = check_walkability(world, settings, session.terminal.bar("Checking"));
    ESKER_TRY(found);
    const double land = found->land_square_metres;
    findings.json.update({{"area", area_json(*area, world.info().spacing)},
                          {"max_slope", settings.max_slope},
                          {"rock_layers", found->rock_layers},
                          {"land_square_metres", land}});
    findings.text += concat("Land     ", area_text(land), "; walkable up to ", settings.max_slope, " degrees",
                            found->rock_layers.empty() ? "; no layer is named or tagged rock\n" : "\n");
    add_fault(found->walkable_rock, land, "walkable_rock", "Rock     that is walkable (magenta)", findings);
    add_fault(found->unmarked_steep, land, "unmarked_steep", "Steep    and not painted as rock (orange)",
              findings);
    if (arguments.output.empty()) return {};
    ESKER_TRY(write_picture(*found, arguments.output));
    findings.text += concat("Picture  ", arguments.output, "\n");
    return {};
}
#else
Status compare_paint(Session& session, const World& /*world*/, Findings& /*findings*/) {
    constexpr char reason[] =
        "this esker was built without navigation, so it cannot check walkable ground; install "
        "librecast-dev and build it again";
    if (!session.save || !session.arguments.output.empty()) return bad_input(reason);
    session.terminal.say(LogLevel::warning, reason);
    return {};
}
#endif

Status examine(Session& session, Findings& findings) {
    if (is_save(session.arguments.input) || !session.arguments.database.empty())
        ESKER_TRY(verify_save(session, findings));
    const Result<World> world = session.open_world();
    ESKER_TRY(world);
    for (const std::string& input : session.files_read) {
        std::error_code absent;
        if (std::filesystem::equivalent(input, session.arguments.output, absent))
            return bad_input("the picture would replace ", input, ", which the check reads");
    }
    return compare_paint(session, *world, findings);
}

}  // namespace

Status run_check(Session& session) {
    Findings findings;
    Status status = examine(session, findings);
    if (!findings.text.empty())
        session.print(session.arguments.json ? json_text(findings.json) + "\n" : findings.text);
    return status;
}

}  // namespace esker::cli
