#include "formats/unturned/legacy.hpp"

#include <png.h>

namespace esker::unturned {
namespace {

constexpr float legacy_metres = 256;  ///< What a stored 1 stands for.

struct PngSource {
    std::string_view rest;
    std::string failure;
};

void on_png_error(png_structp png, const char* message) {
    static_cast<PngSource*>(png_get_error_ptr(png))->failure = message;
    png_longjmp(png, 1);
}

void on_png_read(png_structp png, png_bytep bytes, std::size_t count) {
    std::string_view& rest = static_cast<PngSource*>(png_get_io_ptr(png))->rest;
    if (count > rest.size()) png_error(png, "the file is cut short");
    std::memcpy(bytes, rest.data(), count);
    rest.remove_prefix(count);
}

/// libpng leaves by longjmp, so nothing in here may need a destructor.
bool decode_texels(png_structp png, png_infop info, Texels& texels) {
    if (setjmp(png_jmpbuf(png)) != 0) return false;
    png_read_info(png, info);
    const auto side = static_cast<png_uint_32>(texels.side);
    if (png_get_image_width(png, info) != side || png_get_image_height(png, info) != side) return true;
    png_set_expand(png);
    png_set_strip_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xFF, PNG_FILLER_AFTER);
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    texels.rgba.resize(std::size_t{4} * side * side);
    for (std::size_t row = 0; row < std::size_t{side} * passes; ++row)
        png_read_row(png, &texels.rgba[4 * (row % side) * side], nullptr);
    png_read_end(png, nullptr);
    return true;
}

Result<Texels> read_texels(const LegacyGrounds::Files& files, const std::string& name, int side) {
    const Result<std::optional<std::string>> bytes = files(name);
    ESKER_TRY(bytes);
    if (!*bytes) return Texels{};
    Result<Texels> texels = parse_texels(**bytes, side);
    if (!texels) return at_place(name, texels.error());
    return texels;
}

}  // namespace

Result<Texels> parse_texels(std::string_view png, int side) {
    PngSource source{png};
    png_structp decoder =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, &source, on_png_error, [](png_structp, const char*) {});
    png_infop info = png_create_info_struct(decoder);
    png_set_read_fn(decoder, &source, on_png_read);
    Texels texels{side};
    const bool decoded = info != nullptr && decode_texels(decoder, info, texels);
    const png_uint_32 columns = png_get_image_width(decoder, info);
    const png_uint_32 rows = png_get_image_height(decoder, info);
    png_destroy_read_struct(&decoder, &info, nullptr);
    if (!decoded) return bad_input("is not a valid PNG: ", source.failure);
    if (!texels.rgba.empty()) return texels;
    return bad_input("has ", columns, " x ", rows, " pixels, but the size in Level.dat calls for ", side,
                     " x ", side);
}

Result<LegacyGrounds> LegacyGrounds::read(int size, const Files& files) {
    const Result<std::optional<std::string>> file = files("Terrain/Heights.dat");
    ESKER_TRY(file);
    const std::string encodings = file->value_or(std::string(2, '\0'));
    if (encodings.size() < 2) return bad_input("Terrain/Heights.dat: is cut short: it needs 2 bytes");
    LegacyGrounds grounds;
    grounds.size_ = size;
    for (std::size_t which = 0; which < 2; ++which)
        ESKER_TRY(grounds.read_ground(which, encodings[which] != 0, files));
    return grounds;
}

Status LegacyGrounds::read_ground(std::size_t which, bool of_floats, const Files& files) {
    Ground& ground = grounds_[which];
    const std::string number = which == 0 ? "" : "2";
    ground.reach = which == 0 ? size_ / 2 : size_;
    ground.side = (size_ / 8 >> which) + 1;
    ground.heights.assign(static_cast<std::size_t>(ground.side) * ground.side,
                          which == 0 ? 0.03F * legacy_metres : 0);

    const std::string name = concat("Terrain/Heightmap", number, ".png");
    const Result<Texels> picture = read_texels(files, name, ground.side);
    ESKER_TRY(picture);
    for (int z = 0; z < picture->side; ++z) {
        for (int x = 0; x < picture->side; ++x) {
            const std::uint8_t* texel = picture->at(x, z);
            const float share =
                of_floats ? load<float>(texel, std::endian::little) : static_cast<float>(*texel) / 255;
            if (!(std::abs(share) <= height_reach / legacy_metres)) {
                return bad_input(name, ": column ", z, " of row ", ground.side - 1 - x, " holds ", share,
                                 ", not a float from 0 to 1 as Heights.dat says");
            }
            ground.heights[z * ground.side + x] = share * legacy_metres;
        }
    }
    for (std::size_t half = 0; half < ground.weights.size(); ++half) {
        for (const char* quality : {"HQ_", "_"}) {
            Result<Texels> texels = read_texels(
                files, concat("Terrain/Alphamap", number, quality, half, ".png"), size_ / 4 >> which);
            ESKER_TRY(texels);
            ground.weights[half] = *std::move(texels);
            if (ground.weights[half].side != 0) break;
        }
    }
    return {};
}

double LegacyGrounds::Ground::height(double x, double z) const {
    const double cells = side - 1;
    const double along_x = std::clamp((x + reach) * (cells / (2 * reach)), 0.0, cells);
    const double along_z = std::clamp((z + reach) * (cells / (2 * reach)), 0.0, cells);
    const int column = std::min(static_cast<int>(along_x), side - 2);
    const int row = std::min(static_cast<int>(along_z), side - 2);
    const double u = along_x - column;
    const double v = along_z - row;
    const float* cell = &heights[row * side + column];
    const double corner = cell[u >= v ? 1 : side];
    return cell[0] + (corner - cell[0]) * std::max(u, v) + (cell[side + 1] - corner) * std::min(u, v);
}

void LegacyGrounds::Ground::copy_weights(double x, double z, char* slots) const {
    if (std::max(std::abs(x), std::abs(z)) >= reach) return;
    for (const Texels& half : weights) {
        const auto texel = [&](double metres) {
            return static_cast<int>((metres + reach) / (2 * reach) * half.side);
        };
        if (half.side != 0) std::memcpy(slots, half.at(texel(x), texel(z)), 4);
        slots += 4;
    }
}

TileBytes LegacyGrounds::tile(const Coord& coord) const {
    const auto& [map, surroundings] = grounds_;
    const bool painted = map.weights[0].side + map.weights[1].side != 0;
    TileBytes tile{std::string(heightmap_bytes, '\0'), std::string(painted ? splatmap_bytes : 0, '\0')};
    for (std::size_t row = 0; row < tile_samples; ++row) {
        for (std::size_t column = 0; column < tile_samples; ++column) {
            double x = coord.x * tile_metres + static_cast<double>(column) * cell_metres;
            double z = coord.z * tile_metres + static_cast<double>(row) * cell_metres;
            const double around = surroundings.height(x, z);
            store(&tile.heights[2 * (row * tile_samples + column)],
                  stored_height(is_outside(x, z) ? around : std::max(around, map.height(x, z))),
                  std::endian::big);
            if (!painted || row == tile_cells || column == tile_cells) continue;
            x += cell_metres / 2;
            z += cell_metres / 2;
            const bool hidden = is_outside(x, z) || surroundings.height(x, z) > map.height(x, z);
            (hidden ? surroundings : map)
                .copy_weights(x, z, &tile.weights[(row * tile_cells + column) * tile_slots]);
        }
    }
    return tile;
}

}  // namespace esker::unturned
