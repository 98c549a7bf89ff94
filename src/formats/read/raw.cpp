// Headerless files. The sample type, byte order and width are those under which the ground is smoothest.
#include <cmath>
#include <vector>

#include "base/errors.hpp"
#include "formats/bytes.hpp"
#include "formats/height_formats.hpp"
#include "formats/read/samples.hpp"

namespace esker {
namespace {

using ByteOrder = ImportSettings::ByteOrder;

constexpr PixelLayout uint8_samples{.bits = 8, .order = std::endian::little};
constexpr PixelLayout uint16_samples{.bits = 16, .order = std::endian::little};
constexpr PixelLayout float32_samples{
    .kind = PixelLayout::Kind::real, .bits = 32, .order = std::endian::little};

// Guesses rest on this many stretches of the file, evenly spread, so that they take no longer for a large
// one.
constexpr std::int64_t stretches = 16;
constexpr std::int64_t stretch_samples = 4096;

// How much smoother than the usual reading another one must be, to be believed.
constexpr double type_margin = 0.9;
constexpr double width_margin = 0.75;
constexpr double square_margin = 0.95;

constexpr std::int64_t longest_aspect = 64;
constexpr std::int64_t fewest_samples_to_guess = 1024;

/// The side of a square of `count` samples, or 0.
std::int64_t square_side(std::int64_t count) {
    const std::int64_t side = std::llround(std::sqrt(static_cast<double>(count)));
    return side * side == count && side > 1 ? side : 0;
}

/// A file seen as samples of one layout.
class Reading {
public:
    Reading(const File& file, const PixelLayout& layout) : file_(&file), layout_(layout) {}

    const PixelLayout& layout() const { return layout_; }
    std::int64_t count() const { return static_cast<std::int64_t>(file_->size()) / sample_bytes(); }
    bool fits() const { return file_->size() % sample_bytes() == 0; }

    /// The bits needed to code each sample from the one before, for each byte of the file.
    double roughness() const {
        constexpr double implausible_cost = 64;
        double bits = 0;
        double bytes = 0;
        for (const std::int64_t first : stretch_starts(count())) {
            std::int64_t before = 0;
            const std::vector<float> values = stretch(first, count());
            for (std::size_t i = 0; i < values.size(); ++i) {
                const bool real = layout_.kind == PixelLayout::Kind::real;
                const float size = std::abs(values[i]);
                // Swapped floats are mostly tiny or huge.
                if (real && size != 0 && (size < 1e-20F || size > 1e7F)) bits += implausible_cost;
                const std::int64_t code =
                    real ? std::bit_cast<std::int32_t>(size) : static_cast<std::int32_t>(size);
                if (i > 0) bits += std::log2(1 + static_cast<double>(std::abs(code - before)));
                before = code;
            }
            bytes += static_cast<double>(values.size() * sample_bytes());
        }
        return bits / std::max(bytes, 1.0);
    }

    /// How much the slope along a row differs from the slope `width` samples on, which at the true width is
    /// in the row below. Heights would not do: on a ramp, they are the more alike the shorter the width.
    double mismatch(std::int64_t width) const {
        double sum = 0;
        double pairs = 0;
        for (const std::int64_t first : stretch_starts(count() - width)) {
            const std::vector<float> upper = stretch(first, count() - width);
            const std::vector<float> lower = stretch(first + width, count());
            for (std::size_t i = 1; i < std::min(upper.size(), lower.size()); ++i, ++pairs) {
                sum += std::abs((double{upper[i]} - upper[i - 1]) - (double{lower[i]} - lower[i - 1]));
            }
        }
        return sum / std::max(pairs, 1.0);
    }

private:
    std::int64_t sample_bytes() const { return layout_.bits / 8; }

    static std::vector<std::int64_t> stretch_starts(std::int64_t end) {
        std::vector<std::int64_t> starts;
        const std::int64_t step = std::max(stretch_samples, end / stretches);
        for (std::int64_t first = 0; first < end; first += step) starts.push_back(first);
        return starts;
    }

    /// With voids as zero. A failed read counts for nothing here, and is reported when the rows are read.
    std::vector<float> stretch(std::int64_t first, std::int64_t end) const {
        std::vector<float> values(std::min(stretch_samples, end - first));
        if (!plain_rows(*file_, first * sample_bytes(), layout_)(0, values)) return {};
        for (float& value : values) value = std::abs(value) < 1e30F ? value : 0;
        return values;
    }

    const File* file_;
    PixelLayout layout_;
};

Reading in_best_order(const Input& input, PixelLayout layout) {
    const Reading little{input.file, layout};
    layout.order = std::endian::big;
    const Reading big{input.file, layout};
    if (input.settings.byte_order == ByteOrder::little) return little;
    if (input.settings.byte_order == ByteOrder::big) return big;
    return big.roughness() < type_margin * little.roughness() ? big : little;
}

/// A .raw holds 16-bit samples, unless only bytes or floats make a square of it.
Reading choose_reading(const Input& input) {
    const std::string extension = extension_of(input.file.path());
    if (extension == ".r32") return in_best_order(input, float32_samples);
    const Reading usual = in_best_order(input, uint16_samples);
    if (extension == ".r16") return usual;

    std::optional<Reading> best;
    for (const PixelLayout& layout : {float32_samples, uint8_samples}) {
        const Reading plain{input.file, layout};
        const std::int64_t side = plain.fits() ? square_side(plain.count()) : 0;
        if (side == 0 || input.settings.width.value_or(side) != side) continue;
        const Reading reading = in_best_order(input, layout);
        if (!best || reading.roughness() < best->roughness()) best = reading;
    }
    if (!best) return usual;
    if (!usual.fits() && best->count() < fewest_samples_to_guess) return *best;
    // Half of a 16-bit square is a square of bytes, so smoothness decides even where 16 bits do not fit.
    if (input.settings.width && usual.fits() && usual.count() % *input.settings.width == 0) {
        return best->roughness() < type_margin * usual.roughness() ? *best : usual;
    }
    return usual.roughness() < type_margin * best->roughness() ? usual : *best;
}

/// The width that divides the file and at which rows clearly continue each other, or 0.
std::int64_t smoothest_width(const Reading& reading) {
    const std::int64_t count = reading.count();
    if (count < fewest_samples_to_guess || count > Grid::max_samples) return 0;
    std::int64_t best = 0;
    double least = 0;
    for (std::int64_t width = 4; width * width <= count * longest_aspect; ++width) {
        if (count % width != 0 || width * width * longest_aspect < count) continue;
        const double mismatch = reading.mismatch(width);
        if (best == 0 || mismatch < least) {
            best = width;
            least = mismatch;
        }
    }
    if (best == 0 || least >= width_margin * reading.mismatch(best + best / 3)) return 0;
    // A truncated file may divide by a width next to its true one, which would shear it.
    for (const int shift : {-2, -1, 1, 2}) {
        if (reading.mismatch(best + shift) <= least) return 0;
    }
    return best;
}

Result<std::int64_t> choose_width(const Input& input, const Reading& reading) {
    const std::int64_t count = reading.count();
    if (const std::optional<int>& given = input.settings.width) {
        if (count % *given == 0) return std::int64_t{*given};
        return bad_input("its ", count, " ", reading.layout().name(), " samples do not make whole rows of ",
                         *given, ": the width is wrong, or the file is cut short");
    }
    const std::int64_t side = square_side(count);
    const std::int64_t smoothest = smoothest_width(reading);
    if (side == 0 && smoothest == 0) {
        return bad_input(
            "its ", count, " ", reading.layout().name(),
            " samples make no square, and no other width stands out: the file is cut short, or needs "
            "--width");
    }
    if (side != 0 && smoothest == 0 && count >= fewest_samples_to_guess &&
        reading.mismatch(side) > square_margin * reading.mismatch(side + side / 3)) {
        input.log(LogLevel::warning, concat("its rows do not line up at a width of ", side,
                                            ": it is noise, is cut short, or needs --width"));
    }
    if (side != 0) {
        if (smoothest == 0 || reading.mismatch(smoothest) >= width_margin * reading.mismatch(side))
            return side;
        if (side % smoothest == 0) {  // A square that repeats a tile looks just the same.
            input.log(LogLevel::warning, concat("may be ", smoothest, " x ", count / smoothest,
                                                " samples and not square; if so, give --width ", smoothest));
            return side;
        }
    }
    input.log(LogLevel::warning, concat("is not square: its rows line up at a width of ", smoothest,
                                        "; if that is wrong, the file is cut short or needs --width"));
    return smoothest;
}

}  // namespace

Result<Raster> open_raw(const Input& input) {
    const Reading reading = choose_reading(input);
    const PixelLayout& layout = reading.layout();
    if (!reading.fits()) {
        return bad_input("its ", input.file.size(), " bytes are not a whole number of ", layout.name(),
                         " samples: the file is cut short, or is of another kind");
    }
    const Result<std::int64_t> width = choose_width(input, reading);
    ESKER_TRY(width);
    Result<Raster> raster = make_raster("RAW", input.file, *width, reading.count() / *width, layout);
    ESKER_TRY(raster);
    raster->byte_order = layout.order == std::endian::big ? "big" : "little";
    raster->read_row = plain_rows(input.file, 0, layout);
    if (!input.settings.width || input.settings.byte_order == ByteOrder::detect) {
        input.log(LogLevel::note, concat("read as ", raster->columns, " x ", raster->rows, " ", layout.name(),
                                         " samples, ", raster->byte_order, "-endian"));
    }
    return raster;
}

}  // namespace esker
