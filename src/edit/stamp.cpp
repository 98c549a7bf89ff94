#include "base/errors.hpp"
#include "base/maths.hpp"
#include "edit/brushes.hpp"

namespace esker {
namespace {

Status check_stamp(const Stamp& stamp, const WorldInfo& info) {
    ESKER_TRY(check_point("the stamp's centre", stamp.centre, info));
    ESKER_TRY(check_number("the stamp's size along x", stamp.size.x, 1e-3, 1e9));
    ESKER_TRY(check_number("the stamp's size along z", stamp.size.z, 1e-3, 1e9));
    ESKER_TRY(check_number("the stamp's metres", stamp.metres, -max_height, max_height));
    ESKER_TRY(check_number("the stamp's base", stamp.base, -max_height, max_height));
    ESKER_TRY(check_number("the stamp's angle", stamp.angle, -1e6, 1e6));
    ESKER_TRY(check_number("the stamp's edge", stamp.edge, 0, 1e9));
    if (stamp.mode < Stamp::Mode::add || stamp.mode > Stamp::Mode::min)
        return bad_input("the stamp's mode must be add, replace, max or min");
    if (stamp.columns < 1 || stamp.pixels.empty() ||
        stamp.pixels.size() % static_cast<std::size_t>(stamp.columns) != 0) {
        return bad_input("the stamp's ", stamp.pixels.size(), " pixels do not make whole rows of ",
                         stamp.columns, " columns");
    }
    return {};
}

Result<Footprint> footprint_of(const Stamp& stamp, const WorldInfo& info) {
    return Footprint::of(info, stamp.centre, 0, BrushBox{stamp.size, stamp.angle});
}

/// From 0 to 1, at shares of the way from the first column and row to the last.
double grey_at(const Stamp& stamp, double across, double down) {
    const auto columns = static_cast<std::size_t>(stamp.columns);
    const std::size_t rows = stamp.pixels.size() / columns;
    const double x = clamped(across, 0.0, 1.0) * static_cast<double>(columns - 1);
    const double y = clamped(down, 0.0, 1.0) * static_cast<double>(rows - 1);
    const auto column = static_cast<std::size_t>(x);
    const auto row = static_cast<std::size_t>(y);
    const auto along = [&](std::size_t line) {
        const double west = stamp.pixels[line * columns + column];
        const double east = stamp.pixels[line * columns + lesser(column + 1, columns - 1)];
        return west + (east - west) * (x - static_cast<double>(column));
    };
    const double upper = along(row);
    const double lower = along(lesser(row + 1, rows - 1));
    return (upper + (lower - upper) * (y - static_cast<double>(row))) / 65535;
}

double stamped_height(const Stamp& stamp, double ground, double grey) {
    const double image = stamp.metres * grey;
    if (stamp.mode == Stamp::Mode::add) return ground + image;
    if (stamp.mode == Stamp::Mode::max) return greater(ground, stamp.base + image);
    if (stamp.mode == Stamp::Mode::min) return lesser(ground, stamp.base + image);
    return stamp.base + image;
}

}  // namespace

Status carry_out(const Stamp& edit, Draft& draft) {
    const WorldInfo& info = draft.info();
    ESKER_TRY(check_stamp(edit, info));
    const Result<Footprint> footprint = footprint_of(edit, info);
    ESKER_TRY(footprint);
    const Result<Area> area = samples_to_edit(footprint->bounds(), info.spacing, info);
    ESKER_TRY(area);
    if (area->empty()) return {};
    const Result<Canvas> canvas = draft.read(*area);
    ESKER_TRY(canvas);

    const Lattice lattice{*area, info.spacing};
    const Point along{cosine_of_degrees(edit.angle), sine_of_degrees(edit.angle)};
    const double southward = info.north == North::negative_z ? 1 : -1;
    Plane heights = canvas->heights.cropped(*area);
    for (std::int64_t z = area->z; z < area->end_z(); ++z) {
        for (std::int64_t x = area->x; x < area->end_x(); ++x) {
            if (!footprint->covers({lattice.x(x), lattice.z(z)})) continue;
            const Point away{lattice.x(x) - edit.centre.x, lattice.z(z) - edit.centre.z};
            const Point own{away.x * along.x + away.z * along.z, away.z * along.x - away.x * along.z};
            const auto fade = [&](double size, double from_centre) {
                if (edit.edge == 0) return 1.0F;
                const double inside = (size / 2 - std::abs(from_centre)) / edit.edge;
                return smooth_step(static_cast<float>(clamped(inside, 0.0, 1.0)));
            };
            const double share = fade(edit.size.x, own.x) * fade(edit.size.z, own.z);
            const double grey =
                grey_at(edit, 0.5 + own.x / edit.size.x, 0.5 + southward * own.z / edit.size.z);
            float& height = *heights.at(x, z);
            const double full = stamped_height(edit, height, grey);
            height = static_cast<float>(share == 1 ? full : height + (full - height) * share);
        }
    }
    return draft.sculpt(*canvas, std::move(heights));
}

Result<Rect> ground_under(const Stamp& edit, const WorldInfo& info) {
    const Result<Footprint> footprint = footprint_of(edit, info);
    ESKER_TRY(footprint);
    return footprint->bounds();
}

}  // namespace esker
