// 16-bit grey PNG.
#include <vector>

#include "base/area.hpp"
#include "base/errors.hpp"
#include "base/parallel.hpp"
#include "formats/height_formats.hpp"
#include "formats/png_writer.hpp"

namespace esker {

Status write_png(const Output& output) {
    constexpr int strip_samples = 1 << 18;
    constexpr int strips_at_once = 32;
    Result<PngWriter> writer =
        PngWriter::create(output.path, {output.columns, output.rows, 1, 16, output.metres, output.spacing});
    ESKER_TRY(writer);
    const int strip_rows = std::max(strip_samples / output.columns, 1);
    std::vector<float> values(output.columns);
    std::vector<std::uint16_t> levels;
    for (const Area& batch :
         split({0, 0, output.columns, output.rows}, output.columns, strip_rows * strips_at_once)) {
        levels.resize(batch.count());
        const auto levels_of = [&](const Area& rows) {
            return std::span{levels}.subspan((rows.z - batch.z) * batch.columns, rows.count());
        };
        for (const Area& row : split(batch, batch.columns, 1)) {
            ESKER_TRY(output.read_row(static_cast<int>(row.z), values));
            quantise_heights(values, output.levels, levels_of(row));
        }
        const std::vector<Area> strips = split(batch, batch.columns, strip_rows);
        ESKER_TRY(parallel_for(output.jobs, strips.size(), [&](std::size_t i) {
            return writer->add_rows(static_cast<int>(strips[i].z), std::as_bytes(levels_of(strips[i])));
        }));
    }
    return writer->commit();
}

}  // namespace esker
