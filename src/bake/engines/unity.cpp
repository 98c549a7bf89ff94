// Unity's Terrain, and the editor script that builds it.
#include <bit>

#include "bake/engines/alphamap.hpp"
#include "bake/engines/repeated.hpp"
#include "bake/engines/sheets.hpp"
#include "bake/folder_files.hpp"
#include "base/errors.hpp"
#include "formats/file.hpp"
#include "world/state.hpp"

namespace esker {
namespace {

constexpr std::pair<std::string_view, std::string_view> unity_scripts[] = {
#include "unity_scripts.inc"
};

/// 255 for each cell south of a strip's rows that has a corner without ground.
Status add_hole_cells(const World& world, const Area& sheet, const Strip& strip, RasterWriter& writer) {
    const int rows = std::min(strip.rows(), static_cast<int>(sheet.rows) - 1 - strip.first_row);
    if (rows == 0) return {};
    const int south = strip.north == North::negative_z ? 1 : -1;
    const std::int64_t last = strip.z(rows - 1) + south;
    const Result<Patch> patch = read_repeated(world, enclosing(strip.area, {sheet.x, last, 1, 1}));
    ESKER_TRY(patch);
    const std::size_t cells = strip.columns() - 1;
    std::vector<std::uint8_t> pixels(cells * rows);
    for (int row = 0; row < rows && !patch->voids.empty(); ++row) {
        const std::uint8_t* upper = &patch->voids[patch->index(sheet.x, strip.z(row))];
        const std::uint8_t* lower = &patch->voids[patch->index(sheet.x, strip.z(row) + south)];
        for (std::size_t i = 0; i < cells; ++i)
            pixels[row * cells + i] = (upper[i] | upper[i + 1] | lower[i] | lower[i + 1]) != 0 ? 255 : 0;
    }
    return writer.add_rows(strip.first_row, pixels);
}

Json unity_color(const Color& color) {
    return {color.r / 255.0, color.g / 255.0, color.b / 255.0};
}

/// Copies a layer's texture into the export. Its name there, or none if there is none to read.
Result<std::string> bring_texture(const World& world, const std::string& path, const std::string& stem,
                                  WaitingFiles& files) {
    if (path.empty()) return std::string{};
    const Result<File> file = File::open(path);
    const Result<std::string> bytes =
        file ? file->read_up_to(0, static_cast<std::size_t>(file->size())) : file.error();
    if (!bytes) {
        log(world.state().host, LogLevel::warning, "the texture ", path,
            " is left out: ", bytes.error().message);
        return std::string{};
    }
    std::string name = concat(stem, '.', file_safe(path_text(std::filesystem::path{path}.extension())));
    ESKER_TRY(files.add(name, *bytes));
    return name;
}

class UnityTarget final : public Target {
public:
    Result<SheetPlan> plan(const WorldInfo& info, const Area& asked, int tile_cells, bool shared) override {
        const auto fitting = [](std::int64_t cells) {
            return static_cast<int>(
                std::bit_ceil(static_cast<unsigned>(std::clamp<std::int64_t>(cells, least, most))));
        };
        if (tile_cells > 0 && tile_cells != fitting(tile_cells)) {
            return bad_input("a tile for Unity has a power of two from 32 to 4096 cells a side, not ",
                             tile_cells, "; try ", fitting(tile_cells));
        }
        const auto cover = [&](int cells) {
            const auto side = [&](std::int64_t samples) {
                return std::max<std::int64_t>(ceil_div(samples - 1, cells), 1) * cells + 1;
            };
            return widened(info, asked, side(asked.columns), side(asked.rows), false);
        };
        const std::int64_t longer = std::max(asked.columns, asked.rows) - 1;
        if (tile_cells == 0 && shared) tile_cells = std::min(default_tile_cells, fitting(longer));
        if (tile_cells == 0 && longer <= most) return SheetPlan{cover(fitting(longer))};
        if (tile_cells == 0) {
            // The largest tiles that add little more ground than small ones would.
            tile_cells = most;
            while (4 * cover(tile_cells).count() > 5 * cover(default_tile_cells).count()) tile_cells /= 2;
        }
        return SheetPlan{cover(tile_cells), tile_cells};
    }

    std::string suffix(const SheetExport& all, const BakeTile& sheet) const override {
        if (!all.tiled()) return "";
        const std::size_t digits =
            std::max<std::size_t>(concat(std::max(all.tiling.columns, all.tiling.rows) - 1).size(), 2);
        const auto padded = [&](int number) {
            return std::string(digits - concat(number).size(), '0') + concat(number);
        };
        return concat('_', padded(sheet.column), '_', padded(from_south(all, sheet)));
    }

    std::vector<ExportRaster> rasters(const SheetExport& all, const BakeTile& sheet) const override {
        using Form = ExportRaster::Form;
        const std::string end = suffix(all, sheet);
        const auto side = static_cast<int>(sheet.area.columns);
        std::vector<ExportRaster> list{
            {concat("height", end, ".raw"),
             "little-endian 16 bits, southern row first; metres = position y + size y * value / 65536",
             Form::raw16, side, side},
            {concat("holes", end, ".png"), "a pixel for each cell: 255 if it has no ground, else 0",
             Form::png8, side - 1, side - 1}};
        const int texels = Alphamap{all.world, sheet.area}.side();
        const std::vector<Layer>& layers = all.world.info().layers;
        for (std::size_t i = 0; i < layers.size(); ++i) {
            if (i % 4 == 0) {
                list.push_back({concat("splat_", i / 4, end, ".png"),
                                "weight = byte / 255, a layer to each of R, G, B and A; the outer pixels lie "
                                "on the tile's edges",
                                Form::png8, texels, texels, 4});
            }
            list.back().layers.push_back(layers[i].name);
        }
        return list;
    }

    bool reads_weights() const override { return false; }

    Status fill(const SheetExport& all, const BakeTile& sheet, const Strip& strip, const Patch&,
                std::span<RasterWriter> writers) const override {
        ESKER_TRY(add_hole_cells(all.world, sheet.area, strip, writers[1]));
        const Alphamap weights{all.world, sheet.area};
        const int first = weights.row_from(strip.first_row);
        const int end = weights.row_from(strip.first_row + strip.rows());
        if (first == end) return {};
        const auto pictures = weights.rows(first, end);
        ESKER_TRY(pictures);
        for (std::size_t i = 0; i < pictures->size(); ++i)
            ESKER_TRY(writers[i + 2].add_rows(first, (*pictures)[i]));
        return {};
    }

    // Unity's JsonUtility reads lists and fixed keys alone, so this repeats some of the manifest.
    Result<Json> close(const SheetExport& all, const Range& range, WaitingFiles& files) const override {
        const WorldInfo& info = all.world.info();
        Json layers = Json::array();
        for (const auto& [name, color, textures, material] : info.layers) {
            Json layer{{"name", name},
                       {"color", unity_color(color)},
                       {"tile_size", {textures.tile_size.x, textures.tile_size.z}},
                       {"tile_offset", {textures.tile_offset.x, textures.tile_offset.z}}};
            for (const auto& [use, path] : {std::pair{"albedo", &textures.albedo},
                                            {"normal", &textures.normal},
                                            {"mask", &textures.mask}}) {
                const auto copy =
                    bring_texture(all.world, *path, concat("texture_", layers.size(), '_', use), files);
                ESKER_TRY(copy);
                layer[use] = *copy;
            }
            layers.push_back(std::move(layer));
        }
        Json kinds = Json::array();
        for (const ScatterRule& rule : info.scatter)
            kinds.push_back({{"name", info.object_kinds[rule.kind]},
                             {"color", unity_color(rule.color)},
                             {"width", rule.size}});
        Json tiles = Json::array();
        for (const BakeTile& sheet : all.tiling.tiles) tiles.push_back(tile_entry(all, sheet, range));
        for (const auto& [name, text] : unity_scripts) ESKER_TRY(files.add(std::string{name}, text));
        const Position size = terrain_size(all, range);
        return Json{{"resolution", all.tiling.tiles[0].area.columns},
                    {"size", {size.x, size.y, size.z}},
                    {"layers", layers},
                    {"kinds", kinds},
                    {"tiles", tiles}};
    }

    std::string steps(const SheetExport& all, const Range& range) const override {
        const BakeTile& first =
            all.tiling.tiles[static_cast<std::size_t>(all.tiling.rows - 1) * all.tiling.columns];
        const Position size = terrain_size(all, range);
        std::string text = concat(
            "Copy EskerImporter.cs into your project's Assets once, choose Tools > Esker > Import Terrain, "
            "and pick\nmanifest.json. That builds the terrain, layers, holes and trees.\nOr, for the heights "
            "alone, use a terrain's Settings > Import Raw:\n  File: height",
            suffix(all, first), ".raw\n  Depth: Bit 16\n  Resolution: ", first.area.columns,
            "\n  Byte Order: Windows\n  Flip Vertically: off\n  Terrain Size: ", typed(size),
            "\n  Position: ", typed(all.corner(first, false, range.low)), "\n");
        if (all.tiling.tiles.size() > 1)
            text += concat("For the tile _<i>_<j> add i * ", typed(size.x), " to X and j * ", typed(size.z),
                           " to Z.\n");
        if (all.world.info().layers.size() > 4)
            text += "URP ignores height-based blending with more than four layers.\n";
        return text;
    }

private:
    // Cells along a terrain's side.
    static constexpr int least = 32;
    static constexpr int most = 4096;

    static int from_south(const SheetExport& all, const BakeTile& sheet) {
        return all.tiling.rows - 1 - sheet.row;
    }

    static Position terrain_size(const SheetExport& all, const Range& range) {
        const double side =
            static_cast<double>(all.tiling.tiles[0].area.columns - 1) * all.world.info().spacing;
        return {side, (range.high - range.low) * 65536 / 65535, side};
    }

    Json tile_entry(const SheetExport& all, const BakeTile& sheet, const Range& range) const {
        const std::vector<ExportRaster> files = rasters(all, sheet);
        const Position at = all.corner(sheet, false, range.low);
        Json splats = Json::array();
        for (std::size_t i = 2; i < files.size(); ++i) splats.push_back(files[i].name);
        return {{"x", sheet.column},
                {"z", from_south(all, sheet)},
                {"position", {at.x, at.y, at.z}},
                {"heights", files[0].name},
                {"holes", files[1].name},
                {"splats", splats},
                {"objects", concat("objects", suffix(all, sheet), ".csv")}};
    }
};

}  // namespace

Exporter unity_exporter() {
    const auto writes_ground_to = [](std::string_view name) {
        return is_named(name, "height", ".raw") || is_named(name, "holes", ".png") ||
               is_named(name, "splat", ".png");
    };
    return sheet_exporter<UnityTarget>("Unity", writes_ground_to);
}

}  // namespace esker
