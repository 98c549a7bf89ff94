#include "edit/migrate_ground.hpp"

#include <set>
#include <tuple>

#include "base/errors.hpp"
#include "base/maths.hpp"
#include "edit/brushes.hpp"

namespace esker {
namespace {

/// Wide enough to spread the cost of erosion's halos.
constexpr std::int64_t kept_block_side = 8 * page_side;
/// About 1.4 GB of pages.
constexpr std::int64_t most_kept_samples = std::int64_t{1} << 27;

Error too_much_to_keep(const Area& area) {
    return bad_input(
        "the old bounds have ", area.columns, " x ", area.rows,
        " samples, too many to keep as they are; migrate without keeping the ground (--regenerate)");
}

Result<Plane> heights_from(Generator& generator, const Area& area) {
    Plane heights{area};
    const auto needs = [&](const Area& part, Needs& all) {
        all.push_back({generator.heights.stage, 0, part});
    };
    const auto copy = [&](const Area& block, const Tiles& tiles) {
        heights.paste(block, tiles.read(generator.heights, 0, block).data());
        return Status{};
    };
    ESKER_TRY(generator.planner.visit({area, needs, copy}));
    return heights;
}

Result<std::vector<Object>> objects_from(Generator& generator, const Rect& rect) {
    Scatter::Request request;
    ESKER_TRY(generator.scatter.check_count(rect));
    ESKER_TRY(generator.planner.visit(generator.scatter.start(rect, request)));
    return generator.scatter.settle(request);
}

/// Each of its samples is the nearest in `within` to one of `area`.
Area nearest_part(const Area& area, const Area& within) {
    const auto x = [&](std::int64_t at) { return clamped(at, within.x, within.end_x() - 1); };
    const auto z = [&](std::int64_t at) { return clamped(at, within.z, within.end_z() - 1); };
    return area_between(x(area.x), z(area.z), x(area.end_x() - 1), z(area.end_z() - 1));
}

Rect cells_of(const Area& area, double spacing) {
    return extent_of({area.x, area.z, area.columns + 1, area.rows + 1}, spacing);
}

/// Lays the old sculpting on generated heights.
Status add_sculpting(const GroundMove& move, Plane& heights) {
    for (const Area& index : split(tiles_under(heights.area(), page_side), 1, 1)) {
        const PageKey key{0, index.x, index.z};
        const Snapshot::Slot slot = move.edits.find(key);
        if (!slot || slot->summary.hash == 0) continue;
        const Result<PagePointer> page = slot->page(move.old.generator->planner.cache());
        ESKER_TRY(page);
        if (!(*page)->heights) continue;
        const Area part = overlap(key.area(), heights.area());
        const Result<Plane> before = move.pin ? Plane{} : heights_from(*move.old.generator, part);
        ESKER_TRY(before);
        const auto& [places, values] = *(*page)->heights;
        for (std::size_t i = 0; i < places.size(); ++i) {
            const std::int64_t x = key.area().x + places[i] % page_side;
            const std::int64_t z = key.area().z + places[i] / page_side;
            if (!part.contains(x, z)) continue;
            float& height = *heights.at(x, z);
            const double shift = move.pin ? 0 : static_cast<double>(height) - *before->at(x, z);
            height = clamped(static_cast<float>(values[i] + shift), -max_height, max_height);
        }
    }
    return {};
}

class Keeper {
public:
    Keeper(const GroundMove& move, Draft& draft)
        : move_(move),
          kept_(*move.kept),
          draft_(draft),
          blend_(clamped<std::int64_t>(greater(kept_.area.columns, kept_.area.rows) / 4, 32, 512)) {}

    Status run(const Progress& progress) {
        if (kept_.area.count() > max_swept_samples) return too_much_to_keep(kept_.area);
        const Area all =
            overlap(grown(kept_.area, blend_), draft_.info().bounds.value_or(grown({0, 0, 1, 1}, max_index)));
        const std::vector<Area> indices = split(tiles_under(all, kept_block_side), 1, 1);
        std::vector<Area> reshaped;
        for (std::size_t i = 0; i < indices.size(); ++i) {
            ESKER_TRY(report(progress, 0.9 * static_cast<double>(i) / static_cast<double>(indices.size())));
            const Area block = overlap(all, {indices[i].x * kept_block_side, indices[i].z * kept_block_side,
                                             kept_block_side, kept_block_side});
            const std::int64_t before = stored_;
            ESKER_TRY(keep_heights(block));
            if (stored_ > most_kept_samples) return too_much_to_keep(kept_.area);
            if (stored_ != before) reshaped.push_back(block);
            ESKER_TRY(keep_objects(block));
        }
        for (std::size_t i = 0; i < reshaped.size(); ++i) {
            ESKER_TRY(
                report(progress, 0.9 + 0.1 * static_cast<double>(i) / static_cast<double>(reshaped.size())));
            ESKER_TRY(replant_blend(reshaped[i]));
        }
        if (stored_ == 0) return {};
        log(draft_.world().host, LogLevel::note, "the recipe gives other ground at its new size, so ",
            stored_, " heights are stored as edits, to keep the old ground and blend it into the new");
        return {};
    }

private:
    /// 1 within the kept area, falling to 0 over `samples` beyond it.
    static float fade(std::int64_t dx, std::int64_t dz, std::int64_t samples) {
        return smooth_step(1 -
                           std::sqrt(static_cast<float>(dx * dx + dz * dz)) / static_cast<float>(samples));
    }

    Status keep_heights(const Area& block) {
        const Result<Plane> fresh = heights_from(*draft_.world().generator, block);
        ESKER_TRY(fresh);
        Result<Plane> heights = heights_from(*kept_.generator, block);
        ESKER_TRY(heights);
        const Area inside = nearest_part(block, kept_.area);
        const Result<Plane> plain = heights_from(*kept_.generator, inside);
        ESKER_TRY(plain);
        Plane sculpted = plain->cropped(inside);
        ESKER_TRY(add_sculpting(move_, sculpted));

        for (std::int64_t z = block.z; z < block.end_z(); ++z) {
            const std::int64_t near_z = clamped(z, inside.z, inside.end_z() - 1);
            for (std::int64_t x = block.x; x < block.end_x(); ++x) {
                const std::int64_t near_x = clamped(x, inside.x, inside.end_x() - 1);
                float& height = *heights->at(x, z);
                if (height != *fresh->at(x, z)) {
                    height = mixed(*fresh->at(x, z), height, fade(x - near_x, z - near_z, blend_));
                    ++stored_;
                }
                // Sculpting that the old rim cut off runs out beyond it.
                const float rise = *sculpted.at(near_x, near_z) - *plain->at(near_x, near_z);
                if (rise == 0) continue;
                height = clamped(height + rise * fade(x - near_x, z - near_z, 32), -max_height, max_height);
            }
        }
        heights->paste(inside, sculpted.data());
        return draft_.store_heights(*heights, *fresh);
    }

    /// Scatter reads the generated ground, so what it gives at the new size may stand in the kept sea.
    Status keep_objects(const Area& block) {
        const double spacing = draft_.info().spacing;
        const Rect rect = common_part(cells_of(block, spacing), extent_of(kept_.area, spacing));
        if (size_of(rect) == 0) return {};
        for (const Rect& slice : object_slices(draft_.info(), rect)) {
            const Result<std::vector<Object>> wanted = objects_from(*kept_.generator, slice);
            ESKER_TRY(wanted);
            const Result<std::vector<Object>> given = objects_from(*draft_.world().generator, slice);
            ESKER_TRY(given);
            ESKER_TRY(mark_missing(*wanted, *given, ObjectChange::Kind::baked));
            ESKER_TRY(mark_missing(*given, *wanted, ObjectChange::Kind::cleared));
        }
        return {};
    }

    /// Makes a change for each object that `others` lack, unless an edit has dealt with it.
    Status mark_missing(std::span<const Object> objects, std::span<const Object> others,
                        ObjectChange::Kind kind) {
        const double spacing = draft_.info().spacing;
        std::set<std::tuple<std::uint64_t, double, double>> known;
        for (const Object& other : others) known.emplace(other.id, other.position.x, other.position.z);
        for (const Object& object : objects) {
            const Point at{object.position.x, object.position.z};
            if (known.contains({object.id, at.x, at.z})) continue;
            const Result<PagePointer> page = draft_.page(page_at(at, spacing));
            ESKER_TRY(page);
            if ((*page)->objects.find(object.id, at, spacing) != nullptr) continue;
            ObjectChange change{.kind = kind, .id = object.id, .position = {at.x, 0, at.z}};
            if (kind == ObjectChange::Kind::baked) {
                change.asset = draft_.info().scatter[object.rule].name;
                change.yaw = object.yaw;
                change.scale = object.scale;
                change.trunk = object.trunk;
            }
            ESKER_TRY(draft_.put(change));
            draft_.report().areas.clear();  // Nobody listens yet.
        }
        return {};
    }

    /// Scatters afresh on the part of a block that lies around the kept area.
    Status replant_blend(const Area& block) {
        const Rect all = cells_of(block, draft_.info().spacing);
        const Rect old = extent_of(kept_.area, draft_.info().spacing);
        for (const Rect& side :
             {Rect{all.x0, all.z0, all.x1, old.z0}, Rect{all.x0, old.z1, all.x1, all.z1},
              Rect{all.x0, old.z0, old.x0, old.z1}, Rect{old.x1, old.z0, all.x1, old.z1}}) {
            const Rect part = common_part(all, side);
            if (size_of(part) > 0) ESKER_TRY(carry_out(Rebake{part}, draft_));
            draft_.report() = {};
        }
        return {};
    }

    const GroundMove& move_;
    const KeptGround& kept_;
    Draft& draft_;
    std::int64_t blend_;       ///< Samples beyond the kept area over which it gives way to the new ground.
    std::int64_t stored_ = 0;  ///< Samples that differ between the two sizes.
};

}  // namespace

Status move_ground(const GroundMove& move, std::span<const Area> sculpted, Draft& draft,
                   const Progress& progress) {
    if (move.kept) return Keeper{move, draft}.run(progress);
    for (std::size_t i = 0; i < sculpted.size(); ++i) {
        ESKER_TRY(report(progress, static_cast<double>(i) / static_cast<double>(sculpted.size())));
        const Result<Plane> fresh = heights_from(*draft.world().generator, sculpted[i]);
        ESKER_TRY(fresh);
        Plane heights = fresh->cropped(sculpted[i]);
        ESKER_TRY(add_sculpting(move, heights));
        ESKER_TRY(draft.store_heights(heights, *fresh));
    }
    return {};
}

}  // namespace esker
