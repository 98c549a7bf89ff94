// Unreal's Landscape.
#include "bake/engines/sheets.hpp"
#include "bake/folder_files.hpp"
#include "base/errors.hpp"

namespace esker {
namespace {

class UnrealTarget final : public Target {
public:
    Result<SheetPlan> plan(const WorldInfo& info, const Area& asked, int tile_cells, bool shared) override {
        if (tile_cells == 0 && shared) tile_cells = 8 * usual_component;
        const std::int64_t cells = tile_cells > 0 ? tile_cells : std::max(asked.columns, asked.rows) - 1;
        if (cells > largest / usual_component * usual_component && cells <= largest)
            component_ = large_component;
        if (tile_cells % component_ != 0) {
            return bad_input("a tile for Unreal has a multiple of 126 cells a side, or 8128, not ",
                             tile_cells, "; try ", ceil_div(tile_cells, usual_component) * usual_component);
        }
        const auto side = [&](std::int64_t samples) {
            return std::max<std::int64_t>(ceil_div(samples - 1, component_), 1) * component_ + 1;
        };
        return SheetPlan{widened(info, asked, side(asked.columns), side(asked.rows), true), tile_cells};
    }

    std::string suffix(const SheetExport& all, const BakeTile& sheet) const override {
        return all.tiled() ? "_" + sheet.name() : "";
    }

    std::vector<ExportRaster> rasters(const SheetExport& all, const BakeTile& sheet) const override {
        using Form = ExportRaster::Form;
        const std::string end = suffix(all, sheet) + ".png";
        const auto columns = static_cast<int>(sheet.area.columns);
        const auto rows = static_cast<int>(sheet.area.rows);
        std::vector<ExportRaster> list{
            {"height" + end, "centimetres = location Z + (value - 32768) / 128 * scale Z", Form::png16,
             columns, rows},
            {"holes" + end, "255 where a sample has no ground, else 0", Form::png8, columns, rows}};
        const std::vector<Layer>& layers = all.world.info().layers;
        for (std::size_t i = 0; i < layers.size(); ++i) {
            list.push_back({layer_stem(layers, i) + end,
                            "weight = byte / 255; over all layers a sample's bytes sum to 255",
                            Form::png8,
                            columns,
                            rows,
                            1,
                            {layers[i].name}});
        }
        return list;
    }

    Status fill(const SheetExport&, const BakeTile&, const Strip& strip, const Patch& patch,
                std::span<RasterWriter> writers) const override {
        std::vector<std::uint8_t> pixels(patch.heights.size());
        const auto turn_upright = [&](const std::uint8_t* plane) {
            for (int row = 0; row < strip.rows(); ++row)
                std::copy_n(plane + patch.index(patch.area.x, strip.z(row)), strip.columns(),
                            &pixels[row * strip.columns()]);
        };
        if (!patch.voids.empty()) turn_upright(patch.voids.data());
        for (std::uint8_t& pixel : pixels) pixel = pixel != 0 ? 255 : 0;
        ESKER_TRY(writers[1].add_rows(strip.first_row, pixels));
        for (std::size_t layer = 0; layer + 2 < writers.size(); ++layer) {
            turn_upright(&patch.weights[layer * pixels.size()]);
            ESKER_TRY(writers[layer + 2].add_rows(strip.first_row, pixels));
        }
        return {};
    }

    Result<Json> close(const SheetExport& all, const Range& range, WaitingFiles&) const override {
        const Position size = scale(all, range);
        Json tiles = Json::array();
        for (const BakeTile& sheet : all.tiling.tiles) {
            const Position at = location(all, sheet, range);
            tiles.push_back({{"x", sheet.column},
                             {"y", sheet.row},
                             {"location", {at.x, at.y, at.z}},
                             {"heights", concat("height", suffix(all, sheet), ".png")}});
        }
        return Json{{"scale", {size.x, size.y, size.z}}, {"section_quads", component_ / 2}, {"tiles", tiles}};
    }

    std::string steps(const SheetExport& all, const Range& range) const override {
        const BakeTile& first = all.tiling.tiles[0];
        const std::string end = suffix(all, first) + ".png";
        std::string text = concat(
            "In Landscape mode choose Manage > New > Import from File:\n  Heightmap File: height", end,
            "\n  Section Size: ", component_ / 2, "x", component_ / 2,
            " Quads\n  Sections Per Component: 2x2\n  Number of Components: ",
            (first.area.columns - 1) / component_, " x ", (first.area.rows - 1) / component_,
            "\n  Overall Resolution: ", first.area.columns, " x ", first.area.rows,
            "\n  Scale: ", typed(scale(all, range)),
            "\nThe panel's Location is the landscape's middle, so set the actor's afterwards:\n  Location: ",
            typed(location(all, first, range)), "\nThe material's weight-blended layers take these files:\n");
        const std::vector<Layer>& layers = all.world.info().layers;
        for (std::size_t i = 0; i < layers.size(); ++i)
            text += concat("  ", layer_stem(layers, i), end, " for ", in_quotes(layers[i].name), "\n");
        text += concat("  holes", end, " for its Landscape Visibility Mask\n");
        if (all.tiling.tiles.size() == 1) return text;
        const std::string step = typed(all.plan.tile_cells * scale(all, range).x);
        return text + concat(
                          "Tiles repeat their shared edges, and each is a landscape of its own: for "
                          "_x<i>_y<j> add\ni * ",
                          step, " to X and j * ", step, " to Y. The last column and row may be narrower.\n");
    }

private:
    // Cells along a component of 2 x 2 sections, and along the largest size that Epic recommends.
    static constexpr int usual_component = 126;
    static constexpr int large_component = 254;
    static constexpr int largest = 8128;

    static std::string layer_stem(const std::vector<Layer>& layers, std::size_t index) {
        const std::string name = file_safe(layers[index].name);
        return concat("layer_", index < 10 ? "0" : "", index, name.empty() ? "" : "_", name);
    }

    static Position scale(const SheetExport& all, const Range& range) {
        const double across = 100 * all.world.info().spacing;
        return {across, across, (range.high - range.low) * 12800 / 65535};
    }

    static Position location(const SheetExport& all, const BakeTile& sheet, const Range& range) {
        Position at = all.corner(sheet, true, range.low);
        at.z += 256 * scale(all, range).z;
        return at;
    }

    int component_ = usual_component;
};

}  // namespace

Exporter unreal_exporter() {
    const auto writes_ground_to = [](std::string_view name) {
        return is_named(name, "height", ".png") || is_named(name, "holes", ".png") ||
               (name.starts_with("layer_") && name.ends_with(".png") &&
                name.find_first_not_of("0123456789", 6) == 8);
    };
    return sheet_exporter<UnrealTarget>("Unreal", writes_ground_to);
}

}  // namespace esker
