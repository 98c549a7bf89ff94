// Draws the tiles of ground, and the relief of their textures near the camera.
#pragma once

#include <glm/vec4.hpp>
#include <map>

#include "render/gl/program.hpp"
#include "render/ground/tile_bank.hpp"
#include "render/materials/layer_textures.hpp"
#include "render/pass.hpp"

namespace esker::render {

class GroundRenderer {
public:
    explicit GroundRenderer(const LayerTextures& textures) : textures_(textures) {}

    /// Forgets all tiles.
    void set_world(const World& world) { banks_ = std::make_unique<TileBanks>(world); }
    Status take(const Change& change) { return banks_->take(change); }
    /// Once a frame. `forest_from` is the distance beyond which the ground's colour shows the forests.
    Status prepare(const Pass& camera, std::span<const View> views, double forest_from);
    /// The pass's view is the first of those prepared, or for a shadow map the one after that by its cascade.
    Status draw(const Pass& pass);

private:
    enum class Form { tile, grid_relief, tessellated_relief };

    /// The vertex stage's attributes, as tile.glsl describes them.
    struct Instance {
        glm::vec4 place;
        glm::vec4 look;
        glm::vec4 skirts;
    };
    /// Those with equal keys are drawn together.
    struct Piece {
        int bank = 0;
        int detail = 0;  ///< Of a tile, its thinning; of a relief cell, the log of its quads a side.
        bool holes = false;
        double distance = 0;
        Instance instance;
    };
    struct Grid {
        gl::Buffer indices;
        int count = 0;
    };

    Result<const gl::Program*> use_program(const Pass& pass, Form form, bool holes);
    Instance instance_of(int slot, const Pass& pass) const;
    /// `leeway` multiplies the error that thinning may make. Returns the count of triangles.
    std::uint64_t list_tiles(const Pass& pass, double leeway);
    void list_relief(const Pass& pass, bool tessellated);
    Status draw_pieces(const Pass& pass, Form form);
    void draw_run(const Pass& pass, Form form, std::size_t first, std::size_t end);
    const Grid& grid(int cells, bool skirts);
    double relief_radius() const;

    const LayerTextures& textures_;
    gl::Features features_ = gl::features();
    std::unique_ptr<TileBanks> banks_;
    Culler culler_;
    std::map<std::string, gl::Program> programs_;  ///< By their defines.
    std::map<std::pair<int, bool>, Grid> grids_;
    gl::VertexArray vertex_array_;
    gl::Buffer instance_buffer_;
    gl::Buffer layer_buffer_;

    // Of this frame.
    std::vector<const Mesh*> meshes_;
    std::vector<int> slots_;
    std::span<const std::uint32_t> seen_;
    std::vector<Piece> pieces_;
    std::vector<Instance> instances_;
    double forest_from_ = 0;
};

}  // namespace esker::render
