#pragma once

#include <mutex>

#include "bake/sweep.hpp"
#include "base/maths.hpp"
#include "formats/output_file.hpp"
#include "formats/png_writer.hpp"

namespace esker {

inline constexpr Range no_heights{max_height, -max_height};

inline Range spanning(const Range& a, const Range& b) {
    return {lesser(a.low, b.low), greater(a.high, b.high)};
}

/// Voids are left out. Its low end is above its high end if there is no ground.
Range ground_range(const Patch& patch, Simd simd);

/// The heights of a bake. The PNG spans their range, which is known only at the end, so it is made from the
/// raw file; that is thrown away again unless it was asked for.
class HeightMaps {
public:
    static constexpr char raw_name[] = "height.r32";
    static constexpr char png_name[] = "height.png";

    HeightMaps(const World& world, const Area& area, bool raw, bool png, std::optional<Range> span)
        : world_(world), area_(area), keep_raw_(raw), with_png_(png), span_(span) {}

    Status open(const std::filesystem::path& folder);
    /// May be called from several threads.
    Status add(const Strip& strip, const Patch& patch);
    Status finish(const Progress& progress);
    Status commit();

    /// Of the strips so far, voids left out. [0, 0] if there was no ground.
    Range range() const { return range_.value_or(Range{}); }

private:
    std::uint64_t offset_of(int row) const { return sizeof(float) * area_.columns * row; }

    const World& world_;
    Area area_;
    bool keep_raw_;
    bool with_png_;
    std::optional<Range> span_;  ///< Of the PNG, if it is not that of the heights.
    std::filesystem::path folder_;
    std::optional<OutputFile> raw_;
    std::optional<PngWriter> png_;
    std::mutex mutex_;
    std::optional<Range> range_;
};

}  // namespace esker
