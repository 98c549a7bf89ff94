// The streamed tiles on the GPU, in array textures so that many are drawn at once.
#pragma once

#include <vector>

#include "esker/render.hpp"
#include "render/gl/api.hpp"

namespace esker::render {

/// A tile is drawn with every 1st, 2nd, 4th or 8th vertex.
inline constexpr int thinnings = 4;

struct GroundTile {
    const Mesh* mesh = nullptr;
    bool shown = false;
    bool has_holes = false;                 ///< Within the world.
    std::array<float, thinnings> errors{};  ///< Metres by which each thinning moves the surface.
    DebugView marked_for = DebugView::none;
};

class TileBanks {
public:
    struct Bank {
        gl::Texture heights;  ///< A slice for each tile: the height and the morph of each vertex.
        /// `planes()` slices for each tile. First the normal, the hole and a debug view's value; then the
        /// forest's colour and cover; then the layers' weights, four at a time.
        gl::Texture paint;
    };

    explicit TileBanks(World world);

    Status take(const Change& change);
    /// Gives a tile the values that a view of flow or biomes shows. They are generated here and now.
    Status mark(int slot, DebugView view);

    const WorldInfo& info() const { return world_.info(); }
    /// By their slots.
    const std::vector<GroundTile>& tiles() const { return tiles_; }
    const Bank& bank_of(int slot) const { return banks_[slot / tiles_per_bank_]; }
    int tiles_per_bank() const { return tiles_per_bank_; }
    int planes() const { return planes_; }

private:
    void upload_heights(int slot);
    void upload_surface(int slot, std::span<const std::uint8_t> marks);
    void upload_forest(int slot);
    void upload_weights(int slot);
    void upload_plane(int slot, int plane);

    World world_;
    int side_;
    int planes_;
    int tiles_per_bank_;
    std::vector<GroundTile> tiles_;
    std::vector<Bank> banks_;
    std::vector<std::array<std::uint8_t, 4>> texels_;
    std::vector<std::array<float, 2>> heights_;
};

}  // namespace esker::render
