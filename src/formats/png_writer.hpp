#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "esker/geometry.hpp"
#include "esker/result.hpp"

namespace esker {

/// The keywords of the text chunks that hold a height map's "LOW HIGH" and its spacing, in metres.
inline constexpr char png_range_keyword[] = "esker:range";
inline constexpr char png_spacing_keyword[] = "esker:spacing";

/// Writes a PNG in strips of rows that are filtered and compressed apart, so that many threads share the work
/// and the picture is never in memory. The bytes depend on the strips, not on their order or the threads.
class PngWriter {
public:
    struct Layout {
        int columns = 0;
        int rows = 0;
        int channels = 1;  ///< 1 grey, 3 RGB, 4 RGBA.
        int bits = 8;      ///< Per channel: 8 or 16.
        /// For a height map: stored in the file, so that Esker reads it back in metres.
        std::optional<Range> height_range;
        std::optional<double> spacing;
    };

    static Result<PngWriter> create(const std::filesystem::path& path, const Layout& layout);

    PngWriter(PngWriter&&) noexcept;
    PngWriter& operator=(PngWriter&&) noexcept;
    ~PngWriter();

    /// Adds whole rows, from `first_row` on; 16-bit samples are in the machine's byte order. May be called
    /// from several threads, in any order: a strip waits in memory until those above it have come.
    Status add_rows(int first_row, std::span<const std::byte> pixels);
    /// Moves the file into place, once every row has come. Without it no file appears.
    Status commit();

private:
    struct State;
    explicit PngWriter(std::unique_ptr<State> state);
    std::unique_ptr<State> state_;
};

/// A whole PNG file in memory.
Result<std::string> png_bytes(const PngWriter::Layout& layout, std::span<const std::byte> pixels);

/// Turns metres into the nearest of 65,536 levels over `range`, clamping what lies outside it.
void quantise_heights(std::span<const float> heights, const Range& range, std::span<std::uint16_t> levels);

}  // namespace esker
