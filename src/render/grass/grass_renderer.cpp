#include "render/grass/grass_renderer.hpp"

#include <algorithm>
#include <cmath>
#include <glm/vec4.hpp>
#include <map>

#include "base/errors.hpp"
#include "base/hash.hpp"
#include "render/gl/program.hpp"
#include "render/grass/ground_atlas.hpp"
#include "render/grass/sward.hpp"
#include "render/ordering.hpp"

namespace esker::render {
namespace grass_parts {

constexpr int most_grass_draws = 24;
constexpr int most_kind_draws = 12;
constexpr double most_grass_reach = 400;

using ChunkKey = std::pair<std::int64_t, std::int64_t>;

/// What the streamer shows. It owns the thing, and changes it only along with a `Change`.
template <class Thing>
struct Shown {
    const Thing* thing;
    std::uint64_t version;
};

template <class Thing>
void follow(std::map<ChunkKey, Shown<Thing>>& shown, const ChunkKey& key, const Thing* thing,
            Change::Action action, std::uint64_t version) {
    const auto found = shown.find(key);
    const bool is_shown = found != shown.end() && found->second.thing == thing;
    if (action == Change::show || (action == Change::replace && is_shown)) shown[key] = {thing, version};
    if ((action == Change::hide || action == Change::drop) && is_shown) shown.erase(found);
}

/// One instance. The first three members are the attributes of grass_root.glsl.
struct GrassBlock {
    glm::vec4 corner;
    glm::vec4 texel;
    float morph;
    float distance;  ///< Of its nearest point.
};

/// The heights in a square of a chunk, if anything grows there.
std::optional<Range> growing_heights(const Mesh& mesh, const Detail& detail, float morph, const Point& first,
                                     double cells) {
    const auto last = [&](double from) {
        return std::min(static_cast<int>(std::ceil(from + cells)), detail.side);
    };
    const int last_x = last(first.x);
    const int last_z = last(first.z);
    Range heights{HUGE_VAL, -HUGE_VAL};
    bool grows = false;
    for (int z = static_cast<int>(first.z); z <= last_z; ++z) {
        for (int x = static_cast<int>(first.x); x <= last_x; ++x) {
            const CompactSample& sample = mesh.samples[z * mesh.side + x];
            const double height = sample.height + morph * mesh.morph_scale * static_cast<float>(sample.morph);
            heights = {std::min(heights.low, height), std::max(heights.high, height)};
            grows = grows || (x < last_x && z < last_z && detail.cover[z * detail.side + x] > 0);
        }
    }
    return grows ? std::optional{heights} : std::nullopt;
}

double distance_to(const Box& box, const Position& eye) {
    return std::hypot(eye.x - std::clamp(eye.x, box.low.x, box.high.x),
                      eye.y - std::clamp(eye.y, box.low.y, box.high.y),
                      eye.z - std::clamp(eye.z, box.low.z, box.high.z));
}

/// The triangles of a block's pieces, in their order.
class PieceIndices {
public:
    /// To the bound vertex array. Returns the indices of one piece.
    int bind(PieceForm form, bool near, int pieces) {
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffer_.name());
        if (pieces > pieces_) {
            const PieceShape shape = piece_shape(form, near);
            std::vector<std::uint32_t> all;
            for (int piece = 0; piece < pieces; ++piece) {
                for (const std::uint32_t index : shape.indices) all.push_back(piece * shape.vertices + index);
            }
            glBufferData(GL_ELEMENT_ARRAY_BUFFER, std::ssize(all) * 4, all.data(), GL_STATIC_DRAW);
            pieces_ = pieces;
            each_ = static_cast<int>(shape.indices.size());
        }
        return each_;
    }

private:
    gl::Buffer buffer_;
    int pieces_ = 0;
    int each_ = 0;
};

struct FormDrawing {
    gl::Program surface;
    gl::Program shadow;  ///< Only stones cast one.
    PieceIndices near;
    PieceIndices far;
};

struct GrowingKind {
    std::map<ChunkKey, Shown<Detail>> chunks;
    GroundAtlas atlas;
    std::vector<GrassBlock> blocks;  ///< Of this pass, nearest first.
};

Status compile_form(PieceForm form, FormDrawing& drawing) {
    if (drawing.surface) return {};
    constexpr std::string_view files[] = {"grass.glsl", "grass_flower.glsl", "grass_stone.glsl"};
    const std::string_view file = files[static_cast<int>(form)];
    if (form == PieceForm::stone) {
        Result<gl::Program> shadow = gl::Program::create(file, "#define SHADOW");
        ESKER_TRY(shadow);
        drawing.shadow = std::move(*shadow);
    }
    Result<gl::Program> surface = gl::Program::create(file);
    ESKER_TRY(surface);
    drawing.surface = std::move(*surface);
    return {};
}

}  // namespace grass_parts

using namespace grass_parts;

struct GrassRenderer::State {
    WorldInfo info;
    int most_places = 2;  ///< Along an atlas.
    std::map<ChunkKey, Shown<Mesh>> meshes;
    std::vector<GrowingKind> kinds;
    std::uint64_t changes = 0;

    std::vector<Sward> swards;
    std::pair<double, double> planned_for;  ///< The detail scale and the focal length.

    std::map<PieceForm, FormDrawing> forms;
    gl::VertexArray vertex_array;
    gl::Buffer instances;

    double chunk_size() const { return info.chunk_cells * info.spacing; }

    void plan(const Pass& pass) {
        const std::pair wanted{pass.streamer.profile().detail_scale, pass.focal_pixels};
        if (!swards.empty() && wanted == planned_for) return;
        planned_for = wanted;
        const double most_reach = std::min(most_grass_reach, (most_places - 1) * chunk_size() / 2);
        swards = plan_swards(info.detail, {chunk_size(), wanted.first, most_reach, wanted.second});
    }

    void gather_chunk(const Pass& pass, int index, const Shown<Mesh>& shown_mesh,
                      const Shown<Detail>& shown) {
        const Mesh& mesh = *shown_mesh.thing;
        const Detail& detail = *shown.thing;
        if (detail.empty() || mesh.samples.empty() || mesh.side != detail.side + 1) return;
        const Sward& sward = swards[index];
        GrowingKind& kind = kinds[index];
        const double size = sward.block_size;
        const double cells = size / info.spacing;
        const double room = 2 * sward.height * std::max(1.0F, sward.style->spread);
        const float morph = pass.streamer.morph(mesh);
        const auto block_at = [&](double metres) {
            return static_cast<int>(std::clamp(metres / size, 0.0, sward.blocks - 1.0));
        };
        const Point eye{pass.eye.x - detail.origin.x, pass.eye.z - detail.origin.z};
        const std::uint64_t chunk_seed =
            mix_bits(mix_bits(mix_bits(index) + detail.chunk.x) + detail.chunk.z);
        for (int z = block_at(eye.z - sward.reach); z <= block_at(eye.z + sward.reach); ++z) {
            for (int x = block_at(eye.x - sward.reach); x <= block_at(eye.x + sward.reach); ++x) {
                const Position corner{detail.origin.x + x * size, 0, detail.origin.z + z * size};
                const auto box = [&](const Range& heights, double margin) {
                    return Box{{corner.x - margin, heights.low - margin, corner.z - margin},
                               {corner.x + size + margin, heights.high + margin, corner.z + size + margin}};
                };
                const Range all_heights{mesh.bounds.low.y, mesh.bounds.high.y};
                if (distance_to(box(all_heights, 0), pass.eye) >= sward.reach) continue;
                if (!pass.view.sees(box(all_heights, room))) continue;
                const auto heights = growing_heights(mesh, detail, morph, {x * cells, z * cells}, cells);
                if (!heights || !pass.view.sees(box(*heights, room))) continue;
                const double distance = distance_to(box(*heights, 0), pass.eye);
                if (distance >= sward.reach) continue;

                const glm::ivec2 texel =
                    kind.atlas.place(mesh, detail, std::max(shown_mesh.version, shown.version), info.layers);
                const glm::vec3 from_eye = pass.from_eye(corner);
                const std::uint64_t seed = mix_bits(chunk_seed + (std::uint64_t{1} << 32) * z + x) >> 40;
                kind.blocks.push_back({{from_eye.x, from_eye.z, x * cells, z * cells},
                                       {texel.x, texel.y, seed, 0},
                                       morph,
                                       static_cast<float>(distance)});
            }
        }
    }

    void gather(const Pass& pass, int index) {
        const Sward& sward = swards[index];
        GrowingKind& kind = kinds[index];
        kind.blocks.clear();
        if (kind.chunks.empty() || sward.reach <= 0) return;
        if (pass.shadow() && sward.style->form != PieceForm::stone) return;
        kind.atlas.reserve(static_cast<int>(std::ceil(2 * sward.reach / chunk_size())) + 1,
                           info.chunk_cells + 1);
        for (const auto& [key, detail] : kind.chunks) {
            const auto mesh = meshes.find(key);
            if (mesh == meshes.end()) continue;
            if (distance_to(mesh->second.thing->bounds, pass.eye) < sward.reach)
                gather_chunk(pass, index, mesh->second, detail);
        }
        sort_by(kind.blocks, &GrassBlock::distance);
    }

    void set_uniforms(const gl::Program& program, int index) const {
        const Sward& sward = swards[index];
        const SwardStyle& style = *sward.style;
        program.bind("ground", 0, kinds[index].atlas.texture());
        program.set("block", glm::vec3{sward.block_size, info.spacing, info.chunk_cells});
        program.set("plants", sward.plants);
        program.set("plant_share", static_cast<float>(sward.plant_share));
        program.set("pieces", static_cast<float>(sward.pieces));
        program.set("reaches", glm::vec3{sward.full_reach, sward.near_reach(), sward.reach});
        program.set("size",
                    glm::vec4{1, style.width, style.spread, style.lean} * static_cast<float>(sward.height));
        program.set("habit", glm::vec3{style.dryness, style.stalks, style.blending});
        program.set("color", linear(info.detail[index].color));
    }

    /// Blocks at like distances share a draw, with as many pieces as the nearest of them needs.
    void draw_kind(const Pass& pass, int index, int draws) {
        const Sward& sward = swards[index];
        const std::vector<GrassBlock>& blocks = kinds[index].blocks;
        FormDrawing& form = forms.at(sward.style->form);
        const gl::Program& program = pass.shadow() ? form.shadow : form.surface;
        program.use();
        set_uniforms(program, index);
        glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(blocks.size() * sizeof(GrassBlock)),
                     blocks.data(), GL_STREAM_DRAW);

        const auto has_near_shape = [&](const GrassBlock& block) {
            return sward.style->form == PieceForm::blade && block.distance < sward.near_reach();
        };
        const auto pieces_of = [&](const GrassBlock& block) {
            // Only each plant's first stone is large enough for a shadow.
            return std::clamp(sward.pieces_at(block.distance), 1,
                              pass.shadow() ? std::min(sward.plants, sward.pieces) : sward.pieces);
        };
        for (std::size_t first = 0, end = 0; first < blocks.size(); first = end, --draws) {
            const bool near = has_near_shape(blocks[first]);
            const int pieces = pieces_of(blocks[first]);
            const double fewest = pieces * std::pow(1.0 * pieces_of(blocks.back()) / pieces, 1.0 / draws);
            while (end < blocks.size() && (draws == 1 || (pieces_of(blocks[end]) >= fewest - 0.5 &&
                                                          has_near_shape(blocks[end]) == near)))
                ++end;

            for (GLuint attribute = 0; attribute < 3; ++attribute) {
                glEnableVertexAttribArray(attribute);
                glVertexAttribDivisor(attribute, 1);
                glVertexAttribPointer(attribute, attribute < 2 ? 4 : 1, GL_FLOAT, GL_FALSE,
                                      sizeof(GrassBlock),
                                      gl::offset(first * sizeof(GrassBlock) + attribute * sizeof(glm::vec4)));
            }
            program.set("rows", near ? 3 : 1);
            const int indices =
                pieces * (near ? form.near : form.far).bind(sward.style->form, near, sward.pieces);
            glDrawElementsInstanced(GL_TRIANGLES, indices, GL_UNSIGNED_INT, nullptr,
                                    static_cast<GLsizei>(end - first));
            pass.count_draw((end - first) * indices / 3);
        }
    }
};

GrassRenderer::GrassRenderer() : state_(std::make_unique<State>()) {}
GrassRenderer::~GrassRenderer() = default;

Status GrassRenderer::set_world(const World& world) {
    State& state = *state_;
    for (const DetailKind& kind : world.info().detail) {
        const PieceForm form = sward_style(kind.name).form;
        ESKER_TRY(compile_form(form, state.forms[form]));
    }
    state.info = world.info();
    state.most_places =
        std::clamp(std::min(gl::features().texture_size, 2560) / (state.info.chunk_cells + 1), 2, 128);
    state.meshes.clear();
    state.swards.clear();
    state.kinds = std::vector<GrowingKind>(state.info.detail.size());
    return {};
}

void GrassRenderer::take(const Change& change) {
    State& state = *state_;
    if (const Mesh* mesh = change.mesh; mesh != nullptr && mesh->tile.level == 0)
        follow(state.meshes, {mesh->tile.x, mesh->tile.z}, mesh, change.action, ++state.changes);
    if (const Detail* detail = change.detail; detail != nullptr && detail->kind < std::ssize(state.kinds)) {
        follow(state.kinds[detail->kind].chunks, {detail->chunk.x, detail->chunk.z}, detail, change.action,
               ++state.changes);
    }
}

void GrassRenderer::draw(const Pass& pass) {
    State& state = *state_;
    if (!pass.settings.grass || pass.cascade > 0 || state.kinds.empty()) return;
    state.plan(pass);
    glActiveTexture(GL_TEXTURE0);
    std::vector<int> seen;
    for (int index = 0; index < std::ssize(state.kinds); ++index) {
        state.gather(pass, index);
        if (!state.kinds[index].blocks.empty()) seen.push_back(index);
    }
    if (seen.empty()) return;

    glBindVertexArray(state.vertex_array.name());
    glBindBuffer(GL_ARRAY_BUFFER, state.instances.name());
    // Blades have two shapes, and so need more of the draws.
    const auto claim = [&](int index) { return state.swards[index].style->form == PieceForm::blade ? 3 : 2; };
    int claims = 0;
    for (const int index : seen) claims += claim(index);
    constexpr int shadow_draws = 4;
    const int draws = pass.shadow() ? shadow_draws : most_grass_draws - shadow_draws;
    for (const int index : seen)
        state.draw_kind(pass, index, std::clamp(draws * claim(index) / claims, 1, most_kind_draws));
    glBindVertexArray(0);
}

}  // namespace esker::render
