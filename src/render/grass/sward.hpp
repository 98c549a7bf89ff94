// How each kind of ground detail looks, and how many of its pieces are drawn at each distance. A piece is one
// blade, flower or stone; a plant is a few of them around one root.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "esker/object.hpp"

namespace esker::render {

enum class PieceForm { blade, flower, stone };

/// Lengths are shares of the kind's height.
struct SwardStyle {
    std::string_view words;  ///< That ask for it, with spaces between.
    PieceForm form;
    int pieces;      ///< In a plant.
    float width;     ///< Of a piece.
    float spread;    ///< How far a piece stands from its plant's middle.
    float lean;      ///< How far its tip hangs out.
    float dryness;   ///< The share of blades that are straw.
    float stalks;    ///< The share of blades that bear a head of seed.
    float blending;  ///< How much of the ground's colour it takes.
};

/// By a word in the kind's name. Any other name is grass.
const SwardStyle& sward_style(std::string_view name);

/// The triangles of one piece, over the vertices that grass.glsl numbers.
struct PieceShape {
    int vertices = 0;
    std::vector<std::uint32_t> indices;
};

PieceShape piece_shape(PieceForm form, bool near);

/// Chunks are cut into square blocks. A block's pieces have a fixed order, and those that come last are the
/// first to go with distance.
struct Sward {
    const SwardStyle* style = nullptr;
    double height = 0;
    double reach = 0;  ///< Metres from the eye at which nothing is left.
    int blocks = 1;    ///< Along a chunk.
    double block_size = 0;
    int plants = 0;          ///< In a block.
    double plant_share = 1;  ///< How many of those grow at full cover, as `plants` was rounded up.
    int pieces = 0;          ///< In a block.
    double full_reach = 0;   ///< Metres within which all are drawn. Beyond, they go by the inverse square.

    /// Where blades have straightened into single triangles.
    double near_reach() const { return 1.7 * full_reach; }
    int pieces_at(double distance) const;
};

struct SwardLimits {
    double chunk_size = 0;      ///< Metres.
    double distance_scale = 1;  ///< As `Profile::detail_scale`.
    double most_reach = 0;
    double focal_pixels = 0;
};

/// One for each kind. Together they keep a view of about 90 degrees within the budget of triangles.
std::vector<Sward> plan_swards(std::span<const DetailKind> kinds, const SwardLimits& limits);

}  // namespace esker::render
