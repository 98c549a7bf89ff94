#pragma once

#include "bake/engines/target.hpp"
#include "generate/steps/road_lines.hpp"

namespace esker {

inline constexpr char road_decoding[] =
    "a header, then a line for each point along the middle of a road: the road's and the point's numbers, "
    "its "
    "place on the ground, and the road's width";

struct WrittenSheet {
    std::vector<std::string> files;
    std::optional<Range> ground;   ///< The lowest and highest sample, if there is any.
    std::set<std::string> assets;  ///< The kinds of its added objects.
};

/// Writes one sheet's rasters, objects and roads, which appear once all are written. Without a `range`,
/// 16-bit heights span the sheet's own. `before_commit` comes last before they appear, and may fail the
/// sheet.
Result<WrittenSheet> write_sheet(const Target& target, const SheetExport& all, const BakeTile& sheet,
                                 std::span<const RoadLine> roads, const std::optional<Range>& range,
                                 const std::filesystem::path& folder, const Progress& progress,
                                 const std::function<Status(const WrittenSheet& sheet)>& before_commit = {});

/// No engine takes a terrain without height, so a flat one gets a metre.
constexpr Range with_relief(const Range& range) {
    return {range.low, range.high > range.low ? range.high : range.low + 1};
}

}  // namespace esker
