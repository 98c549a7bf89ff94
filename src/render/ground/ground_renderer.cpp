#include "render/ground/ground_renderer.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <tuple>

#include "base/errors.hpp"
#include "mesh/triangles.hpp"
#include "render/ground/layer_uniforms.hpp"
#include "render/ground/plinth.hpp"

namespace esker::render {
namespace {

constexpr double relief_pixels = 7;     // The length of a relief triangle's side on the screen,
constexpr double finest_relief = 0.05;  // and its least length in metres.
constexpr int most_relief_detail = 5;
/// Mesa's software renderer loses what a tessellated draw makes beyond this many vertices.
constexpr int most_software_vertices = 65535;

Range distances_to(const Box& box, const Pass& pass) {
    const glm::vec3 low = pass.from_eye(box.low);
    const glm::vec3 high = pass.from_eye(box.high);
    return {glm::length(glm::clamp(glm::vec3{0}, low, high)), glm::length(glm::max(-low, high))};
}

/// The sample of level 0 that the GPU counts cells from. Whole numbers give neighbours the same edges.
glm::dvec2 base_sample(const Pass& pass, const WorldInfo& info) {
    return glm::floor(glm::dvec2{pass.eye.x, pass.eye.z} / info.spacing);
}

}  // namespace

Status GroundRenderer::prepare(const Pass& camera, std::span<const View> views, double forest_from) {
    forest_from_ = forest_from;
    meshes_.clear();
    slots_.clear();
    for (int slot = 0; slot < static_cast<int>(banks_->tiles().size()); ++slot) {
        if (!banks_->tiles()[slot].shown) continue;
        meshes_.push_back(banks_->tiles()[slot].mesh);
        slots_.push_back(slot);
    }
    const auto visible = culler_.cull(views, meshes_);
    ESKER_TRY(visible);
    seen_ = visible->meshes;
    for (std::size_t i = 0; i < meshes_.size(); ++i) {
        if ((seen_[i] & 1) != 0) ESKER_TRY(banks_->mark(slots_[i], camera.settings.view));
    }
    bind_layer_uniforms(layer_buffer_, banks_->info().layers, textures_, camera);
    return {};
}

Status GroundRenderer::draw(const Pass& pass) {
    glBindVertexArray(vertex_array_.name());
    // The relief only rises, and so lies over the tiles and needs no seam with them.
    if (!pass.shadow() && pass.settings.relief > 0 && pass.settings.view == DebugView::none) {
        const bool tessellated = pass.settings.tessellation && features_.tessellation;
        list_relief(pass, tessellated);
        ESKER_TRY(draw_pieces(pass, tessellated ? Form::tessellated_relief : Form::grid_relief));
    }
    const std::uint64_t budget = pass.settings.terrain_triangles / (pass.shadow() ? 3 : 1);
    for (double leeway = 1; list_tiles(pass, leeway) > budget && leeway < 4;) leeway *= 1.3;
    if (!pass.shadow()) pass.stats.tiles = static_cast<int>(pieces_.size());
    return draw_pieces(pass, Form::tile);
}

GroundRenderer::Instance GroundRenderer::instance_of(int slot, const Pass& pass) const {
    const Mesh& mesh = *banks_->tiles()[slot].mesh;
    const double stride = std::ldexp(1.0, mesh.tile.level);
    const glm::dvec2 corner =
        glm::dvec2{mesh.tile.x, mesh.tile.z} * (stride * (mesh.side - 1)) - base_sample(pass, banks_->info());
    return {{corner, stride, slot % banks_->tiles_per_bank()}, {pass.streamer.morph(mesh), 1, 0, 0}, {}};
}

std::uint64_t GroundRenderer::list_tiles(const Pass& pass, double leeway) {
    pieces_.clear();
    std::uint64_t triangles = 0;
    for (std::size_t i = 0; i < meshes_.size(); ++i) {
        if ((seen_[i] >> (pass.cascade + 1) & 1) == 0 && !sees_plinth(pass, banks_->info(), *meshes_[i]))
            continue;
        const GroundTile& tile = banks_->tiles()[slots_[i]];
        const Range distance = distances_to(tile.mesh->bounds, pass);
        const auto tolerance = [&](double metres) {
            const double seen = leeway * pass.settings.pixel_error * metres / pass.focal_pixels;
            if (!pass.shadow()) return seen;
            // Errors are a tile's worst, and far above its usual. Ground beyond the map's own only casts
            // shadows, whose edges the sun's half degree blurs.
            const double beyond = metres - pass.texel * pass.settings.shadow_size;
            return std::max({seen, 2 * leeway * pass.texel, beyond / 100});
        };
        int thinning = 0;
        while (thinning + 1 < thinnings && (tile.mesh->tile.level > 0 || pass.shadow()) &&
               tile.errors[thinning + 1] <= tolerance(distance.low))
            ++thinning;

        Instance instance = instance_of(slots_[i], pass);
        instance.look.y = static_cast<float>(1 << thinning);
        instance.look.z = static_cast<float>(edges_to_stretch(banks_->info(), *tile.mesh, meshes_));
        // Thinning may raise this edge and lower the neighbour's, each by the tolerance there.
        const auto slack = static_cast<float>(2 * tolerance(distance.high) + tile.mesh->spacing / 8);
        for (int edge = 0; edge < 4; ++edge) instance.skirts[edge] = tile.mesh->skirts[edge] + slack;
        pieces_.push_back(
            {slots_[i] / banks_->tiles_per_bank(), thinning, tile.has_holes, distance.low, instance});
        const std::uint64_t cells = (tile.mesh->side - 1) >> thinning;
        triangles += 2 * cells * (cells + 4);
    }
    return triangles;
}

double GroundRenderer::relief_radius() const {
    return std::min(14.0, 24 * banks_->info().spacing);
}

void GroundRenderer::list_relief(const Pass& pass, bool tessellated) {
    pieces_.clear();
    const double radius = relief_radius();
    for (std::size_t i = 0; i < meshes_.size(); ++i) {
        const Mesh& mesh = *meshes_[i];
        if (mesh.tile.level > 0 || (seen_[i] & 1) == 0 || distances_to(mesh.bounds, pass).low > radius)
            continue;
        const int cells = mesh.side - 1;
        const auto cell_at = [&](double metres) {
            return static_cast<int>(std::clamp(metres / mesh.spacing, 0.0, cells - 1.0));
        };
        const glm::vec3 eye = -pass.from_eye(mesh.origin);
        Instance instance = instance_of(slots_[i], pass);
        for (int z = cell_at(eye.z - radius); z <= cell_at(eye.z + radius); ++z) {
            for (int x = cell_at(eye.x - radius); x <= cell_at(eye.x + radius); ++x) {
                if (!mesh.holes.empty() && mesh.holes[z * cells + x] != 0) continue;
                const CompactSample* at = &mesh.samples[z * mesh.side + x];
                const auto [low, high] =
                    std::minmax({at[0].height, at[1].height, at[mesh.side].height, at[mesh.side + 1].height});
                const double slack = pass.settings.relief + instance.look.x * mesh.error;
                const Position corner{mesh.origin.x + x * mesh.spacing, low - slack,
                                      mesh.origin.z + z * mesh.spacing};
                const Box box{corner, {corner.x + mesh.spacing, high + slack, corner.z + mesh.spacing}};
                const double distance = distances_to(box, pass).low;
                if (distance > radius || !pass.view.sees(box)) continue;
                const double side =
                    std::max(finest_relief, (distance + 1) * relief_pixels / pass.focal_pixels);
                const int detail = static_cast<int>(std::lround(std::log2(mesh.spacing / side)));
                if (detail < 1) continue;
                instance.skirts = {x, z, 1 << std::min(detail, most_relief_detail), 0};
                // One tessellated draw takes any mix of details, but software needs to know how much it
                // makes.
                const bool mixed = tessellated && !features_.software;
                pieces_.push_back({slots_[i] / banks_->tiles_per_bank(),
                                   mixed ? 0 : std::min(detail, most_relief_detail), false, distance,
                                   instance});
            }
        }
    }
}

Status GroundRenderer::draw_pieces(const Pass& pass, Form form) {
    const auto key = [](const Piece& piece) { return std::tuple{piece.holes, piece.bank, piece.detail}; };
    std::sort(pieces_.begin(), pieces_.end(), [&](const Piece& a, const Piece& b) {
        return std::pair{key(a), a.distance} < std::pair{key(b), b.distance};
    });
    instances_.clear();
    for (const Piece& piece : pieces_) instances_.push_back(piece.instance);
    glBindBuffer(GL_ARRAY_BUFFER, instance_buffer_.name());
    glBufferData(GL_ARRAY_BUFFER, std::span{instances_}.size_bytes(), instances_.data(), GL_STREAM_DRAW);

    const gl::Program* program = nullptr;
    for (std::size_t first = 0, end = 0; first < pieces_.size(); first = end) {
        const Piece& piece = pieces_[first];
        std::size_t most = pieces_.size();
        if (form == Form::tessellated_relief && features_.software)
            most = most_software_vertices / (4 * (2 + (1 << piece.detail)) * (2 + (1 << piece.detail)));
        while (end < pieces_.size() && end - first < most && key(pieces_[end]) == key(piece)) ++end;
        if (first == 0 || piece.holes != pieces_[first - 1].holes) {
            const auto used = use_program(pass, form, piece.holes);
            ESKER_TRY(used);
            program = *used;
        }
        const TileBanks::Bank& bank = banks_->bank_of(piece.bank * banks_->tiles_per_bank());
        program->bind("heights", 0, bank.heights, GL_TEXTURE_2D_ARRAY);
        program->bind("paint", 1, bank.paint, GL_TEXTURE_2D_ARRAY);
        draw_run(pass, form, first, end);
    }
    return {};
}

void GroundRenderer::draw_run(const Pass& pass, Form form, std::size_t first, std::size_t end) {
    for (GLuint attribute = 0; attribute < 3; ++attribute) {
        glEnableVertexAttribArray(attribute);
        glVertexAttribDivisor(attribute, 1);
        glVertexAttribPointer(attribute, 4, GL_FLOAT, GL_FALSE, sizeof(Instance),
                              gl::offset(first * sizeof(Instance) + attribute * sizeof(glm::vec4)));
    }
    const auto count = static_cast<GLsizei>(end - first);
    std::uint64_t triangles = 0;
    if (form == Form::tessellated_relief) {
#ifndef __EMSCRIPTEN__
        glPatchParameteri(GL_PATCH_VERTICES, 1);
        glDrawArraysInstanced(GL_PATCHES, 0, 1, count);
#endif
        for (std::size_t i = first; i < end; ++i)
            triangles += static_cast<std::uint64_t>(2 * instances_[i].skirts.z * instances_[i].skirts.z);
    } else {
        const int detail = pieces_[first].detail;
        const Grid& shape =
            form == Form::tile ? grid(banks_->info().chunk_cells >> detail, true) : grid(1 << detail, false);
        glDrawElementsInstanced(GL_TRIANGLES, shape.count, GL_UNSIGNED_INT, nullptr, count);
        triangles = static_cast<std::uint64_t>(shape.count / 3) * count;
    }
    pass.count_draw(triangles);
    if (!pass.shadow()) pass.stats.terrain_triangles += triangles;
}

const GroundRenderer::Grid& GroundRenderer::grid(int cells, bool skirts) {
    Grid& found = grids_[{cells, skirts}];
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, found.indices.name());
    if (found.count == 0) {
        const std::vector<std::uint32_t> indices = triangles_of(cells + 1, {}, skirts);
        glBufferData(GL_ELEMENT_ARRAY_BUFFER, std::span{indices}.size_bytes(), indices.data(),
                     GL_STATIC_DRAW);
        found.count = static_cast<int>(indices.size());
    }
    return found;
}

Result<const gl::Program*> GroundRenderer::use_program(const Pass& pass, Form form, bool holes) {
    const WorldInfo& info = banks_->info();
    const auto flag = [](bool set, const char* name) { return set ? concat("#define ", name, "\n") : ""; };
    const std::string defines = concat(
        "#define LAYERS ", info.layers.size(), "\n", flag(pass.shadow(), "SHADOW"), flag(holes, "HOLES"),
        flag(form != Form::tile, "RELIEF"), flag(form == Form::tessellated_relief, "TESSELLATED"),
        flag(!pass.shadow() && pass.settings.view != DebugView::none, "DEBUG_VIEW"),
        flag(textures_.metallic() != nullptr, "METAL"));
    gl::Program& program = programs_[defines];
    if (!program) {
        auto made = gl::Program::create("ground.glsl", defines, form == Form::tessellated_relief);
        ESKER_TRY(made);
        program = std::move(*made);
    }
    program.use();
    const glm::dvec2 base = base_sample(pass, info);
    const glm::dvec2 eye = glm::dvec2{pass.eye.x, pass.eye.z} - base * info.spacing;
    program.set("lattice", glm::vec4{eye, info.spacing, info.chunk_cells});
    glm::dvec4 bounds{-1e30, -1e30, 1e30, 1e30};
    if (const auto& area = info.bounds) {
        bounds = glm::dvec4{area->x, area->z, area->end_x() - 1, area->end_z() - 1} - glm::dvec4{base, base};
    }
    program.set("bounds", glm::vec4{bounds});
    program.set("reaches", glm::vec4{plinth_foot(info), relief_radius(), forest_from_, 0});
    if (pass.shadow()) return &program;
    program.set("view", static_cast<int>(pass.settings.view));
    program.bind("albedo_height", 2, textures_.albedo_height(), GL_TEXTURE_2D_ARRAY);
    program.bind("normal_finish", 3, textures_.normal_finish(), GL_TEXTURE_2D_ARRAY);
    if (textures_.metallic()) program.bind("metallic", 4, *textures_.metallic(), GL_TEXTURE_2D_ARRAY);
    return &program;
}

}  // namespace esker::render
