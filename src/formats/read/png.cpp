// PNG of every depth and colour type. Gamma, colour profiles and transparency are ignored.
#include <png.h>
#include <zlib.h>

#include <array>
#include <cmath>
#include <memory>
#include <vector>

#include "formats/bytes.hpp"
#include "formats/file_stream.hpp"
#include "formats/height_formats.hpp"
#include "formats/png_writer.hpp"
#include "formats/read/samples.hpp"

namespace esker {
namespace {

constexpr std::uint64_t best_deflate_ratio = 1032;
constexpr std::uint32_t longest_text = 256;

/// What a walk over the chunks finds. It shows a truncated file up before any pixel is decoded.
struct Chunks {
    std::uint64_t compressed_bytes = 0;
    std::optional<Range> range;
    std::optional<double> spacing;
};

/// `stored` ends with the checksum, which libpng does not insist on for text.
Status read_text(std::string_view stored, Chunks& chunks) {
    const std::string_view chunk = stored.substr(0, stored.size() - 4);
    const std::string_view keyword = chunk.substr(0, chunk.find('\0'));
    if (keyword != png_range_keyword && keyword != png_spacing_keyword) return {};
    const std::string covered = concat("tEXt", chunk);
    if (crc32_z(0, reinterpret_cast<const Bytef*>(covered.data()), covered.size()) !=
        load<std::uint32_t>(&stored[chunk.size()], std::endian::big))
        return bad_input("is not a valid PNG: its text ", in_quotes(keyword), " has a CRC error");
    const std::string_view text = chunk.substr(std::min(keyword.size() + 1, chunk.size()));
    const auto finite = [](const std::optional<double>& number) { return number && std::isfinite(*number); };
    if (keyword == png_range_keyword) {
        const std::size_t gap = std::min(text.find(' '), text.size());
        const std::optional<double> low = parse_number(text.substr(0, gap));
        const std::optional<double> high = parse_number(text.substr(gap));
        if (!finite(low) || !finite(high) || *low > *high) {
            return bad_input("its height range, ", in_quotes(text), ", is not two rising numbers");
        }
        chunks.range = Range{*low, *high};
    } else {
        chunks.spacing = parse_number(text);
        if (!finite(chunks.spacing)) return bad_input("its spacing, ", in_quotes(text), ", is not a number");
    }
    return {};
}

Result<Chunks> walk_chunks(const File& file) {
    FileStream stream{file};
    Chunks chunks;
    for (std::uint64_t position = 8;;) {
        char head[8];
        stream.seek(position);
        ESKER_TRY(stream.read(head, sizeof head));
        const auto length = load<std::uint32_t>(head, std::endian::big);
        const std::string_view type{head + 4, 4};
        position += std::uint64_t{length} + 12;
        if (position > file.size()) return bad_input("the file is cut short");
        if (type == "IEND") return chunks;
        if (type == "IDAT") chunks.compressed_bytes += length;
        if (type == "tEXt" && length <= longest_text) {
            std::string text(length + 4, '\0');
            ESKER_TRY(stream.read(text.data(), text.size()));
            ESKER_TRY(read_text(text, chunks));
        }
    }
}

/// One run of libpng through the file.
class Decoder {
public:
    explicit Decoder(const File& file)
        : stream_(file),
          png_(
              png_create_read_struct(PNG_LIBPNG_VER_STRING, this, on_error, [](png_structp, const char*) {})),
          info_(png_create_info_struct(png_)) {}
    Decoder(const Decoder&) = delete;
    Decoder& operator=(const Decoder&) = delete;
    ~Decoder() { png_destroy_read_struct(&png_, &info_, nullptr); }

    Status read_header() {
        if (info_ == nullptr) return Error{Error::Kind::memory, "no memory is left to read a PNG"};
        return guarded([this] {
            png_set_read_fn(png_, this, on_read);
            png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
            png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
            png_read_info(png_, info_);
        });
    }
    /// Of an interlaced file, these are the rows of each pass in turn.
    Status read_row(std::uint8_t* row) {
        return guarded([this, row] { png_read_row(png_, row, nullptr); });
    }
    /// Verifies the last checksums.
    Status finish() {
        return guarded([this] { png_read_end(png_, nullptr); });
    }

    std::uint32_t columns() const { return png_get_image_width(png_, info_); }
    std::uint32_t rows() const { return png_get_image_height(png_, info_); }
    bool interlaced() const { return png_get_interlace_type(png_, info_) != PNG_INTERLACE_NONE; }
    PixelLayout layout() const {
        return {.bits = png_get_bit_depth(png_, info_),
                .channels = png_get_channels(png_, info_),
                .order = std::endian::big,
                .rgb = true};
    }
    /// As packed RGB. Empty unless the pixels are indices.
    std::vector<float> palette() const {
        png_colorp colours = nullptr;
        int count = 0;
        if (png_get_color_type(png_, info_) == PNG_COLOR_TYPE_PALETTE)
            png_get_PLTE(png_, info_, &colours, &count);
        std::vector<float> packed;
        for (const png_color& colour : std::span(colours, count)) {
            packed.push_back(static_cast<float>(colour.red << 16 | colour.green << 8 | colour.blue));
        }
        return packed;
    }

private:
    /// libpng leaves `call` by longjmp, so nothing in it may need a destructor.
    template <class Call>
    Status guarded(const Call& call) {
        if (setjmp(png_jmpbuf(png_)) != 0) return failure_;
        call();
        return {};
    }

    static void on_error(png_structp png, const char* message) {
        Status& failure = static_cast<Decoder*>(png_get_error_ptr(png))->failure_;
        if (failure.ok()) failure = bad_input("is not a valid PNG: ", message);
        png_longjmp(png, 1);
    }

    static void on_read(png_structp png, png_bytep bytes, std::size_t count) {
        Decoder& decoder = *static_cast<Decoder*>(png_get_io_ptr(png));
        decoder.failure_ = decoder.stream_.read(bytes, count);
        if (!decoder.failure_) png_longjmp(png, 1);
    }

    FileStream stream_;
    Status failure_;
    png_structp png_;
    png_infop info_;
};

/// The pixels that one pass of the file holds.
struct Pass {
    int first_column;
    int first_row;
    int column_step;
    int row_step;
};

constexpr Pass only_pass[] = {{0, 0, 1, 1}};
constexpr Pass adam7_passes[] = {{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4},
                                 {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}};

/// Gives each pass a decoder of its own, so that an interlaced file streams too, for twice the work.
class PngRows {
public:
    PngRows(const File& file, const Decoder& header)
        : file_(file),
          layout_(header.layout()),
          palette_(header.palette()),
          columns_(static_cast<int>(header.columns())),
          rows_(static_cast<int>(header.rows())),
          bytes_(layout_.row_bytes(columns_)) {
        for (const Pass& pass : header.interlaced() ? std::span<const Pass>{adam7_passes} : only_pass) {
            if (pass.first_column < columns_ && pass.first_row < rows_) passes_.push_back(pass);
        }
    }

    Status read(int row, std::span<float> values) {
        if (row == 0) ESKER_TRY(start());
        for (std::size_t i = 0; i < passes_.size(); ++i) {
            const Pass& pass = passes_[i];
            if (row % pass.row_step != pass.first_row) continue;
            ESKER_TRY(decoders_[i]->read_row(bytes_.data()));
            if (pass.column_step == 1) {
                layout_.decode(bytes_.data(), values);
                continue;
            }
            sparse_.resize(count(columns_, pass.first_column, pass.column_step));
            layout_.decode(bytes_.data(), sparse_);
            for (std::size_t x = 0; x < sparse_.size(); ++x) {
                values[pass.first_column + x * pass.column_step] = sparse_[x];
            }
        }
        if (row == rows_ - 1) ESKER_TRY(decoders_.back()->finish());
        return palette_.empty() ? Status{} : look_up_colours(values);
    }

private:
    static int count(int size, int first, int step) { return (size - first + step - 1) / step; }

    Status start() {
        decoders_.clear();
        int earlier_rows = 0;
        for (const Pass& pass : passes_) {
            Decoder& decoder = *decoders_.emplace_back(std::make_unique<Decoder>(file_));
            ESKER_TRY(decoder.read_header());
            if (decoder.layout().row_bytes(decoder.columns()) != bytes_.size()) {
                return io_error("the file changed while it was being read");
            }
            for (int row = 0; row < earlier_rows; ++row) ESKER_TRY(decoder.read_row(nullptr));
            earlier_rows += count(rows_, pass.first_row, pass.row_step);
        }
        return {};
    }

    Status look_up_colours(std::span<float> values) const {
        for (float& value : values) {
            const auto index = static_cast<std::size_t>(value);
            if (index >= palette_.size()) {
                return bad_input("is not a valid PNG: colour ", index, " is not in its palette");
            }
            value = palette_[index];
        }
        return {};
    }

    const File& file_;
    PixelLayout layout_;
    std::vector<float> palette_;
    int columns_;
    int rows_;
    std::vector<std::uint8_t> bytes_;
    std::vector<float> sparse_;
    std::vector<Pass> passes_;
    std::vector<std::unique_ptr<Decoder>> decoders_;
};

}  // namespace

Result<Raster> open_png(const Input& input) {
    Decoder header{input.file};
    ESKER_TRY(header.read_header());
    const PixelLayout values =
        header.palette().empty() ? header.layout() : PixelLayout{.bits = 8, .channels = 3, .rgb = true};
    Result<Raster> raster = make_raster("PNG", input.file, header.columns(), header.rows(), values);
    ESKER_TRY(raster);
    const Result<Chunks> chunks = walk_chunks(input.file);
    ESKER_TRY(chunks);
    if (header.layout().row_bytes(header.columns()) * header.rows() >
        chunks->compressed_bytes * best_deflate_ratio) {
        return bad_input("claims ", header.columns(), " x ", header.rows(), " samples, which its ",
                         chunks->compressed_bytes, " bytes of image data cannot hold");
    }

    if (chunks->range) raster->scale = Scale{*chunks->range, raster->full_scale};
    if (chunks->spacing) raster->placement = Placement::square(*chunks->spacing);
    raster->read_row = std::bind_front(&PngRows::read, std::make_shared<PngRows>(input.file, header));
    return raster;
}

}  // namespace esker
