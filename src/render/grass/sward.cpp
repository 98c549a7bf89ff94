#include "render/grass/sward.hpp"

#include <algorithm>
#include <cmath>

#include "render/materials/name_words.hpp"

namespace esker::render {
namespace {

constexpr double triangle_budget = 560'000;
constexpr double most_block_pieces = 16'384;

constexpr SwardStyle sward_styles[] = {
    {"grass", PieceForm::blade, 44, 0.04F, 0.8F, 0.62F, 0.07F, 0.02F, 0.5F},
    {"tuft tussock straw hay drygrass dry_grass", PieceForm::blade, 120, 0.028F, 0.26F, 1.25F, 0.5F, 0.08F,
     0},
    {"reed cattail bulrush sedge", PieceForm::blade, 22, 0.016F, 0.22F, 0.28F, 0.15F, 0.16F, 0},
    {"flower blossom bloom daisy daisies poppy poppies", PieceForm::flower, 7, 0.2F, 1.1F, 0.25F, 0, 0, 0},
    {"pebble stone rock gravel scree rubble cobble", PieceForm::stone, 5, 1, 4, 0, 0, 0, 0},
};

/// Rows of `columns` vertices, and then one at the tip.
void add_cone(PieceShape& shape, int columns, int rows) {
    const auto add = [&](int a, int b, int c) {
        for (const int corner : {a, b, c}) shape.indices.push_back(shape.vertices + corner);
    };
    for (int row = 0; row < rows; ++row) {
        for (int at = row * columns; at < (row + 1) * columns - 1; ++at) {
            if (row == rows - 1) {
                add(at, at + 1, rows * columns);
            } else {
                add(at, at + 1, at + columns);
                add(at + 1, at + columns + 1, at + columns);
            }
        }
    }
    shape.vertices += rows * columns + 1;
}

/// On level ground that is covered fully, a ring at a time.
double triangles_in_view(const Sward& sward) {
    constexpr double view_angle = 1.6;
    constexpr double rounding = 1.25;  // Blocks share a draw with others that need more pieces.
    const std::size_t near = piece_shape(sward.style->form, true).indices.size() / 3;
    const std::size_t far = piece_shape(sward.style->form, false).indices.size() / 3;
    double triangles = 0;
    for (int ring = 0; ring * sward.block_size < sward.reach; ++ring) {
        const double distance = std::max(ring - 0.1, 0.0) * sward.block_size;
        triangles += (view_angle * (ring + 0.5) + 1.5) * sward.pieces_at(distance) *
                     static_cast<double>(distance < sward.near_reach() ? near : far);
    }
    return triangles * rounding;
}

Sward plan_sward(const DetailKind& kind, const SwardLimits& limits) {
    Sward sward{&sward_style(kind.name), kind.height};
    const double reach = std::min(kind.distance, limits.most_reach);
    sward.reach = std::min(kind.distance * limits.distance_scale, limits.most_reach);
    sward.blocks = static_cast<int>(std::clamp(limits.chunk_size / std::max(4.0, reach / 40), 1.0, 1e6));
    sward.block_size = limits.chunk_size / sward.blocks;
    // Whatever the scale, a frame looks at a bounded number of blocks.
    sward.reach = kind.density > 0 && kind.height > 0 ? std::min(sward.reach, 64 * sward.block_size) : 0;

    const double plants =
        std::min(kind.density / 100 * sward.block_size * sward.block_size, most_block_pieces);
    sward.plants = std::max(static_cast<int>(std::ceil(plants)), 1);
    sward.plant_share = plants / sward.plants;
    sward.pieces = std::min(sward.plants * sward.style->pieces, static_cast<int>(most_block_pieces));
    // Pieces that are left grow wider, so none is much under a pixel wide.
    const double one_pixel = sward.style->width * kind.height * std::max(limits.focal_pixels, 400.0);
    const double pixels = sward.style->form == PieceForm::blade ? 0.8 : 3;
    sward.full_reach = std::clamp(one_pixel / pixels, 2.0, std::max(sward.reach / 2, 2.0));
    return sward;
}

}  // namespace

const SwardStyle& sward_style(std::string_view name) {
    const SwardStyle* found = find_by_words(sward_styles, name);
    return found != nullptr ? *found : sward_styles[0];
}

PieceShape piece_shape(PieceForm form, bool near) {
    PieceShape shape;
    if (form == PieceForm::blade) add_cone(shape, 2, near ? 3 : 1);
    if (form == PieceForm::stone) add_cone(shape, 7, 3);
    if (form == PieceForm::flower) {
        add_cone(shape, 2, 2);
        add_cone(shape, 7, 1);
    }
    return shape;
}

int Sward::pieces_at(double distance) const {
    if (distance >= reach) return 0;
    const double ratio = full_reach / std::max(distance, full_reach);
    return static_cast<int>(std::ceil(pieces * ratio * ratio));
}

std::vector<Sward> plan_swards(std::span<const DetailKind> kinds, const SwardLimits& limits) {
    std::vector<Sward> swards;
    for (const DetailKind& kind : kinds) swards.push_back(plan_sward(kind, limits));
    for (int round = 0; round < 40; ++round) {
        double triangles = 0;
        for (const Sward& sward : swards) triangles += triangles_in_view(sward);
        if (triangles <= triangle_budget) break;
        for (Sward& sward : swards) {
            // The blocks around the eye are drawn whole, however near the thinning starts.
            if (sward.full_reach > sward.block_size)
                sward.full_reach *= 0.93;
            else
                sward.pieces -= sward.pieces / 8;
        }
    }
    return swards;
}

}  // namespace esker::render
