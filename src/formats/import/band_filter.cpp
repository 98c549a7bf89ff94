#include "formats/import/band_filter.hpp"

#include "base/errors.hpp"

namespace esker {

Rows filter_in_bands(Rows source, int columns, int rows, int reach, BandFilter filter) {
    struct Bands {
        Plane overlap;  ///< The last rows read, unfiltered: the next band starts with them.
        Plane output;
    };
    const int band_rows = std::max(128, 4 * reach);
    return [=, source = std::move(source), filter = std::move(filter), bands = std::make_shared<Bands>()](
               int row, std::span<float> values) -> Status {
        if (row % band_rows == 0) {
            const Area area =
                overlap({0, 0, columns, rows}, {0, row - reach, columns, band_rows + 2 * reach});
            bands->output = {};
            Plane input{area};
            input.paste(bands->overlap.area(), bands->overlap.data());
            for (std::int64_t z = bands->overlap.area().end_z(); z < area.end_z(); ++z) {
                ESKER_TRY(source(static_cast<int>(z), {input.at(0, z), values.size()}));
            }
            bands->overlap = input.cropped(
                overlap(area, {0, area.end_z() - 2 * reach - 1, columns, rows + 2 * reach + 1}));
            bands->output = std::move(input);
            ESKER_TRY(filter(bands->output));
        }
        std::copy_n(bands->output.at(0, row), values.size(), values.begin());
        return {};
    };
}

}  // namespace esker
