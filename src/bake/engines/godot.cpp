// Terrain3D, the terrain add-on for Godot.
#include "bake/engines/sheets.hpp"
#include "bake/folder_files.hpp"
#include "base/errors.hpp"

namespace esker {
namespace {

/// The strongest layer as the base and the next as the overlay, with its share of the two as the blend.
std::uint32_t control_word(const Patch& patch, std::size_t sample) {
    struct Share {
        std::uint32_t layer = 0;
        std::uint32_t weight = 0;
    };
    Share base;
    Share overlay;
    std::uint32_t layer = 0;
    for (std::size_t i = sample; i < patch.weights.size(); i += patch.heights.size(), ++layer) {
        const Share share{layer, patch.weights[i]};
        if (share.weight > base.weight) {
            overlay = std::exchange(base, share);
        } else if (share.weight > overlay.weight) {
            overlay = share;
        }
    }
    if (overlay.weight == 0) overlay.layer = base.layer;
    const std::uint32_t both = std::max(base.weight + overlay.weight, 1U);
    const std::uint32_t blend = (255 * overlay.weight + both / 2) / both;
    const std::uint32_t hole = !patch.voids.empty() && patch.voids[sample] != 0 ? 1 : 0;
    return base.layer << 27 | overlay.layer << 22 | blend << 14 | hole << 2;
}

class GodotTarget final : public Target {
public:
    bool scales_heights() const override { return false; }

    Result<SheetPlan> plan(const WorldInfo& info, const Area& asked, int tile_cells, bool shared) override {
        if (tile_cells % least_region != 0) {
            return bad_input("a tile for Godot has a multiple of 64 cells a side, not ", tile_cells, "; try ",
                             ceil_div(tile_cells, least_region) * least_region);
        }
        // A tile holds whole regions.
        const int most = tile_cells > 0 ? std::min(tile_cells & -tile_cells, largest_region) : largest_region;
        const bool mirrored = info.north == North::positive_z;
        const Area in_godot{asked.x, mirrored ? 1 - asked.end_z() : asked.z, asked.columns, asked.rows};
        Area middle;  // What is taken off, in samples, to bring the area within reach.
        if (!choose_region(in_godot, most)) {
            middle = {in_godot.x + in_godot.columns / 2, in_godot.z + in_godot.rows / 2};
            if (!choose_region({in_godot.x - middle.x, in_godot.z - middle.z, asked.columns, asked.rows},
                               most)) {
                return bad_input("the area has ", asked.columns, " x ", asked.rows,
                                 " samples, but Terrain3D holds ", 2 * reach * most, " a side",
                                 most < largest_region ? "; tiles of 2048 cells allow more" : "");
            }
        }
        const Area regions =
            tiles_under({in_godot.x - middle.x, in_godot.z - middle.z, asked.columns, asked.rows}, region_);
        Area area{regions.x * region_ + middle.x, regions.z * region_ + middle.z, regions.columns * region_,
                  regions.rows * region_};
        if (mirrored) area.z = 1 - area.end_z();
        if (tile_cells == 0 && shared) tile_cells = std::max(default_tile_cells, region_);
        if (tile_cells == 0 && std::max(area.columns, area.rows) > largest_picture)
            tile_cells = largest_picture / 2;
        const Point shift{static_cast<double>(-middle.x) * info.spacing,
                          static_cast<double>(mirrored ? middle.z : -middle.z) * info.spacing};
        return SheetPlan{area, tile_cells, false, shift};
    }

    std::string suffix(const SheetExport& all, const BakeTile& sheet) const override {
        return all.tiled() ? "_" + sheet.name() : "";
    }

    std::vector<ExportRaster> rasters(const SheetExport& all, const BakeTile& sheet) const override {
        const std::string end = suffix(all, sheet) + ".exr";
        const auto columns = static_cast<int>(sheet.area.columns);
        const auto rows = static_cast<int>(sheet.area.rows);
        return {{"height" + end, "float32 metres, the same in R, G and B", ExportRaster::Form::exr, columns,
                 rows},
                {"control" + end,
                 "the bits of each float32: 27-31 the strongest layer, 22-26 the next, 14-21 the latter's "
                 "share of the two, 2 a hole",
                 ExportRaster::Form::exr, columns, rows}};
    }

    Status fill(const SheetExport&, const BakeTile&, const Strip& strip, const Patch& patch,
                std::span<RasterWriter> writers) const override {
        // They stay integers all the way, as some are not numbers when read as floats.
        std::vector<std::uint32_t> words(patch.heights.size());
        for (int row = 0; row < strip.rows(); ++row) {
            const std::size_t first = patch.index(patch.area.x, strip.z(row));
            for (std::size_t i = 0; i < strip.columns(); ++i)
                words[row * strip.columns() + i] = control_word(patch, first + i);
        }
        return writers[1].add_rows(strip.first_row, words);
    }

    Result<Json> close(const SheetExport& all, const Range&, WaitingFiles&) const override {
        Json tiles = Json::array();
        for (const BakeTile& sheet : all.tiling.tiles) {
            const Position at = all.corner(sheet, true, 0);
            const std::string end = suffix(all, sheet) + ".exr";
            tiles.push_back({{"import_position", {at.x, at.z}},
                             {"heights", "height" + end},
                             {"control", "control" + end}});
        }
        return Json{{"region_size", region_}, {"vertex_spacing", all.world.info().spacing}, {"tiles", tiles}};
    }

    std::string steps(const SheetExport& all, const Range&) const override {
        const WorldInfo& info = all.world.info();
        const BakeTile& first = all.tiling.tiles[0];
        const std::string end = suffix(all, first) + ".exr";
        const Position at = all.corner(first, true, 0);
        std::string text = concat(
            "Open addons/terrain_3d/tools/importer.tscn, select Importer, and set:\n  Region Size: ", region_,
            "\n  Vertex Spacing: ", typed(info.spacing), "\n  Height File Name: height", end,
            "\n  Control File Name: control", end, "\n  Import Position: ", typed(at.x), ", ", typed(at.z),
            "\n  Import Scale: 1\n  Height Offset: 0\nThen Run Import, and Save to Disk.\n");
        if (all.tiling.tiles.size() > 1) {
            const std::string step = typed(all.plan.tile_cells * info.spacing);
            text += concat("Import every tile before saving: for _x<i>_y<j> add i * ", step, " and j * ",
                           step, " to the position.\n");
        }
        text += "Each sample keeps its two strongest layers. Give the textures these ids:\n";
        for (std::size_t i = 0; i < info.layers.size(); ++i)
            text += concat("  ", i, " for ", in_quotes(info.layers[i].name), "\n");
        return text;
    }

private:
    static constexpr int least_region = 64;
    static constexpr int usual_region = 256;
    static constexpr int largest_region = 2048;
    static constexpr std::int64_t reach = 16;  ///< Regions from the origin.
    static constexpr int largest_picture = 16384;

    bool choose_region(const Area& samples, int most) {
        for (region_ = std::min(usual_region, most); region_ <= most; region_ *= 2) {
            if (covers({-reach, -reach, 2 * reach, 2 * reach}, tiles_under(samples, region_))) return true;
        }
        return false;
    }

    int region_ = usual_region;
};

}  // namespace

Exporter godot_exporter() {
    const auto writes_ground_to = [](std::string_view name) {
        return is_named(name, "height", ".exr") || is_named(name, "control", ".exr");
    };
    return sheet_exporter<GodotTarget>("Godot (Terrain3D)", writes_ground_to);
}

}  // namespace esker
