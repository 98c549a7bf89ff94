#include "render/ground/tile_bank.hpp"

#include <algorithm>
#include <cmath>
#include <glm/exponential.hpp>

#include "base/errors.hpp"
#include "render/pass.hpp"

namespace esker::render {
namespace {

constexpr int most_slices = 256;  // The least that OpenGL ES 3.0 allows in an array.

std::uint8_t byte_of(float share) {
    return static_cast<std::uint8_t>(std::lround(255 * std::min(share, 1.F)));
}

/// The farthest that any vertex lies from the triangles of every `step`th one, before or after the morph.
float thinning_error(std::span<const std::array<float, 2>> heights, int side, int step) {
    float error = 0;
    // The vertices between the next finer thinning's are covered by adding that one's error.
    for (int z = 0; z < side; z += step / 2) {
        for (int x = z % step == 0 ? step / 2 : 0; x < side; x += z % step == 0 ? step : step / 2) {
            const int reach = z % step * side + x % step;
            const auto& here = heights[z * side + x];
            const auto& before = heights[z * side + x - reach];
            const auto& after = heights[z * side + x + reach];
            const float sag = here[0] - (before[0] + after[0]) / 2;
            error = std::max({error, std::abs(sag), std::abs(sag + here[1] - (before[1] + after[1]) / 2)});
        }
    }
    return error;
}

bool has_holes_within(const Mesh& mesh, const std::optional<Area>& bounds) {
    const int cells = mesh.side - 1;
    const auto inside = [&](int x, int z) {
        const std::int64_t stride = std::int64_t{1} << mesh.tile.level;
        return !bounds ||
               bounds->contains((mesh.tile.x * cells + x) * stride, (mesh.tile.z * cells + z) * stride);
    };
    for (int cell = 0; cell < static_cast<int>(mesh.holes.size()); ++cell) {
        const int x = cell % cells;
        const int z = cell / cells;
        if (mesh.holes[cell] != 0 && inside(x, z) && inside(x + 1, z + 1)) return true;
    }
    return false;
}

}  // namespace

TileBanks::TileBanks(World world)
    : world_(std::move(world)),
      side_(world_.info().chunk_cells + 1),
      planes_(2 + (static_cast<int>(world_.info().layers.size()) + 3) / 4),
      tiles_per_bank_(std::clamp((1 << 20) / (side_ * side_), 1, most_slices / planes_)),
      texels_(static_cast<std::size_t>(side_) * side_),
      heights_(texels_.size()) {}

Status TileBanks::take(const Change& change) {
    if (change.slot >= static_cast<int>(tiles_.size())) tiles_.resize(change.slot + 1);
    GroundTile& tile = tiles_[change.slot];
    if (change.action == Change::drop) tile = {};
    if (change.action == Change::show || change.action == Change::hide)
        tile.shown = change.action == Change::show && tile.mesh != nullptr;
    if (change.action != Change::add && change.action != Change::replace) return {};

    const Mesh& mesh = *change.mesh;
    if (mesh.samples.size() != texels_.size() ||
        mesh.weights.size() != texels_.size() * world_.info().layers.size())
        return bad_input(
            "the renderer needs a streamer of its own world, with a profile from for_renderer()");
    while (static_cast<int>(banks_.size()) * tiles_per_bank_ <= change.slot) {
        banks_.push_back({gl::make_texture({GL_RG32F, side_, side_, tiles_per_bank_, false, GL_NEAREST}),
                          gl::make_texture({GL_RGBA8, side_, side_, tiles_per_bank_ * planes_})});
    }
    tile.mesh = &mesh;
    tile.has_holes = has_holes_within(mesh, world_.info().bounds);
    tile.marked_for = DebugView::none;
    upload_heights(change.slot);
    upload_surface(change.slot, {});
    upload_forest(change.slot);
    upload_weights(change.slot);
    return {};
}

Status TileBanks::mark(int slot, DebugView view) {
    GroundTile& tile = tiles_[slot];
    if (tile.marked_for == view || (view != DebugView::flow && view != DebugView::biomes)) return {};
    const TileIndex& index = tile.mesh->tile;
    const Area area{index.x * (side_ - 1), index.z * (side_ - 1), side_, side_};
    auto patch = world_.read(
        area,
        {.level = index.level, .erosion = view == DebugView::flow, .biomes = view == DebugView::biomes});
    ESKER_TRY(patch);
    std::vector<std::uint8_t> marks = std::move(patch->biomes);
    for (const float flow : patch->flow) marks.push_back(byte_of(flow));
    upload_surface(slot, marks);
    tile.marked_for = view;
    return {};
}

void TileBanks::upload_heights(int slot) {
    GroundTile& tile = tiles_[slot];
    for (std::size_t i = 0; i < heights_.size(); ++i) {
        const CompactSample& sample = tile.mesh->samples[i];
        heights_[i] = {sample.height, static_cast<float>(sample.morph) * tile.mesh->morph_scale};
    }
    for (int thinning = 1; thinning < thinnings; ++thinning)
        tile.errors[thinning] = tile.errors[thinning - 1] + thinning_error(heights_, side_, 1 << thinning);
    glBindTexture(GL_TEXTURE_2D_ARRAY, bank_of(slot).heights.name());
    glTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, 0, 0, slot % tiles_per_bank_, side_, side_, 1, GL_RG, GL_FLOAT,
                    heights_.data());
}

void TileBanks::upload_surface(int slot, std::span<const std::uint8_t> marks) {
    const GroundTile& tile = tiles_[slot];
    const int cells = side_ - 1;
    for (int z = 0, i = 0; z < side_; ++z) {
        for (int x = 0; x < side_; ++x, ++i) {
            const auto& normal = tile.mesh->samples[i].normal;
            const bool hole = tile.has_holes &&
                              tile.mesh->holes[std::min(z, cells - 1) * cells + std::min(x, cells - 1)] != 0;
            texels_[i] = {static_cast<std::uint8_t>(normal[0] + 128),
                          static_cast<std::uint8_t>(normal[1] + 128), byte_of(hole ? 1 : 0),
                          marks.empty() ? std::uint8_t{0} : marks[i]};
        }
    }
    upload_plane(slot, 0);
}

void TileBanks::upload_forest(int slot) {
    const Mesh& mesh = *tiles_[slot].mesh;
    std::vector<glm::vec3> colors;
    std::vector<float> crowns;  // The crowns' area over the ground's, for each step of a byte of cover.
    for (const ScatterRule& rule : world_.info().scatter) {
        if (!rule.landmark || mesh.cover.empty()) continue;
        colors.push_back(linear(rule.color));
        const double width = rule.size * (rule.scale.low + rule.scale.high) / 2;
        crowns.push_back(static_cast<float>(rule.density / 100 * 0.785 * width * width / 255));
    }
    for (std::size_t i = 0; i < texels_.size(); ++i) {
        glm::vec3 color{0};
        float area = 0;
        for (std::size_t rule = 0; rule < crowns.size(); ++rule) {
            const float share = crowns[rule] * static_cast<float>(mesh.cover[rule * texels_.size() + i]);
            color += colors[rule] * share;
            area += share;
        }
        texels_[i] = {};
        if (area == 0) continue;
        // The colour is weighted by the cover, so that bare neighbours do not darken it when it is filtered.
        const float cover = area / (1 + area);
        color = glm::sqrt(color / area) * cover;
        texels_[i] = {byte_of(color.r), byte_of(color.g), byte_of(color.b), byte_of(cover)};
    }
    upload_plane(slot, 1);
}

void TileBanks::upload_weights(int slot) {
    const std::vector<std::uint8_t>& weights = tiles_[slot].mesh->weights;
    const std::size_t count = texels_.size();
    for (int plane = 2; plane < planes_; ++plane) {
        for (std::size_t channel = 0; channel < 4; ++channel) {
            const std::size_t first = (4 * (plane - 2) + channel) * count;
            for (std::size_t i = 0; i < count; ++i)
                texels_[i][channel] = first < weights.size() ? weights[first + i] : 0;
        }
        upload_plane(slot, plane);
    }
}

void TileBanks::upload_plane(int slot, int plane) {
    glBindTexture(GL_TEXTURE_2D_ARRAY, bank_of(slot).paint.name());
    glTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, 0, 0, slot % tiles_per_bank_ * planes_ + plane, side_, side_, 1,
                    GL_RGBA, GL_UNSIGNED_BYTE, texels_.data());
}

}  // namespace esker::render
