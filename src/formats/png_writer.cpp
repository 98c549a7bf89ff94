#include "formats/png_writer.hpp"

#include <zlib.h>

#include <cstdlib>
#include <map>
#include <mutex>
#include <vector>

#include "base/errors.hpp"
#include "formats/bytes.hpp"
#include "formats/file.hpp"
#include "formats/output_file.hpp"
#include "formats/quick_deflate.hpp"

namespace esker {

/// Rows as finished IDAT chunks. They end on a byte, so any strip can follow any other.
struct PngStrip {
    int rows = 0;
    uLong adler = 1;  ///< The checksum of the filtered rows.
    std::string chunks;
};

namespace {

using namespace std::string_view_literals;

constexpr std::uint8_t paeth_filter = 4;
constexpr std::uint8_t sub_filter = 1;
constexpr std::size_t longest_chunk = std::size_t{1} << 20;
/// About so many bytes of rows are filtered and compressed at once, and stay in the cache.
constexpr std::size_t batch_bytes = 200'000;

void append_chunk(std::string& file, std::string_view type, std::string_view data) {
    append_number(file, static_cast<std::uint32_t>(data.size()), std::endian::big);
    const std::size_t start = file.size();
    file.append(type).append(data);
    const uLong crc = crc32_z(0, reinterpret_cast<const Bytef*>(&file[start]), file.size() - start);
    append_number(file, static_cast<std::uint32_t>(crc), std::endian::big);
}

std::string file_start(const PngWriter::Layout& layout) {
    constexpr char colour_types[] = {0, 0, 4, 2, 6};  // By the number of channels.
    std::string header;
    append_number<std::int32_t>(header, layout.columns, std::endian::big);
    append_number<std::int32_t>(header, layout.rows, std::endian::big);
    header += {static_cast<char>(layout.bits), colour_types[layout.channels], 0, 0, 0};

    std::string file = "\x89PNG\r\n\x1A\n";
    append_chunk(file, "IHDR", header);
    if (const std::optional<Range>& range = layout.height_range) {
        append_chunk(file, "tEXt", concat(png_range_keyword, '\0', range->low, ' ', range->high));
    }
    if (layout.spacing) append_chunk(file, "tEXt", concat(png_spacing_keyword, '\0', *layout.spacing));
    append_chunk(file, "IDAT", "\x78\x01");  // The zlib header.
    return file;
}

std::string file_end(uLong adler) {
    std::string stream_end{"\x03\x00"sv};  // An empty last block.
    append_number(stream_end, static_cast<std::uint32_t>(adler), std::endian::big);
    std::string chunks;
    append_chunk(chunks, "IDAT", stream_end);
    append_chunk(chunks, "IEND", "");
    return chunks;
}

/// `row` and `above` each have a pixel of zeros before their start. In 16 bits and without branches, so that
/// the compiler makes vector code of it.
void subtract_paeth(const std::uint8_t* row, const std::uint8_t* above, int pixel_bytes,
                    std::span<std::uint8_t> out) {
    const auto magnitude = [](int value) {
        return std::max(static_cast<std::int16_t>(value), static_cast<std::int16_t>(-value));
    };
    const std::uint8_t* const lefts = row - pixel_bytes;
    const std::uint8_t* const corners = above - pixel_bytes;
    for (std::size_t i = 0; i < out.size(); ++i) {
        const std::int16_t left = lefts[i];
        const std::int16_t up = above[i];
        const std::int16_t corner = corners[i];
        const std::int16_t left_cost = magnitude(up - corner);
        const std::int16_t up_cost = magnitude(left - corner);
        const std::int16_t corner_cost = magnitude(left + up - 2 * corner);
        const std::int16_t other = up_cost <= corner_cost ? up : corner;
        out[i] =
            static_cast<std::uint8_t>(row[i] - (left_cost <= std::min(up_cost, corner_cost) ? left : other));
    }
}

void copy_as_big_endian(std::span<const std::byte> row, int bits, std::uint8_t* out) {
    if (bits == 8) {
        std::memcpy(out, row.data(), row.size());
        return;
    }
    for (std::size_t i = 0; i < row.size(); i += 2) {
        const auto sample = load<std::uint16_t>(&row[i]);
        out[i] = static_cast<std::uint8_t>(sample >> 8);
        out[i + 1] = static_cast<std::uint8_t>(sample);
    }
}

std::size_t bytes_per_row(const PngWriter::Layout& layout) {
    return static_cast<std::size_t>(layout.columns) * layout.channels * layout.bits / 8;
}

PngStrip compress(const PngWriter::Layout& layout, std::span<const std::byte> pixels) {
    const int pixel_bytes = layout.channels * layout.bits / 8;
    const std::size_t row_bytes = bytes_per_row(layout);
    std::vector<std::uint8_t> row(pixel_bytes + row_bytes);
    std::vector<std::uint8_t> above(row.size());
    PngStrip strip{.rows = static_cast<int>(pixels.size() / row_bytes)};
    const int batch_rows = std::min(static_cast<int>(batch_bytes / row_bytes) + 1, strip.rows);
    std::vector<std::uint8_t> filtered(batch_rows * (1 + row_bytes));
    std::string deflated;
    for (int z = 0; z < strip.rows;) {
        std::size_t used = 0;
        for (; z < strip.rows && used < filtered.size(); ++z, used += 1 + row_bytes) {
            copy_as_big_endian(pixels.subspan(z * row_bytes, row_bytes), layout.bits, &row[pixel_bytes]);
            // The row above a strip is not at hand. Under a row of zeros, Paeth is the same as Sub.
            filtered[used] = z == 0 ? sub_filter : paeth_filter;
            subtract_paeth(&row[pixel_bytes], &above[pixel_bytes], pixel_bytes,
                           {&filtered[used + 1], row_bytes});
            row.swap(above);
        }
        strip.adler = adler32_z(strip.adler, filtered.data(), used);
        deflated.clear();
        quick_deflate({filtered.data(), used}, deflated);
        for (std::size_t at = 0; at < deflated.size(); at += longest_chunk)
            append_chunk(strip.chunks, "IDAT", std::string_view{deflated}.substr(at, longest_chunk));
    }
    return strip;
}

}  // namespace

struct PngWriter::State {
    State(OutputFile output, const Layout& picture, std::string file_name)
        : file(std::move(output)), layout(picture), name(std::move(file_name)) {}

    /// Gives each strip whose turn has come its place in the file. The caller writes them outside the lock.
    std::map<std::uint64_t, std::string> place_ready_strips() {
        std::map<std::uint64_t, std::string> placed;
        while (auto next = waiting.extract(next_row)) {
            PngStrip& strip = next.mapped();
            const auto filtered_bytes = static_cast<z_off_t>(strip.rows * (bytes_per_row(layout) + 1));
            adler = adler32_combine(adler, strip.adler, filtered_bytes);
            next_row += strip.rows;
            const std::uint64_t offset = end;
            end += strip.chunks.size();
            placed.emplace(offset, std::move(strip.chunks));
        }
        return placed;
    }

    OutputFile file;
    const Layout layout;
    const std::string name;

    std::mutex mutex;
    std::map<int, PngStrip> waiting;  ///< By first row.
    int next_row = 0;
    std::uint64_t end = 0;
    uLong adler = 1;
    Status failure;
};

Result<PngWriter> PngWriter::create(const std::filesystem::path& path, const Layout& layout) {
    assert(layout.channels >= 1 && layout.channels <= 4 && (layout.bits == 8 || layout.bits == 16));
    if (layout.columns < 1 || layout.rows < 1 || bytes_per_row(layout) >= INT32_MAX) {
        return bad_input(path_text(path), ": a PNG cannot be ", layout.columns, " x ", layout.rows,
                         " pixels");
    }
    Result<OutputFile> file = OutputFile::create(path);
    ESKER_TRY(file);
    const std::string start = file_start(layout);
    ESKER_TRY(file->write_at(0, bytes_of(start)));
    auto state = std::make_unique<State>(*std::move(file), layout, path_text(path));
    state->end = start.size();
    return PngWriter{std::move(state)};
}

PngWriter::PngWriter(std::unique_ptr<State> state) : state_(std::move(state)) {}
PngWriter::PngWriter(PngWriter&&) noexcept = default;
PngWriter& PngWriter::operator=(PngWriter&&) noexcept = default;
PngWriter::~PngWriter() = default;

Status PngWriter::add_rows(int first_row, std::span<const std::byte> pixels) {
    assert(pixels.size() % bytes_per_row(state_->layout) == 0);
    if (pixels.empty()) return {};
    PngStrip strip = compress(state_->layout, pixels);

    std::unique_lock lock{state_->mutex};
    assert(first_row >= state_->next_row && first_row + strip.rows <= state_->layout.rows);
    state_->waiting.emplace(first_row, std::move(strip));
    const std::map<std::uint64_t, std::string> placed = state_->place_ready_strips();
    lock.unlock();

    for (const auto& [offset, chunks] : placed) {
        if (Status written = state_->file.write_at(offset, bytes_of(chunks)); !written) {
            lock.lock();
            state_->failure = written;
            return written;
        }
    }
    return {};
}

Status PngWriter::commit() {
    ESKER_TRY(state_->failure);
    if (state_->next_row != state_->layout.rows) {
        return bad_input(state_->name, ": row ", state_->next_row, " of ", state_->layout.rows,
                         " never came");
    }
    const std::string chunks = file_end(state_->adler);
    ESKER_TRY(state_->file.write_at(state_->end, bytes_of(chunks)));
    return state_->file.commit();
}

Result<std::string> png_bytes(const PngWriter::Layout& layout, std::span<const std::byte> pixels) {
    assert(pixels.size() == layout.rows * bytes_per_row(layout));
    const PngStrip strip = compress(layout, pixels);
    return file_start(layout) + strip.chunks + file_end(strip.adler);
}

void quantise_heights(std::span<const float> heights, const Range& range, std::span<std::uint16_t> levels) {
    assert(heights.size() == levels.size());
    constexpr double top = 65535;
    const double low = range.low;
    const double per_metre = range.high != low ? top / (range.high - low) : 0;
    for (std::size_t i = 0; i < heights.size(); ++i) {
        const double level = (heights[i] - low) * per_metre + 0.5;
        levels[i] = static_cast<std::uint16_t>(std::min(top, std::max(0.0, level)));
    }
}

}  // namespace esker
