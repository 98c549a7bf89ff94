#include "bake/height_maps.hpp"

#include <bit>

#include "base/parallel.hpp"
#include "base/simd.hpp"
#include "world/state.hpp"

namespace esker {

static_assert(std::endian::native == std::endian::little, "height.r32 is written as it lies in memory");

Range ground_range(const Patch& patch, Simd simd) {
    const auto columns = static_cast<std::size_t>(patch.area.columns);
    std::vector<float> lows(columns, max_height);
    std::vector<float> highs(columns, -max_height);
    const std::vector<std::uint8_t> no_voids(columns);
    for (std::size_t first = 0; first < patch.heights.size(); first += columns) {
        const float* heights = &patch.heights[first];
        const std::uint8_t* voids = patch.voids.empty() ? no_voids.data() : &patch.voids[first];
        for_each_lane(simd, columns, [=, low = lows.data(), high = highs.data()](std::ptrdiff_t i) {
            low[i] = lesser(low[i], chosen(voids[i] != 0, max_height, heights[i]));
            high[i] = greater(high[i], chosen(voids[i] != 0, -max_height, heights[i]));
        });
    }
    return {*std::min_element(lows.begin(), lows.end()), *std::max_element(highs.begin(), highs.end())};
}

Status HeightMaps::open(const std::filesystem::path& folder) {
    folder_ = folder;
    if (!keep_raw_ && !with_png_) return {};
    Result<OutputFile> file = OutputFile::create(folder / raw_name);
    ESKER_TRY(file);
    raw_ = std::move(*file);
    return {};
}

Status HeightMaps::add(const Strip& strip, const Patch& patch) {
    if (const Range part = ground_range(patch, world_.state().generator->simd); part.low <= part.high) {
        const std::lock_guard lock{mutex_};
        range_ = spanning(range_.value_or(part), part);
    }
    if (!raw_) return {};
    const std::span<const float> heights = patch.heights;
    if (strip.north == North::negative_z)
        return raw_->write_at(offset_of(strip.first_row), std::as_bytes(heights));
    for (int row = 0; row < strip.rows(); ++row) {
        const auto samples = heights.subspan(patch.index(area_.x, strip.z(row)), strip.columns());
        ESKER_TRY(raw_->write_at(offset_of(strip.first_row + row), std::as_bytes(samples)));
    }
    return {};
}

Status HeightMaps::finish(const Progress& progress) {
    if (!with_png_) return {};
    const Range span = span_.value_or(range());
    const PngWriter::Layout layout{
        static_cast<int>(area_.columns), static_cast<int>(area_.rows), 1, 16, span, world_.info().spacing};
    Result<PngWriter> png = PngWriter::create(folder_ / png_name, layout);
    ESKER_TRY(png);
    png_ = std::move(*png);
    const std::vector<Strip> strips = strips_of(area_, world_.info().north);
    const auto convert = [&](std::size_t i) -> Status {
        std::vector<float> heights(static_cast<std::size_t>(strips[i].area.count()));
        ESKER_TRY(raw_->read_at(offset_of(strips[i].first_row), std::as_writable_bytes(std::span{heights})));
        std::vector<std::uint16_t> levels(heights.size());
        quantise_heights(heights, span, levels);
        return png_->add_rows(strips[i].first_row, std::as_bytes(std::span{levels}));
    };
    return parallel_for(world_.state().host.jobs, strips.size(), convert, progress);
}

Status HeightMaps::commit() {
    if (keep_raw_) ESKER_TRY(raw_->commit());
    return png_ ? png_->commit() : Status{};
}

}  // namespace esker
