#include "bake/request.hpp"

#include "bake/pictures.hpp"
#include "formats/file.hpp"
#include "world/state.hpp"

namespace esker {
namespace {

/// Past this, libpng and the programs built on it refuse a picture.
constexpr std::int64_t most_side = 1'000'000;

std::string rect_text(const Rect& rect) {
    return concat(rect.x0, ",", rect.z0, ",", rect.x1, ",", rect.z1);
}

Result<bool> may_have_holes(const World::State& world, const Area& area) {
    if (world.generator->voids != nullptr) return true;
    const Snapshot snapshot = world.journal->snapshot();
    std::vector<PageKey> keys;
    snapshot.for_each_in(0, tiles_under(area, page_side),
                         [&](const PageSlot& slot) { keys.push_back(slot.summary.key); });
    for (const PageKey& key : keys) {
        const Result<PagePointer> page = snapshot.find(key)->page(world.generator->planner.cache());
        ESKER_TRY(page);
        if ((*page)->holes) return true;
    }
    return false;
}

}  // namespace

Status check_size(const Area& area, double scale) {
    ESKER_TRY(check_area(area, 0, max_swept_samples, scale));
    if (greater(area.columns, area.rows) <= most_side) return {};
    return bad_input("the area has ", area.columns, " x ", area.rows,
                     " samples, but a bake may have at most ", most_side, " a side");
}

Status check_map_names(const std::vector<std::string>& names) {
    std::vector<std::string_view> known{"raw", "height", "objects"};
    for (const PictureKind& kind : picture_kinds()) known.push_back(kind.name);
    for (const std::string& name : names) {
        if (std::find(known.begin(), known.end(), lower_case(name)) != known.end()) continue;
        return bad_input("there is no map ", in_quotes(name), "; choose from ", alternatives(known));
    }
    return {};
}

Result<Area> area_to_bake(const World& world, const std::optional<Rect>& area) {
    const WorldInfo& info = world.info();
    if (!area) return info.bounds.value_or(Area{-1024, -1024, 2048, 2048});
    Result<Area> snapped = world.area_of(*area);
    if (!snapped || !info.bounds || covers(*info.bounds, *snapped)) return snapped;
    const Area inside = overlap(*snapped, *info.bounds);
    const std::string whole = rect_text(extent_of(*info.bounds, info.spacing));
    if (inside.empty())
        return bad_input("the area ", rect_text(*area), " lies outside the world, which spans ", whole);
    log(world.state().host, LogLevel::warning, "the area is cut to the world, which spans ", whole);
    return inside;
}

Result<BakeRequest> BakeRequest::from(const World& world, const BakeOptions& options) {
    ESKER_TRY(check_map_names(options.maps));
    if (!(options.normal_strength >= 0 && options.normal_strength <= 1000)) {
        return bad_input("the normal strength is ", options.normal_strength, ", but must be from 0 to 1000");
    }
    const Result<Area> area = area_to_bake(world, options.area);
    ESKER_TRY(area);
    ESKER_TRY(check_size(*area, 1));
    BakeRequest request{*area, world.paint_area(*area)};
    for (const std::string& name : options.maps) request.maps.push_back(lower_case(name));
    if (request.maps.empty()) {
        request.maps = {"raw", "height", "normal", "splat", "objects", "preview"};
        const Result<bool> holed = may_have_holes(world.state(), *area);
        ESKER_TRY(holed);
        if (*holed) request.maps.emplace_back("holes");
    }
    if (options.height_range && !request.wants("height"))
        return bad_input(
            "a height range applies only to the map \"height\", which is not among those asked for");
    if (request.wants("splat"))
        ESKER_TRY(check_size(request.paint_area, world.info().paint_spacing / world.info().spacing));
    return request;
}

bool BakeRequest::wants(std::string_view map) const {
    return std::find(maps.begin(), maps.end(), map) != maps.end();
}

Status BakeRequest::check_room(const std::filesystem::path& folder) const {
    // Only the raw file's size is known; pictures may compress to almost nothing.
    const std::uint64_t bytes = wants("raw") || wants("height") ? sizeof(float) * area.count() : 0;
    std::error_code unknown;
    const std::uint64_t available = std::filesystem::space(folder, unknown).available;
    if (unknown || bytes <= available) return {};
    return io_error("the heights alone need ", bytes >> 20, " MB, but ", path_text(folder), " has ",
                    available >> 20, " MB free");
}

}  // namespace esker
