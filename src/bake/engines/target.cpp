#include "bake/engines/target.hpp"

#include "base/errors.hpp"

namespace esker {
namespace {

struct SampleRun {
    std::int64_t first;
    std::int64_t count;
};

std::int64_t widened_start(SampleRun asked, std::int64_t count, std::optional<SampleRun> world,
                           bool keep_start) {
    const std::int64_t even = asked.first - (count - asked.count) / 2;
    if (!world) return even;
    const std::int64_t flush_with_end = world->first + world->count - count;
    if (count <= world->count) return std::clamp(even, world->first, flush_with_end);
    return keep_start ? world->first : flush_with_end;
}

}  // namespace

Area widened(const WorldInfo& info, const Area& area, std::int64_t columns, std::int64_t rows,
             bool north_first) {
    std::optional<SampleRun> along_x;
    std::optional<SampleRun> along_z;
    if (info.bounds) {
        along_x = {info.bounds->x, info.bounds->columns};
        along_z = {info.bounds->z, info.bounds->rows};
    }
    return {
        widened_start({area.x, area.columns}, columns, along_x, true),
        widened_start({area.z, area.rows}, rows, along_z, north_first == (info.north == North::negative_z)),
        columns, rows};
}

std::string typed(double number) {
    return rounded_text(number + 0.0, 10);
}

std::string typed(const Position& numbers) {
    return concat(typed(numbers.x), ", ", typed(numbers.y), ", ", typed(numbers.z));
}

std::string file_safe(std::string_view name) {
    std::string safe;
    for (const char letter : lower_case(name.substr(0, 40))) {
        if ((letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9')) {
            safe += letter;
        } else if (!safe.empty() && !safe.ends_with('-')) {
            safe += '-';
        }
    }
    if (safe.ends_with('-')) safe.pop_back();
    return safe;
}

}  // namespace esker
