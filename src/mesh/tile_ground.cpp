#include "mesh/tile_ground.hpp"

#include "base/errors.hpp"
#include "base/maths.hpp"
#include "world/edits/overlay.hpp"

namespace esker {

std::size_t landmark_count(const WorldInfo& info) {
    const auto is_landmark = [](const ScatterRule& rule) { return rule.landmark; };
    return static_cast<std::size_t>(std::count_if(info.scatter.begin(), info.scatter.end(), is_landmark));
}

bool fits(const TileGround& ground, const TileSource& source, const WorldInfo& info) {
    const std::size_t cells = source.cells;
    const std::size_t count = (cells + 1) * (cells + 1);
    return ground.heights.size() == count && ground.normals.size() == (source.normals ? count : 0) &&
           ground.weights.size() == count * info.layers.size() &&
           ground.cover.size() == (source.cover ? count * landmark_count(info) : 0) &&
           (ground.holes.empty() || ground.holes.size() == cells * cells) &&
           ground.parent.size() == (source.coarse_parent ? (cells / 2 + 1) * (cells / 2 + 1) : 0) &&
           ground.rims.size() == (source.level == 0 ? 4 * ((cells << source.tile.level) + 1) : 0);
}

bool is_edited(const World::State& world, const TileSource& source) {
    const Snapshot snapshot = world.journal->snapshot();
    const int level = source.tile.level;
    const std::int64_t step = std::int64_t{1} << (level - source.level);
    const Area own = source.vertices();
    const Area read{own.x * step, own.z * step, own.columns * step, own.rows * step};
    return is_edited(snapshot, source.level, grown(read, edit_reach(world.info) + 1)) ||
           (source.coarse_parent && is_edited(snapshot, level + 1, coarser_around(own, 1)));
}

TileReader::TileReader(const World::State& world, const TileSource& source, int piece_side)
    : world_(world),
      source_(source),
      snapshot_(world.journal->snapshot()),
      reader_(world, {.level = source.level, .normals = source.normals, .weights = true}, snapshot_),
      step_(std::int64_t{1} << greater(source.tile.level - source.level, 0)) {
    const Area vertices = source.vertices();
    const auto count = static_cast<std::size_t>(vertices.count());
    ground_.heights.resize(count);
    ground_.normals.resize(source.normals ? count : 0);
    ground_.weights.resize(count * world.info.layers.size());
    const std::size_t cover_planes = source.cover ? landmark_count(world.info) : 0;
    ground_.cover.resize(count * cover_planes);
    const bool whole = source.window.empty();
    ground_.holes.resize(whole ? static_cast<std::size_t>(source.cells) * source.cells : 0);
    if (source.level == 0 && whole)
        ground_.rims.resize(static_cast<std::size_t>(4 * (source.cells * step_ + 1)));
    if (source.coarse_parent)
        parent_ = PatchReader{world, {.level = source.tile.level + 1}, snapshot_}.blank(
            coarser_around(vertices, 1));
    if (source.level > source.tile.level) {
        coarser_ = reader_.blank(coarser_around(vertices, source.level - source.tile.level));
        coarser_cover_.resize(coarser_.heights.size() * cover_planes);
        pieces_ = {coarser_.area};
        return;
    }
    // The last row and column of vertices start no cells, so they join the pieces before them.
    const std::int64_t side = greater<std::int64_t>(piece_side / step_, 1);
    pieces_ = split({vertices.x, vertices.z, vertices.columns - 1, vertices.rows - 1}, side, side);
    for (Area& piece : pieces_) {
        piece.columns += piece.end_x() + 1 == vertices.end_x() ? 1 : 0;
        piece.rows += piece.end_z() + 1 == vertices.end_z() ? 1 : 0;
    }
}

Planner::Visit TileReader::visit(std::size_t index) {
    if (index == pieces_.size())
        return PatchReader{world_, {.level = parent_.level}, snapshot_}.visit(parent_);
    const auto cover_planes = static_cast<int>(ground_.cover.size() / ground_.heights.size());
    const int planting_planes =
        Plot::working_planes + static_cast<int>(world_.info.layers.size()) + cover_planes;
    const int working_planes = greater(reader_.working_planes(), cover_planes > 0 ? planting_planes : 0);
    if (source_.level > source_.tile.level) {
        const auto fill = [this](const Area& block, const Tiles& tiles) -> Status {
            ESKER_TRY(reader_.fill(coarser_, block, tiles));
            return plant(coarser_, block, 1, tiles, coarser_.area, coarser_cover_);
        };
        return {coarser_.area, [this](const Area& part, Needs& all) { reader_.needs(part, all); }, fill,
                working_planes};
    }
    const int patch_planes = 5 + static_cast<int>(world_.info.layers.size()) / 4;
    return {pieces_[index], [this](const Area& part, Needs& all) { reader_.needs(samples_of(part), all); },
            [this](const Area& block, const Tiles& tiles) { return pick(block, tiles); },
            working_planes + patch_planes};
}

Area TileReader::samples_of(const Area& vertices) const {
    const Area reach =
        overlap({vertices.x, vertices.z, vertices.columns + 1, vertices.rows + 1}, source_.vertices());
    return {reach.x * step_, reach.z * step_, (reach.columns - 1) * step_ + 1, (reach.rows - 1) * step_ + 1};
}

Status TileReader::pick(const Area& vertices, const Tiles& tiles) {
    Patch patch = reader_.blank(samples_of(vertices));
    ESKER_TRY(reader_.fill(patch, patch.area, tiles));
    const Area all = source_.vertices();
    const auto copy = [&](const auto* from, auto* to) {
        for (std::int64_t z = vertices.z; z < vertices.end_z(); ++z) {
            const auto* in = from + patch.index(vertices.x * step_, z * step_);
            auto* out = to + (z - all.z) * all.columns + (vertices.x - all.x);
            for (std::int64_t i = 0, step = step_, end = vertices.columns; i < end; ++i)
                out[i] = in[i * step];
        }
    };
    copy(patch.heights.data(), ground_.heights.data());
    if (source_.normals) copy(patch.normals.data(), ground_.normals.data());
    for (std::size_t layer = 0; layer < world_.info.layers.size(); ++layer)
        copy(&patch.weights[layer * patch.heights.size()], &ground_.weights[layer * ground_.heights.size()]);
    if (!patch.voids.empty() && !ground_.holes.empty()) pick_holes(vertices, patch);
    if (!ground_.rims.empty()) pick_rims(vertices, patch);
    return plant(patch, vertices, step_, tiles, all, ground_.cover);
}

Status TileReader::plant(const Patch& patch, const Area& vertices, std::int64_t step, const Tiles& tiles,
                         const Area& all, std::span<std::uint8_t> cover) const {
    if (cover.empty()) return {};
    const Generator& generator = *world_.generator;
    const Lattice lattice{vertices, patch.spacing * static_cast<double>(step)};
    const Area samples = Ground::support(lattice, patch.spacing);
    const Result<Overlay> edits = Overlay::load(world_, snapshot_, patch.level, samples);
    ESKER_TRY(edits);
    Planes planes = tiles.read_all(generator.heights.stage, patch.level, grown(samples, 1));
    const Plane dug = edits->amend_heights(planes[heights_plane]);
    Ground ground{{patch.level, lattice, tiles, generator.simd}, planes, patch.spacing};
    if (dug) ground.dug = &dug;

    const auto each_vertex = [&](const auto& visit) {
        for (std::int64_t z = vertices.z; z < vertices.end_z(); ++z) {
            for (std::int64_t x = vertices.x; x < vertices.end_x(); ++x)
                visit(x, z, patch.index(x * step, z * step));
        }
    };
    Planes weights;
    for (std::size_t first = 0; first < patch.weights.size(); first += patch.heights.size()) {
        Plane& layer = weights.emplace_back(vertices);
        each_vertex([&](std::int64_t x, std::int64_t z, std::size_t i) {
            *layer.at(x, z) = patch.weights[first + i];
        });
    }
    const Result<Planes> chances = generator.scatter.landmark_chances(ground, weights);
    ESKER_TRY(chances);
    std::uint8_t* out = cover.data();
    for (const Plane& rule : *chances) {
        each_vertex([&](std::int64_t x, std::int64_t z, std::size_t i) {
            const bool hole = !patch.voids.empty() && patch.voids[i] != 0;
            out[(z - all.z) * all.columns + (x - all.x)] =
                static_cast<std::uint8_t>(hole ? 0 : rounded(255 * saturated(*rule.at(x, z))));
        });
        out += all.count();
    }
    return {};
}

void TileReader::pick_holes(const Area& vertices, const Patch& patch) {
    const Area all = source_.vertices();
    const Area cells = overlap(vertices, {all.x, all.z, source_.cells, source_.cells});
    for (std::int64_t z = cells.z; z < cells.end_z(); ++z) {
        for (std::int64_t x = cells.x; x < cells.end_x(); ++x) {
            std::uint8_t hole = 0;
            for (std::int64_t row = 0; row <= step_; ++row) {
                const std::uint8_t* voids = &patch.voids[patch.index(x * step_, z * step_ + row)];
                for (std::int64_t i = 0; i <= step_; ++i) hole |= voids[i];
            }
            ground_.holes[static_cast<std::size_t>((z - all.z) * source_.cells + (x - all.x))] = hole;
        }
    }
}

void TileReader::pick_rims(const Area& vertices, const Patch& patch) {
    const Area all = samples_of(source_.vertices());
    // Without the last row and column of the patch, which belong to the next block.
    const Area own{patch.area.x, patch.area.z, vertices.columns * step_, vertices.rows * step_};
    const Area rims[] = {{all.x, all.z, 1, all.rows},
                         {all.end_x() - 1, all.z, 1, all.rows},
                         {all.x, all.z, all.columns, 1},
                         {all.x, all.end_z() - 1, all.columns, 1}};
    float* out = ground_.rims.data();
    for (const Area& rim : rims) {
        const Area part = overlap(rim, own);
        for (std::int64_t z = part.z; z < part.end_z(); ++z) {
            for (std::int64_t x = part.x; x < part.end_x(); ++x)
                out[(x - rim.x) + (z - rim.z)] = patch.heights[patch.index(x, z)];
        }
        out += all.rows;
    }
}

void TileReader::interpolate() {
    const Area all = source_.vertices();
    const int levels = source_.level - source_.tile.level;
    const double scale = 1 / level_spacing(1, levels);
    // The world's edge is cut at the tile's own level, since the coarser one would lose too much of it.
    const auto within_bounds = [&](int level, const Area& area) {
        return world_.info.bounds ? coarser_within(*world_.info.bounds, level) : area;
    };
    const Area inside = within_bounds(source_.tile.level, all);
    const Area coarse_inside = within_bounds(source_.level, coarser_.area);
    std::size_t out = 0;
    for (std::int64_t z = all.z; z < all.end_z(); ++z) {
        const CellPosition row = locate(static_cast<double>(z) * scale);
        for (std::int64_t x = all.x; x < all.end_x(); ++x, ++out) {
            const CellPosition column = locate(static_cast<double>(x) * scale);
            const auto between = [&](auto value) {
                const auto along = [&](std::int64_t line) {
                    return mixed(value(coarser_.index(column.cell, line)),
                                 value(coarser_.index(column.ceiling(), line)), column.fraction);
                };
                return mixed(along(row.cell), along(row.ceiling()), row.fraction);
            };
            ground_.heights[out] = between([&](std::size_t i) { return coarser_.heights[i]; });
            const std::int64_t near_x = column.cell + rounded(column.fraction);
            const std::int64_t near_z = row.cell + rounded(row.fraction);
            const std::size_t nearest = coarser_.index(near_x, near_z);
            if (source_.normals) {
                const float up = between([&](std::size_t i) { return coarser_.normals[i].y; });
                ground_.normals[out] =
                    normal_from(-between([&](std::size_t i) { return coarser_.normals[i].x; }) / up,
                                -between([&](std::size_t i) { return coarser_.normals[i].z; }) / up);
            }
            for (std::size_t layer = 0; layer < world_.info.layers.size(); ++layer) {
                ground_.weights[layer * ground_.heights.size() + out] =
                    coarser_.weights[layer * coarser_.heights.size() + nearest];
            }
            for (std::size_t rule = 0; rule * ground_.heights.size() < ground_.cover.size(); ++rule) {
                const std::uint8_t* plane = &coarser_cover_[rule * coarser_.heights.size()];
                ground_.cover[rule * ground_.heights.size() + out] = static_cast<std::uint8_t>(
                    rounded(between([&](std::size_t i) { return static_cast<float>(plane[i]); })));
            }
            if (x + 1 == all.end_x() || z + 1 == all.end_z()) continue;
            const bool hole = !coarser_.voids.empty() && coarser_.voids[nearest] != 0 &&
                              coarse_inside.contains(near_x, near_z);
            ground_.holes[static_cast<std::size_t>((z - all.z) * source_.cells + (x - all.x))] =
                hole || !inside.contains(x, z) || !inside.contains(x + 1, z + 1) ? 1 : 0;
        }
    }
}

TileGround TileReader::finish() {
    if (source_.level > source_.tile.level) interpolate();
    // The pages have just been read, so this fails only if they were evicted and their store has failed
    // since.
    const Area read = source_.level > source_.tile.level ? coarser_.area : samples_of(source_.vertices());
    if (const Result<Overlay> edits = Overlay::load(world_, snapshot_, source_.level, read))
        ground_.painted = edits->painted_layers();
    ground_.parent = std::move(parent_.heights);
    if (std::find(ground_.holes.begin(), ground_.holes.end(), 1) == ground_.holes.end())
        ground_.holes.clear();
    return std::move(ground_);
}

Result<TileGround> read_tile(const World::State& world, const TileSource& source) {
    constexpr int whole = 1 << 20;
    TileReader reader{world, source, whole};
    for (std::size_t i = 0; i < reader.visit_count(); ++i)
        ESKER_TRY(world.generator->planner.visit(reader.visit(i)));
    return reader.finish();
}

Status check_tileable(const WorldInfo& info) {
    if (info.chunk_cells % (1 << most_decimated_levels) == 0 && info.chunk_cells <= most_tile_cells)
        return {};
    return bad_input(
        "meshes and colliders need a world.chunk_cells that is a multiple of 8 up to 1024, but it is ",
        info.chunk_cells);
}

}  // namespace esker
