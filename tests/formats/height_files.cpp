#include "height_files.hpp"

#include <png.h>
#include <stb/stb_image_write.h>
#include <tiffio.h>

#include <cmath>

#include "base/pyramid.hpp"

namespace esker::test {
namespace {

std::string native_bytes(const TiffSpec& spec, const Values& values) {
    constexpr std::endian order = std::endian::native;
    if (spec.sample_format == SAMPLEFORMAT_IEEEFP) {
        return spec.bits == 32 ? raw_bytes<float>(values, order) : raw_bytes<double>(values, order);
    }
    if (spec.bits == 8) return raw_bytes<std::uint8_t>(values, order);
    if (spec.bits == 32) return raw_bytes<std::int32_t>(values, order);
    return spec.sample_format == SAMPLEFORMAT_INT ? raw_bytes<std::int16_t>(values, order)
                                                  : raw_bytes<std::uint16_t>(values, order);
}

template <class Container>
void set_private_tag(TIFF* tiff, std::uint32_t tag, TIFFDataType type, const Container& values) {
    if (values.empty()) return;
    static char name[] = "private";
    const TIFFFieldInfo field{tag, TIFF_VARIABLE,      TIFF_VARIABLE, type, FIELD_CUSTOM,
                              1,   type != TIFF_ASCII, name};
    TIFFMergeFieldInfo(tiff, &field, 1);
    if (type == TIFF_ASCII) {
        TIFFSetField(tiff, tag, values.data());
    } else {
        TIFFSetField(tiff, tag, static_cast<int>(values.size()), values.data());
    }
}

void set_geo_tags(TIFF* tiff, const TiffSpec& spec) {
    if (!spec.cell.empty()) {
        set_private_tag(tiff, 33550, TIFF_DOUBLE, std::vector<double>{spec.cell[0], spec.cell[1], 0});
    }
    if (!spec.corner.empty()) {
        set_private_tag(tiff, 33922, TIFF_DOUBLE,
                        std::vector<double>{0, 0, 0, spec.corner[0], spec.corner[1], 0});
    }
    std::vector<std::uint16_t> keys{1, 1, 0, static_cast<std::uint16_t>(spec.keys.size() / 2)};
    for (std::size_t i = 0; i < spec.keys.size(); i += 2) {
        keys.insert(keys.end(), {spec.keys[i], 0, 1, spec.keys[i + 1]});
    }
    if (!spec.keys.empty()) set_private_tag(tiff, 34735, TIFF_SHORT, keys);
    set_private_tag(tiff, 42112, TIFF_ASCII, spec.metadata);
    set_private_tag(tiff, 42113, TIFF_ASCII, spec.nodata);
}

}  // namespace

Imported import_path(const std::filesystem::path& path, const ImportSettings& settings, Host host) {
    std::string log;
    host.log = [&log](LogLevel level, std::string_view message) {
        log.append(level == LogLevel::note ? "note: " : "warning: ").append(message).append("\n");
    };
    const ImportedFile file = must(import_height_file(path, settings, host));
    Imported imported{
        .source = file.source, .shape = file.grid.shape(), .range = file.grid.range(), .log = log};
    const Area all{0, 0, imported.shape.columns, imported.shape.rows};
    imported.heights.resize(all.count());
    must(file.grid.read(all, imported.heights));
    if (imported.shape.has_voids) {
        const Plane holes = must(file.grid.pyramid().read(Grid::Pyramid::Content::voids, 0, all));
        imported.holes.assign(holes.data(), holes.data() + holes.size());
    }
    return imported;
}

Imported import_bytes(const std::string& name, const std::string& bytes, const ImportSettings& settings,
                      const Host& host) {
    return import_path(TempFolder{}.write(name, bytes), settings, host);
}

std::string refusal(const std::string& name, const std::string& bytes, const ImportSettings& settings) {
    const TempFolder folder;
    testing::internal::CaptureStderr();
    std::string message = error_of(import_height_file(folder.write(name, bytes), settings));
    EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
    return message;
}

Values tabulate(int columns, int rows, const std::function<double(int x, int z)>& value) {
    Values values;
    for (int z = 0; z < rows; ++z) {
        for (int x = 0; x < columns; ++x) values.push_back(static_cast<float>(value(x, z)));
    }
    return values;
}

Values hills(int columns, int rows) {
    return tabulate(columns, rows, [](int x, int z) {
        return 500 + 300 * std::sin(0.071 * x + 0.023 * z) * std::cos(0.047 * z + 1) +
               100 * std::sin(0.19 * x - 0.13 * z + 0.0007 * x * z);
    });
}

Values rounded(Values values, float factor) {
    for (float& value : values) value = std::round(value * factor);
    return values;
}

float largest_difference(const Values& a, const Values& b) {
    if (a.size() != b.size()) return INFINITY;
    float largest = 0;
    for (std::size_t i = 0; i < a.size(); ++i) {
        const float difference = std::abs(a[i] - b[i]);
        largest = std::isnan(difference) ? INFINITY : std::max(largest, difference);
    }
    return largest;
}

std::string png_bytes(const PngSpec& spec, const Values& samples) {
    constexpr int channels_by_type[] = {1, 0, 3, 1, 2, 0, 4};
    const int rows = samples.size() / channels_by_type[spec.colour_type] / spec.columns;
    std::string file;
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
    png_infop info = png_create_info_struct(png);
    const auto on_write = [](png_structp from, png_bytep bytes, std::size_t count) {
        static_cast<std::string*>(png_get_io_ptr(from))->append(reinterpret_cast<char*>(bytes), count);
    };
    png_set_write_fn(png, &file, on_write, [](png_structp) {});
    png_set_IHDR(png, info, spec.columns, rows, spec.bits, spec.colour_type, spec.interlaced, 0, 0);
    png_set_gAMA(png, info, 0.35);
    if (spec.colour_type == PNG_COLOR_TYPE_PALETTE) {
        std::vector<png_color> palette(1 << spec.bits);
        for (std::size_t i = 0; i < palette.size(); ++i) palette[i].red = 255 - i;
        png_set_PLTE(png, info, palette.data(), palette.size());
    }
    std::string pixels = spec.bits == 16 ? raw_bytes<std::uint16_t>(samples, std::endian::big)
                                         : raw_bytes<std::uint8_t>(samples);
    std::vector<png_bytep> starts(rows);
    for (int z = 0; z < rows; ++z) starts[z] = reinterpret_cast<png_bytep>(&pixels[pixels.size() / rows * z]);
    png_set_rows(png, info, starts.data());
    png_write_png(png, info, PNG_TRANSFORM_PACKING, nullptr);
    png_destroy_write_struct(&png, &info);
    return file;
}

std::string tiff_bytes(const TiffSpec& spec, const Values& samples) {
    const TempFolder folder;
    TIFF* tiff = TIFFOpen((folder / "a.tif").c_str(), spec.mode);
    const int rows = samples.size() / spec.columns;
    TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, spec.columns);
    TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, rows);
    TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, spec.bits);
    TIFFSetField(tiff, TIFFTAG_SAMPLEFORMAT, spec.sample_format);
    TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
    TIFFSetField(tiff, TIFFTAG_COMPRESSION, spec.compression);
    if (spec.predictor != 1) TIFFSetField(tiff, TIFFTAG_PREDICTOR, spec.predictor);
    set_geo_tags(tiff, spec);

    const bool tiled = spec.tile_side > 0;
    const int block_columns = tiled ? spec.tile_side : spec.columns;
    const int block_rows = tiled ? spec.tile_side : 7;
    if (tiled) TIFFSetField(tiff, TIFFTAG_TILEWIDTH, block_columns);
    TIFFSetField(tiff, tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP, block_rows);
    std::uint32_t index = 0;
    for (int top = 0; top < rows; top += block_rows) {
        for (int left = 0; left < spec.columns; left += block_columns) {
            const auto sample = [&](int x, int z) {
                return left + x < spec.columns && top + z < rows
                           ? samples[(top + z) * spec.columns + left + x]
                           : 0;
            };
            std::string block = native_bytes(
                spec, tabulate(block_columns, tiled ? block_rows : std::min(block_rows, rows - top), sample));
            (tiled ? TIFFWriteEncodedTile : TIFFWriteEncodedStrip)(tiff, index++, block.data(), block.size());
        }
    }
    TIFFClose(tiff);
    return read_file(folder / "a.tif");
}

std::string picture_bytes(const std::string& extension, int columns, const Values& samples) {
    const auto append = [](void* file, void* bytes, int count) {
        static_cast<std::string*>(file)->append(static_cast<char*>(bytes), count);
    };
    const std::string grey = raw_bytes<std::uint8_t>(samples);
    const int rows = samples.size() / columns;
    std::string file;
    if (extension == ".jpg") stbi_write_jpg_to_func(append, &file, columns, rows, 1, grey.data(), 100);
    if (extension == ".bmp") stbi_write_bmp_to_func(append, &file, columns, rows, 1, grey.data());
    if (extension == ".tga") stbi_write_tga_to_func(append, &file, columns, rows, 1, grey.data());
    if (extension == ".hdr") stbi_write_hdr_to_func(append, &file, columns, rows, 1, samples.data());
    return file;
}

std::map<std::string, std::string> tiny_pictures() {
    using namespace std::string_literals;
    const auto words = [](const Values& values) {
        return raw_bytes<std::uint16_t>(values, std::endian::big);
    };
    const auto psd = [&](float channels, float rows, float bits, float mode, float compression) {
        return "8BPS" +
               words({1, 0, 0, 0, channels, 0, rows, 0, 2, bits, mode, 0, 0, 0, 0, 0, 0, compression});
    };
    return {{"a.gif", "GIF87a\2\0\1\0\x80\0\0\7\7\7\x09\x09\x09,\0\0\0\0\2\0\1\0\0\2\2\x44\x0A\0;"s},
            {"a.pic", "S\x80\xF6\x34" + std::string(84, '\0') + "PICT" + words({3, 1, 0, 0, 3, 0}) +
                          "\0\x08\2\xE0\x81\7\7\7\0\x09\x09\x09"s},
            {"rgb.psd", psd(3, 1, 8, 3, 0) + "\7\x09\1\2\3\4"},
            {"packed.psd", psd(1, 2, 16, 1, 1) + words({5, 2}) + "\3" + words({300, 40000}) + "\xFD\2"}};
}

std::string converted_bytes(const std::string& extension, int columns, const Values& heights) {
    const TempFolder folder;
    const auto output = folder / ("out" + extension);
    must(convert_height_file(folder.write("in.r32", raw_bytes<float>(heights)), output, {.width = columns}));
    return read_file(output);
}

}  // namespace esker::test
