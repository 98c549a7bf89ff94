#include "formats/import/source.hpp"

#include <bit>
#include <cmath>
#include <vector>

#include "base/area.hpp"
#include "base/errors.hpp"
#include "formats/import/colour_encoding.hpp"
#include "formats/import/terraces.hpp"
#include "formats/import/void_fill.hpp"
#include "formats/tiles/tile_set.hpp"

namespace esker {
namespace {

using Encoding = ImportSettings::Encoding;

constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();
constexpr float srtm_void = -32768;
constexpr float smallest_marker = 1e30F;  ///< Tools also mark voids with the ends of the float range.
constexpr float byte_widening = 257;

Status check_settings(const ImportSettings& settings) {
    if (const std::optional<Range>& range = settings.range;
        range && !(range->low < range->high && range->low >= -max_height && range->high <= max_height)) {
        return bad_input("range is ", range->low, " to ", range->high, " m, but must rise, and lie within ",
                         max_height, " m of zero");
    }
    if (settings.spacing &&
        !(*settings.spacing >= spacing_limits.low && *settings.spacing <= spacing_limits.high)) {
        return bad_input("spacing is ", *settings.spacing, " m, but must be from ", spacing_limits.low,
                         " to ", spacing_limits.high, " m");
    }
    if (settings.width && (*settings.width < 1 || *settings.width > Grid::max_side)) {
        return bad_input("width is ", *settings.width, ", but must be from 1 to ", Grid::max_side);
    }
    if (settings.nodata && !std::isfinite(*settings.nodata)) {
        return bad_input("nodata is ", *settings.nodata,
                         ", but must be finite; NaN and infinity are always voids");
    }
    return {};
}

/// Maps floats to integers of the same order, and back. Compilers vectorise a search among integers only.
std::int32_t ordered(std::int32_t bits) {
    return bits ^ ((bits >> 31) & INT32_MAX);
}

bool all_multiples(std::span<const float> values, float step) {
    return std::all_of(values.begin(), values.end(), [step](float value) {
        return std::isnan(value) || std::floor(value / step) * step == value;
    });
}

}  // namespace

Result<std::unique_ptr<HeightSource>> HeightSource::open(const std::filesystem::path& path,
                                                         const ImportSettings& settings, const Host& host,
                                                         std::span<const std::filesystem::path> others) {
    ESKER_TRY(check_settings(settings));
    const bool tiled = others.empty() && is_tile_set(path);
    Result<File> file = tiled ? File::unopened(path) : File::open(path);
    if (!file) return others.empty() ? file.error() : at_place(path_text(path), file.error());
    auto source = std::make_unique<HeightSource>(*std::move(file), settings, host, others);
    Result<Raster> raster = tiled ? open_tile_set(source->input_) : open_raster(source->input_);
    ESKER_TRY(raster);
    if (!tiled && settings.width && *settings.width != raster->columns) {
        return bad_input("width is ", *settings.width, ", but this ", raster->format, " file is ",
                         raster->columns, " samples wide");
    }
    if (settings.byte_order != ImportSettings::ByteOrder::detect && raster->byte_order.empty()) {
        source->input_.log(LogLevel::warning, "--byte-order has no effect: it is for headerless files");
    }
    const ImportSettings usual;
    if (!is_mesh_file(path) && (settings.supersample != usual.supersample || settings.up != usual.up ||
                                !settings.nodes.empty() || settings.pad)) {
        return bad_input("is not a mesh, so --supersample, --up, --node and --pad do not apply to it");
    }
    source->raster_ = *std::move(raster);
    ESKER_TRY(source->choose_encoding());
    return source;
}

Status HeightSource::choose_encoding() {
    const ImportSettings& settings = input_.settings;
    encoding_ = settings.mask ? Encoding::grey : settings.encoding;
    if (encoding_ == Encoding::detect) {
        // A range says that the picture runs from black to white.
        const Result<Encoding> detected =
            raster_.packed_rgb && !settings.range ? detect_encoding(raster_) : Encoding::grey;
        ESKER_TRY(detected);
        encoding_ = *detected;
    }
    if (encoding_ == Encoding::grey) {
        if (raster_.packed_rgb && raster_.format == "GeoTIFF") raster_.scale.reset();
        return {};
    }

    const std::string_view name = encoding_ == Encoding::terrarium ? "Terrarium" : "Terrain-RGB";
    if (!raster_.packed_rgb) {
        return bad_input(name, " needs lossless, interleaved 8-bit RGB, which this ", raster_.format, " of ",
                         raster_.sample_type, " samples is not");
    }
    if (settings.encoding == Encoding::detect) {
        input_.log(LogLevel::note,
                   concat("its colours are read as ", name, " heights; --encoding overrides that"));
    }
    raster_.sample_type = lower_case(name);
    raster_.full_scale = 0;
    raster_.scale = Scale{};
    raster_.nodata.reset();  // It would speak of one channel.
    return {};
}

bool HeightSource::can_stream() const {
    const ImportSettings& settings = input_.settings;
    const bool scale_hangs_on_values = settings.range && raster_.full_scale == 0;
    return !settings.flip && !raster_.south_first && !settings.smooth && !scale_hangs_on_values;
}

Status HeightSource::read_row(int row, std::span<float> values) {
    if (row == 0) {
        voids_ = 0;
        lowest_ = std::numeric_limits<float>::infinity();
        highest_ = -lowest_;
        whole_numbers_ = input_.settings.smooth;
        widened_bytes_ = raster_.full_scale == 65535;
    }
    ESKER_TRY(raster_.read_row(row, values));
    if (raster_.packed_rgb) {
        coloured_ = coloured_ || (encoding_ == Encoding::grey && has_colour(values));
        unpack_colours(encoding_, values);
    }
    survey(values);
    if (input_.settings.mask && voids_ > 0) blacken_voids(values);
    whole_numbers_ = whole_numbers_ && all_multiples(values, 1);
    widened_bytes_ = widened_bytes_ && all_multiples(values, byte_widening);
    return check_limits(row);
}

void HeightSource::survey(std::span<float> values) {
    const auto tagged = static_cast<float>(raster_.nodata.value_or(srtm_void));
    const auto chosen = static_cast<float>(input_.settings.nodata.value_or(srtm_void));
    std::int32_t low = ordered(std::bit_cast<std::int32_t>(lowest_));
    std::int32_t high = ordered(std::bit_cast<std::int32_t>(highest_));
    std::int32_t voids = 0;
    for (float& value : values) {
        const std::int32_t known =
            -static_cast<std::int32_t>((std::abs(value) < smallest_marker) & (value != tagged) &
                                       (value != chosen) & (value != srtm_void));
        const auto bits = std::bit_cast<std::int32_t>(value);
        low = std::min(low, (ordered(bits) & known) | (INT32_MAX & ~known));
        high = std::max(high, (ordered(bits) & known) | (INT32_MIN & ~known));
        voids += known + 1;
        value = std::bit_cast<float>((bits & known) | (std::bit_cast<std::int32_t>(not_a_number) & ~known));
    }
    voids_ += voids;
    lowest_ = std::bit_cast<float>(ordered(low));
    highest_ = std::bit_cast<float>(ordered(high));
}

void HeightSource::blacken_voids(std::span<float> values) {
    for (float& value : values) value = std::isnan(value) ? 0 : value;
    voids_ = 0;
    lowest_ = std::min(lowest_, 0.0F);
    highest_ = std::max(highest_, 0.0F);
}

Status HeightSource::check_limits(int row) const {
    if (lowest_ > highest_ || input_.settings.mask) return {};
    const Scale to_metres = scale().value_or(Scale{});
    for (const float stored : {lowest_, highest_}) {
        if (std::abs(to_metres.metres(stored)) <= max_height) continue;
        const char* other_cure = raster_.full_scale > 0 ? ", or --range to scale the values" : "";
        if (raster_.format == "RAW") other_cure = "; else the byte order or the sample type is wrong";
        return bad_input("row ", row, " holds a height of ", rounded_text(to_metres.metres(stored), 9),
                         " m, but heights must lie within ", max_height, " m of zero; give --nodata ", stored,
                         " if that marks a void", other_cure);
    }
    return {};
}

Result<HeightSource::Staged> HeightSource::stage(const Progress& progress) {
    const Result<std::shared_ptr<Sheet>> sheet = Sheet::create(raster_.columns, raster_.rows, input_.host);
    ESKER_TRY(sheet);
    const bool south_first = raster_.south_first || input_.settings.flip;
    std::vector<float> values(raster_.columns);
    for (int row = 0; row < raster_.rows; ++row) {
        if (row % 64 == 0) ESKER_TRY(report(progress, 0.7 * row / raster_.rows));
        ESKER_TRY(read_row(row, values));
        ESKER_TRY((*sheet)->write(south_first ? raster_.rows - 1 - row : row, values));
    }
    if (lowest_ > highest_) return bad_input("holds no heights: all ", voids_, " samples are voids");

    Result<Rows> rows = voids_ > 0 ? with_voids_filled(*sheet, input_.host, progress_part(progress, 0.7, 1))
                                   : rows_of(*sheet);
    ESKER_TRY(rows);
    if (input_.settings.smooth && terrace_step() > 0) {
        rows = without_terraces(*std::move(rows), raster_.columns, raster_.rows, terrace_step());
    }
    return Staged{*sheet, *std::move(rows)};
}

SourceInfo HeightSource::info() const {
    return {raster_.format,  raster_.sample_type, raster_.byte_order,
            raster_.columns, raster_.rows,        {lowest_, highest_},
            voids_};
}

bool HeightSource::is_unit_float() const {
    return raster_.full_scale == 0 && !raster_.scale && lowest_ >= -1 && highest_ <= 2;
}

float HeightSource::terrace_step() const {
    if (widened_bytes_ && lowest_ < highest_) return byte_widening;
    return whole_numbers_ || raster_.full_scale > 0 ? 1 : 0;
}

std::optional<Scale> HeightSource::scale() const {
    const ImportSettings& settings = input_.settings;
    if (settings.mask) return Scale{{0, 1}, std::max(raster_.full_scale, 1.0)};
    if (settings.range && raster_.full_scale > 0) return Scale{*settings.range, raster_.full_scale};
    if (settings.range && is_unit_float()) return Scale{*settings.range, 1};
    return raster_.scale;
}

void HeightSource::log_findings(std::string_view fate_of_voids) const {
    const ImportSettings& settings = input_.settings;
    if (voids_ > 0)
        input_.log(LogLevel::note, concat(voids_, voids_ == 1 ? " void: " : " voids: ", fate_of_voids));
    if (coloured_ && settings.encoding == Encoding::detect) {
        input_.log(LogLevel::warning,
                   "is in colour, and only its red is read; if it is a map tile, give --encoding terrain-rgb "
                   "or terrarium");
    }
    for (const float marker : {-9999.0F, -32767.0F, -99999.0F, 32767.0F}) {
        if (raster_.full_scale == 0 && (lowest_ == marker || highest_ == marker)) {
            input_.log(LogLevel::warning,
                       concat("holds the height ", marker, "; if that marks a void, give --nodata ", marker));
        }
    }
    const double levels = terrace_step() > 0 ? raster_.full_scale / terrace_step() + 1 : 0;
    if (settings.smooth && terrace_step() == 0) {
        input_.log(LogLevel::warning, "--smooth has no effect: the heights are not whole numbers");
    } else if (!settings.smooth && levels >= 2 && levels <= 256) {
        const double step = std::abs(scale().value_or(Scale{}).step()) * terrace_step();
        input_.log(LogLevel::warning,
                   concat(static_cast<int>(std::bit_width(static_cast<unsigned>(levels) - 1)),
                          "-bit heights come in steps of ", rounded_text(step, 4),
                          " m, which show as terraces; --smooth rounds them off"));
    }
}

void HeightSource::log_scale() const {
    const ImportSettings& settings = input_.settings;
    if (settings.range && raster_.full_scale == 0 && !is_unit_float()) {
        input_.log(LogLevel::warning, "--range has no effect: the heights are in metres already");
    } else if (!scale() && (raster_.full_scale > 0 || (is_unit_float() && lowest_ < highest_))) {
        input_.log(LogLevel::warning,
                   concat("its values, ", rounded_text(lowest_), " to ", rounded_text(highest_),
                          ", are read as metres; --range MIN,MAX gives the metres that 0 and ",
                          std::max(raster_.full_scale, 1.0), " stand for"));
    }
}

Rows scaled(Rows source, const Scale& scale) {
    if (!scale.changes_values()) return source;
    return [source = std::move(source), low = scale.range.low, step = scale.step()](
               int row, std::span<float> values) -> Status {
        ESKER_TRY(source(row, values));
        for (float& value : values) value = static_cast<float>(low + value * step);
        return {};
    };
}

Error in_file(const std::filesystem::path& path, const Error& error,
              std::span<const std::filesystem::path> others) {
    return error.kind == Error::Kind::cancelled ? error : at_place(name_of_files(path, others), error);
}

}  // namespace esker
