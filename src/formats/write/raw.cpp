// Headerless little-endian samples.
#include <vector>

#include "base/errors.hpp"
#include "formats/bytes.hpp"
#include "formats/height_formats.hpp"
#include "formats/output_file.hpp"
#include "formats/png_writer.hpp"

namespace esker {
namespace {

/// `encode` appends one row's bytes.
Status write_rows(const Output& output,
                  const std::function<void(std::span<const float>, std::string&)>& encode) {
    constexpr std::size_t batch_bytes = std::size_t{1} << 20;
    Result<OutputFile> file = OutputFile::create(output.path);
    ESKER_TRY(file);
    std::vector<float> values(output.columns);
    std::string bytes;
    for (int row = 0; row < output.rows; ++row) {
        ESKER_TRY(output.read_row(row, values));
        encode(values, bytes);
        if (bytes.size() < batch_bytes && row + 1 < output.rows) continue;
        ESKER_TRY(file->append(bytes_of(bytes)));
        bytes.clear();
    }
    return file->commit();
}

}  // namespace

Status write_r32(const Output& output) {
    return write_rows(output, [](std::span<const float> values, std::string& bytes) {
        append_numbers(bytes, values, std::endian::little);
    });
}

Status write_r16(const Output& output) {
    std::vector<std::uint16_t> levels(output.columns);
    return write_rows(output, [&](std::span<const float> values, std::string& bytes) {
        quantise_heights(values, output.levels, levels);
        append_numbers<std::uint16_t>(bytes, levels, std::endian::little);
    });
}

}  // namespace esker
