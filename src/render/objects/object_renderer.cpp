#include "render/objects/object_renderer.hpp"

#include <algorithm>
#include <glm/geometric.hpp>

#include "base/errors.hpp"
#include "base/hash.hpp"
#include "render/gl/program.hpp"
#include "render/objects/model_library.hpp"
#include "render/objects/stand_ins.hpp"
#include "render/ordering.hpp"

namespace esker::render {
namespace {

/// A tree is left to the ground's colour when it covers fewer pixels than this.
constexpr double least_tree_pixels = 1.5;
/// All round the eye, under full cover. A view holds about a quarter of them.
constexpr double most_stand_ins = 600'000;
/// A shadow is the impostor's if the model covers fewer texels of its map than this.
constexpr double least_shadow_texels = 128;
/// From this share of its last distance, a model dissolves into its impostor. object.glsl has the same.
constexpr float dissolve_from = 0.94F;

/// Along a Z-shaped curve, so that neighbours in the list are neighbours on the map.
void sort_by_place(std::vector<PooledInstance>& instances) {
    float width = 1e-3F;
    for (const PooledInstance& one : instances) width = std::max({width, one.position.x, one.position.z});
    const auto spread = [width](float metres) {
        auto bits = static_cast<unsigned>(std::max(metres, 0.0F) / width * 255);
        bits = (bits | bits << 4) & 0x0F0F;
        bits = (bits | bits << 2) & 0x3333;
        return (bits | bits << 1) & 0x5555;
    };
    sort_by(instances,
            [&](const PooledInstance& one) { return spread(one.position.x) | spread(one.position.z) << 1; });
}

std::vector<PooledInstance> pooled(std::span<const Instance> instances) {
    std::vector<PooledInstance> all;
    all.reserve(instances.size());
    for (const Instance& one : instances) {
        const glm::vec3 rotation{one.rotation.x, one.rotation.y, one.rotation.z};
        all.push_back({{one.x, one.y, one.z},
                       one.scale,
                       one.rotation.w < 0 ? -rotation : rotation,
                       static_cast<float>(mix_bits(one.id) >> 48) / 0x10000});
    }
    sort_by_place(all);
    return all;
}

}  // namespace

struct ObjectRenderer::State {
    struct KindState {
        const GpuModel* model = nullptr;
        bool landmark = false;
    };
    struct PooledBatch {
        int kind = -1;
        ObjectForm form = ObjectForm::model;
        std::vector<InstanceGroup> groups;
    };
    struct Region {
        bool shown = false;
        std::vector<PooledBatch> batches;
    };
    /// For each kind, what a pass draws: the origin from the eye, and the place in the pool.
    using Lists = std::vector<std::vector<glm::vec4>>;

    Status create_programs();
    KindState& kind(int index);
    void take_region(const Change& change);
    ForestRange forest_range(const Pass& camera) const;
    double mesh_distance(const Pass& pass, const GpuModel& model) const;
    void collect(const Pass& pass, const PooledBatch& batch);
    void draw(const Pass& pass, const Lists& lists, bool as_cards);

    std::optional<ModelLibrary> library;
    std::vector<KindState> kinds;
    std::map<int, Region> regions;  ///< By slot.
    InstancePool pool;
    StandIns stand_ins;
    ForestRange forest;

    std::array<gl::Program, 2> mesh_programs, card_programs;  ///< For the camera, and for shadows.
    gl::VertexArray cards;
    gl::Buffer card_indices, listed;
    Lists meshes, impostors;
};

Status ObjectRenderer::State::create_programs() {
    if (card_programs[1]) return {};
    for (const bool shadow : {false, true}) {
        for (auto [programs, file] :
             {std::pair{&mesh_programs, "model.glsl"}, {&card_programs, "impostor.glsl"}}) {
            Result<gl::Program> program = gl::Program::create(file, shadow ? "#define SHADOW" : "");
            ESKER_TRY(program);
            (*programs)[shadow] = std::move(*program);
        }
    }
    std::vector<std::uint16_t> indices;
    for (int card = 0; card < InstancePool::group_size; ++card) {
        for (const int corner : {0, 1, 2, 2, 1, 3})
            indices.push_back(static_cast<std::uint16_t>(4 * card + corner));
    }
    glBindVertexArray(cards.name());
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, card_indices.name());
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, std::span{indices}.size_bytes(), indices.data(), GL_STATIC_DRAW);
    glBindVertexArray(0);
    return {};
}

ObjectRenderer::State::KindState& ObjectRenderer::State::kind(int index) {
    if (static_cast<std::size_t>(index) >= kinds.size()) kinds.resize(index + 1);
    if (!kinds[index].model && library) kinds[index].model = &library->of(index);
    return kinds[index];
}

void ObjectRenderer::State::take_region(const Change& change) {
    Region& region = regions[change.slot];
    if (change.action == Change::show || change.action == Change::hide) {
        region.shown = change.action == Change::show;
        return;
    }
    const std::size_t count = change.action == Change::drop ? 0 : change.objects->batches.size();
    for (std::size_t index = count; index < region.batches.size(); ++index)
        pool.release(region.batches[index].groups);
    region.batches.resize(count);
    for (std::size_t index = 0; index < count; ++index) {
        const Batch& batch = change.objects->batches[index];
        PooledBatch& held = region.batches[index];
        if (change.action == Change::replace && !batch.changed && held.kind == batch.kind &&
            held.form == batch.form)
            continue;
        pool.release(held.groups);
        held = {batch.kind, batch.form};
        KindState& of_batch = kind(batch.kind);
        of_batch.landmark |= batch.form == ObjectForm::landmark;
        pool.add(pooled(batch.instances), change.objects->origin, of_batch.model->radius, held.groups);
    }
    if (change.action == Change::drop) regions.erase(change.slot);
}

ForestRange ObjectRenderer::State::forest_range(const Pass& camera) const {
    const ObjectQuality& quality = camera.streamer.profile().objects;
    const double start = std::max(quality.model_distance, quality.landmark_distance);
    if (!library || quality.landmark_distance <= 0) return {start, start, start};
    double density = 0, extent = 0;
    for (const ScatterRule& rule : library->world().info().scatter) {
        if (!rule.landmark) continue;
        density += rule.density / 100;
        extent = std::max(extent, kinds[rule.kind].model->extent * (rule.scale.low + rule.scale.high) / 2);
    }
    // With 1 / distance of them kept beyond `full`, and the last fading out, there are about
    // 4.2 * full * reach * density. Beyond three times `full`, growth could not make up for the thinning.
    const double room = most_stand_ins / (4.2 * std::max(density, 1e-12));
    const double seen =
        std::min(extent * camera.focal_pixels / least_tree_pixels, camera.streamer.profile().view_distance);
    const double reach = std::max(std::min({seen, room / start, std::sqrt(3 * room)}), 2 * start);
    return {start, std::clamp(room / reach, start, reach), reach};
}

/// At scale 1.
double ObjectRenderer::State::mesh_distance(const Pass& pass, const GpuModel& model) const {
    if (pass.shadow() && model.extent < least_shadow_texels * pass.texel) return 0;
    return model.extent * pass.focal_pixels / model.least_pixels;
}

void ObjectRenderer::State::collect(const Pass& pass, const PooledBatch& batch) {
    const GpuModel& model = *kinds[batch.kind].model;
    const double per_scale = mesh_distance(pass, model),
                 most = pass.streamer.profile().objects.model_distance;
    for (const InstanceGroup& group : batch.groups) {
        if (!pass.view.sees(group.bounds)) continue;
        const glm::vec3 origin = pass.from_eye(group.origin);
        bool has_cards = per_scale == 0 || distance_to_box(pass.eye, group.bounds) >= most;
        const int end = group.first + (has_cards ? 0 : group.count);
        for (int place = group.first; place < end; ++place) {
            const PooledInstance& instance = pool[place];
            const double distance = glm::length(origin + instance.position);
            const double last = std::min(per_scale * instance.scale, most);
            has_cards |= distance > dissolve_from * last;
            if (distance >= last) continue;
            const double radius = model.radius * instance.scale;
            const Position at{group.origin.x + instance.position.x, group.origin.y + instance.position.y,
                              group.origin.z + instance.position.z};
            if (pass.view.sees({{at.x - radius, at.y - radius, at.z - radius},
                                {at.x + radius, at.y + radius, at.z + radius}}))
                meshes[batch.kind].emplace_back(origin, place);
        }
        if (has_cards) impostors[batch.kind].emplace_back(origin, group.first);
    }
}

void ObjectRenderer::State::draw(const Pass& pass, const Lists& lists, bool as_cards) {
    const gl::Program& program = (as_cards ? card_programs : mesh_programs)[pass.shadow()];
    const double model_distance = pass.streamer.profile().objects.model_distance;
    for (std::size_t index = 0; index < lists.size(); ++index) {
        const std::vector<glm::vec4>& list = lists[index];
        if (list.empty()) continue;
        const GpuModel& model = *kinds[index].model;
        program.use();
        program.bind("instances", 0, pool.texture());
        program.bind("images", 1, as_cards ? model.views : model.images, GL_TEXTURE_2D_ARRAY);
        program.set("traits", glm::vec3{model.height, model.sway, model.variety});
        program.set("distances", glm::vec3{mesh_distance(pass, model), model_distance,
                                           kinds[index].landmark ? forest.start : model_distance});
        if (as_cards) {
            program.set("forest", glm::vec2{forest.full, forest.reach});
            program.set("ball", model.ball);
            glUniform4fv(program.location("edges"), models::Impostor::rows, &model.edges[0].x);
        }
        glBindVertexArray((as_cards ? cards : model.vertex_array).name());
        glBindBuffer(GL_ARRAY_BUFFER, listed.name());
        glBufferData(GL_ARRAY_BUFFER, std::span{list}.size_bytes(), list.data(), GL_STREAM_DRAW);
        glEnableVertexAttribArray(0);
        glVertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, 0, nullptr);
        glVertexAttribDivisor(0, 1);
        const int count = as_cards ? 6 * InstancePool::group_size : model.index_count;
        glDrawElementsInstanced(GL_TRIANGLES, count, as_cards ? GL_UNSIGNED_SHORT : GL_UNSIGNED_INT, nullptr,
                                static_cast<GLsizei>(list.size()));
        pass.count_draw(list.size() * (count / 3));
    }
    glBindVertexArray(0);
}

ObjectRenderer::ObjectRenderer() : state_(std::make_unique<State>()) {}
ObjectRenderer::~ObjectRenderer() = default;

Status ObjectRenderer::set_world(const World& world) {
    State& state = *state_;
    ESKER_TRY(state.create_programs());
    Result<ModelLibrary> library = ModelLibrary::create(world, state.library ? &*state.library : nullptr);
    ESKER_TRY(library);
    state.library = std::move(*library);
    state.kinds.clear();
    state.regions.clear();
    state.pool = {};
    std::vector<Stand> stands;
    for (const ScatterRule& rule : world.info().scatter) {
        State::KindState& kind = state.kind(rule.kind);
        kind.landmark |= rule.landmark;
        if (rule.landmark) stands.push_back({rule.kind, rule.density, rule.scale, kind.model->radius});
    }
    state.stand_ins = StandIns{std::move(stands)};
    return {};
}

Status ObjectRenderer::take(const Change& change) {
    if (!state_->library) return bad_input("there is no world to draw objects in");
    if (change.mesh) state_->stand_ins.take(change, state_->pool);
    if (change.objects) state_->take_region(change);
    return {};
}

Status ObjectRenderer::prepare(const Pass& camera) {
    State& state = *state_;
    state.forest = state.forest_range(camera);
    if (state.forest.reach > state.forest.start) state.stand_ins.update(camera, state.forest, state.pool);
    state.pool.upload();
    return {};
}

void ObjectRenderer::draw(const Pass& pass) {
    State& state = *state_;
    for (State::Lists* lists : {&state.meshes, &state.impostors}) {
        lists->resize(state.kinds.size());
        for (std::vector<glm::vec4>& list : *lists) list.clear();
    }
    for (const auto& [slot, region] : state.regions) {
        if (!region.shown) continue;
        for (const State::PooledBatch& batch : region.batches) state.collect(pass, batch);
    }
    if (state.forest.reach > state.forest.start) state.stand_ins.collect(pass, state.pool, state.impostors);
    for (std::size_t kind = 0; kind < state.kinds.size(); ++kind) {
        const GpuModel* model = state.kinds[kind].model;
        if (model && pass.shadow() && model->extent < 2 * pass.texel) state.impostors[kind].clear();
        // Near ones first, as they hide the rest.
        sort_by(state.meshes[kind], [&](const glm::vec4& one) {
            const glm::vec3 place = glm::vec3{one} + state.pool[static_cast<int>(one.w)].position;
            return glm::dot(place, place);
        });
    }
    state.draw(pass, state.meshes, false);
    state.draw(pass, state.impostors, true);
}

double ObjectRenderer::reach() const {
    return state_->forest.reach;
}

}  // namespace esker::render
