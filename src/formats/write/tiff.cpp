// Float TIFF under Deflate, as a GeoTIFF if the cells have a size.
#include <vector>

#include "base/errors.hpp"
#include "formats/height_formats.hpp"
#include "formats/tiff_handle.hpp"

namespace esker {
namespace {

using namespace geotiff;

constexpr std::int64_t most_samples_in_classic_tiff = 900'000'000;  ///< Its offsets end at 4 GB.
constexpr int strip_samples = 1 << 16;

void declare_geo_tags(TIFF* tiff) {
    const auto declared = [](std::uint32_t tag, TIFFDataType type, const char* name) {
        const bool counted = type != TIFF_ASCII;
        return TIFFFieldInfo{tag, TIFF_VARIABLE, TIFF_VARIABLE,          type, FIELD_CUSTOM,
                             1,   counted,       const_cast<char*>(name)};
    };
    const TIFFFieldInfo fields[] = {declared(pixel_scale_tag, TIFF_DOUBLE, "ModelPixelScale"),
                                    declared(tie_point_tag, TIFF_DOUBLE, "ModelTiepoint"),
                                    declared(keys_tag, TIFF_SHORT, "GeoKeyDirectory"),
                                    declared(metadata_tag, TIFF_ASCII, "GDALMetadata"),
                                    declared(nodata_tag, TIFF_ASCII, "GDALNoDataValue")};
    TIFFMergeFieldInfo(tiff, fields, static_cast<std::uint32_t>(std::size(fields)));
}

void set_placement(TIFF* tiff, const Placement& placement) {
    const double size[] = {placement.cell_width, placement.cell_height, 0};
    const double tie[] = {0, 0, 0, placement.west, placement.north, 0};
    TIFFSetField(tiff, pixel_scale_tag, 3, size);
    TIFFSetField(tiff, tie_point_tag, 6, tie);

    auto code = static_cast<std::uint16_t>(placement.epsg);
    if (code == 0 && placement.unit == Placement::Unit::metres) return;
    const bool degrees = placement.unit == Placement::Unit::degrees;
    constexpr std::uint16_t wgs84_code = 4326;
    if (code == 0) code = degrees ? wgs84_code : web_mercator_code;
    // clang-format off
    const std::uint16_t keys[] = {
        1, 1, 0, 3,  // The version, and the number of keys.
        model_key, 0, 1, degrees ? geographic_model : projected_model,
        raster_type_key, 0, 1, pixel_is_area,
        degrees ? geographic_code_key : projected_code_key, 0, 1, code};
    // clang-format on
    TIFFSetField(tiff, keys_tag, static_cast<int>(std::size(keys)), keys);
}

/// The tie point holds the place for every reader, with y to the north. The items say that it is one in a
/// game's world.
void set_world_place(TIFF* tiff, const Output& output, const Point& centre) {
    Placement placement = output.placement.value_or(Placement{});
    placement.west = centre.x - placement.cell_width * output.columns / 2;
    placement.north = -centre.z + placement.cell_height * output.rows / 2;
    set_placement(tiff, placement);
    const std::string items =
        concat("<GDALMetadata><Item name=\"esker_centre_x\">", centre.x,
               "</Item><Item name=\"esker_centre_z\">", centre.z, "</Item></GDALMetadata>");
    TIFFSetField(tiff, metadata_tag, items.c_str());
}

Status write_image(const Output& output, OutputFile& file) {
    const Result<std::unique_ptr<TiffHandle>> handle =
        TiffHandle::write(file, std::int64_t{output.columns} * output.rows > most_samples_in_classic_tiff);
    ESKER_TRY(handle);
    TIFF* tiff = (*handle)->get();
    const std::pair<std::uint32_t, int> fields[] = {
        {TIFFTAG_IMAGEWIDTH, output.columns},
        {TIFFTAG_IMAGELENGTH, output.rows},
        {TIFFTAG_SAMPLESPERPIXEL, 1},
        {TIFFTAG_BITSPERSAMPLE, 32},
        {TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_IEEEFP},
        {TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK},
        {TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG},
        {TIFFTAG_ROWSPERSTRIP, std::max(strip_samples / output.columns, 1)},
        {TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE},
        {TIFFTAG_PREDICTOR, PREDICTOR_FLOATINGPOINT},
        {TIFFTAG_ZIPQUALITY, 1},
    };
    for (const auto& [tag, value] : fields) {
        if (TIFFSetField(tiff, tag, value) == 0) return (*handle)->failure();
    }
    declare_geo_tags(tiff);
    if (output.centre) {
        set_world_place(tiff, output, *output.centre);
    } else if (output.placement) {
        set_placement(tiff, *output.placement);
    }
    if (output.has_voids) TIFFSetField(tiff, nodata_tag, "nan");

    std::vector<float> values(output.columns);
    for (int row = 0; row < output.rows; ++row) {
        ESKER_TRY(output.read_row(row, values));
        if (TIFFWriteScanline(tiff, values.data(), row, 0) != 1) return (*handle)->failure();
    }
    if (TIFFFlush(tiff) != 1) return (*handle)->failure();
    return {};
}

}  // namespace

Status write_tiff(const Output& output) {
    Result<OutputFile> file = OutputFile::create(output.path);
    ESKER_TRY(file);
    ESKER_TRY(write_image(output, *file));
    return file->commit();
}

}  // namespace esker
