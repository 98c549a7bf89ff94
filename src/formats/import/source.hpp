#pragma once

#include <limits>
#include <memory>

#include "esker/formats.hpp"
#include "formats/height_formats.hpp"
#include "formats/import/sheet.hpp"

namespace esker {

/// A height file under the user's settings: its stored values, with NaN for each void, and what they mean.
/// Errors do not name the file.
class HeightSource {
public:
    /// The settings, the host and the paths of any further meshes must outlive it.
    static Result<std::unique_ptr<HeightSource>> open(const std::filesystem::path& path,
                                                      const ImportSettings& settings, const Host& host,
                                                      std::span<const std::filesystem::path> others = {});

    HeightSource(File file, const ImportSettings& settings, const Host& host,
                 std::span<const std::filesystem::path> others = {})
        : file_(std::move(file)), input_{file_, settings, host, others} {}
    HeightSource(const HeightSource&) = delete;
    HeightSource& operator=(const HeightSource&) = delete;

    const Input& input() const { return input_; }
    const Raster& raster() const { return raster_; }

    /// Whether, if there are no voids, each row can be turned into metres as it comes.
    bool can_stream() const;
    /// In the file's order. Row 0 starts again.
    Status read_row(int row, std::span<float> values);

    struct Staged {
        std::shared_ptr<const Sheet> sheet;  ///< Northern row first, with the voids.
        Rows rows;                           ///< The same, filled, and smoothed on request. To be read once.
    };
    /// Reads the whole file.
    Result<Staged> stage(const Progress& progress);

    // These speak of the rows read so far.
    std::int64_t voids() const { return voids_; }
    SourceInfo info() const;
    /// What the values mean: metres, or 0 to 1 for a mask. Empty if nothing says so.
    std::optional<Scale> scale() const;

    /// Tells the host of voids, terraces and the like, once all rows are read.
    void log_findings(std::string_view fate_of_voids) const;
    /// Warns if the heights have no scale, or if the settings' range had no effect.
    void log_scale() const;

private:
    Status choose_encoding();
    void survey(std::span<float> values);
    /// For a mask, which is off wherever its file has no value.
    void blacken_voids(std::span<float> values);
    Status check_limits(int row) const;
    /// Floats from about 0 to 1, as sculpting tools write them.
    bool is_unit_float() const;
    /// The step between stored values; 0 if they are not whole numbers.
    float terrace_step() const;

    File file_;
    Input input_;
    Raster raster_;
    ImportSettings::Encoding encoding_ = ImportSettings::Encoding::grey;

    std::int64_t voids_ = 0;
    float lowest_ = 0;
    float highest_ = 0;
    bool coloured_ = false;
    bool whole_numbers_ = false;  ///< Looked for only if they are to be smoothed.
    bool widened_bytes_ = false;  ///< 8-bit heights that were saved in 16 bits.
};

/// The same rows after `scale`.
Rows scaled(Rows source, const Scale& scale);

/// Runs `work`, and makes an error of a failed allocation.
template <class Work>
auto unless_out_of_memory(const Work& work) -> decltype(work()) {
    try {
        return work();
    } catch (const std::bad_alloc&) {
        return Error{Error::Kind::memory,
                     "the system is out of memory; a smaller --memory keeps large grids on disk"};
    }
}

/// The same error with the file's name in front, unless it is a cancellation.
Error in_file(const std::filesystem::path& path, const Error& error,
              std::span<const std::filesystem::path> others = {});

}  // namespace esker
