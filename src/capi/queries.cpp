// Points, rays, areas and objects.
#include <cmath>

#include "capi/host.hpp"
#include "capi/world.hpp"

using namespace esker;
using namespace esker::capi;

namespace {

static_assert(ESKER_MAX_LAYERS == max_layers);

float answer_in_c(const std::optional<float>& height) {
    return height.value_or(NAN);
}

EskerSurface answer_in_c(const std::optional<Surface>& surface) {
    if (!surface) return {.height = NAN, .normal = {0, 1, 0}, .layer = -1, .biome = -1};
    EskerSurface answer{surface->height, to_c(surface->normal), surface->slope,
                        surface->depth,  surface->layer,        surface->biome};
    std::copy(surface->weights.begin(), surface->weights.end(), answer.weights);
    return answer;
}

EskerHit answer_in_c(const std::optional<Hit>& hit) {
    return hit ? EskerHit{to_c(hit->position), hit->distance, to_c(hit->normal), 1} : EskerHit{};
}

Status ask_all(const World& world, std::span<const Point> points, std::span<std::optional<float>> answers) {
    return world.height(points, answers);
}

Status ask_all(const World& world, std::span<const Point> points, std::span<std::optional<Surface>> answers) {
    return world.surface(points, answers);
}

Status ask_all(const World& world, std::span<const Ray> rays, std::span<std::optional<Hit>> answers) {
    return world.raycast(rays, answers);
}

/// A single query gives nothing for a failure too, and logs it. Asking again as a batch brings its error.
template <class Question, class Ask, class Out>
EskerStatus answer_one(const World& world, const Question& question, const Ask& ask, Out& out) {
    const unsigned errors = errors_logged();
    auto answer = ask();
    out = answer_in_c(answer);
    if (answer || errors_logged() == errors) return ok_or_nothing(answer.has_value());
    granted(ask_all(world, std::span{&question, 1}, std::span{&answer, 1}));
    out = answer_in_c(answer);
    return ok_or_nothing(answer.has_value());
}

template <class Question, class Answer, class Out>
void answer_many(const World& world, std::span<const Question> questions, SpareList<Answer>& spare,
                 std::span<Out> out) {
    spare.lend([&](std::vector<Answer>& answers) {
        answers.resize(questions.size());
        granted(ask_all(world, questions, answers));
        for (std::size_t i = 0; i < answers.size(); ++i) out[i] = answer_in_c(answers[i]);
    });
}

/// An empty list stands for `absent` at every sample.
template <class T>
void copy_samples(const std::vector<T>& list, T* into, std::size_t samples, T absent = {}) {
    if (into == nullptr) return;
    if (list.empty()) std::fill_n(into, samples, absent);
    std::copy(list.begin(), list.end(), into);
}

void check_room(const Area& area, std::size_t each, std::uint64_t room, const char* name) {
    // In doubles, as the product may be beyond 64 bits. They are exact for any area that can be read.
    const double needed =
        static_cast<double>(area.columns) * static_cast<double>(area.rows) * static_cast<double>(each);
    if (!area.empty() && needed > static_cast<double>(room))
        refuse(name, " is ", room, ", but an area of ", area.columns, " x ", area.rows, " needs ", needed);
}

std::size_t copy_objects(const std::vector<Object>& found, EskerObject* objects, std::size_t room) {
    for (std::size_t i = 0; i < std::min(room, found.size()); ++i) objects[i] = to_c(found[i]);
    return found.size();
}

}  // namespace

EskerStatus esker_height(const EskerWorld* world, double x, double z, float* height) {
    return shielded([&] {
        const World& asked = opened(world).world;
        const auto ask = [&] { return asked.height(x, z); };
        return answer_one(asked, Point{x, z}, ask, required(height, "height"));
    });
}

EskerStatus esker_surface(const EskerWorld* world, double x, double z, EskerSurface* surface) {
    return shielded([&] {
        const World& asked = opened(world).world;
        const auto ask = [&] { return asked.surface(x, z); };
        return answer_one(asked, Point{x, z}, ask, required(surface, "surface"));
    });
}

EskerStatus esker_raycast(const EskerWorld* world, const EskerRay* ray, EskerHit* hit) {
    return shielded([&] {
        const World& asked = opened(world).world;
        check_pointer(ray, "ray");
        const Ray cast{from_c(ray->from), from_c(ray->to)};
        const auto ask = [&] { return asked.raycast(cast.from, cast.to); };
        return answer_one(asked, cast, ask, required(hit, "hit"));
    });
}

EskerStatus esker_heights(const EskerWorld* world, const EskerPoint* points, size_t count, float* heights) {
    return shielded([&] {
        const EskerWorld& asked = opened(world);
        answer_many(asked.world, as_twins<Point>(array_of(points, count, "points")), asked.heights,
                    array_of(heights, count, "heights"));
    });
}

EskerStatus esker_surfaces(const EskerWorld* world, const EskerPoint* points, size_t count,
                           EskerSurface* surfaces) {
    return shielded([&] {
        const EskerWorld& asked = opened(world);
        answer_many(asked.world, as_twins<Point>(array_of(points, count, "points")), asked.surfaces,
                    array_of(surfaces, count, "surfaces"));
    });
}

EskerStatus esker_raycasts(const EskerWorld* world, const EskerRay* rays, size_t count, EskerHit* hits) {
    return shielded([&] {
        const EskerWorld& asked = opened(world);
        answer_many(asked.world, as_twins<Ray>(array_of(rays, count, "rays")), asked.hits,
                    array_of(hits, count, "hits"));
    });
}

EskerStatus esker_area_of(const EskerWorld* world, const EskerRect* rect, int32_t level, EskerArea* area) {
    return shielded([&] {
        EskerArea& answer = cleared(area, "area");
        answer = to_c(granted(opened(world).world.area_of(from_c(required(rect, "rect")), level)));
    });
}

EskerStatus esker_read(const EskerWorld* world, const EskerArea* area, const EskerRead* into) {
    return shielded([&] {
        const World& asked = opened(world).world;
        const Area wanted = from_c(required(area, "area"));
        const EskerRead to = read_sized(into, "into");
        check_room(wanted, 1, to.samples, "samples");
        if (to.weights != nullptr)
            check_room(wanted, asked.info().layers.size(), to.weights_bytes, "weights_bytes");

        const Patch patch =
            granted(asked.read(wanted, {.level = to.level,
                                        .normals = to.normals != nullptr,
                                        .slopes = to.slopes != nullptr,
                                        .weights = to.weights != nullptr,
                                        .erosion = to.flow != nullptr || to.sediment != nullptr,
                                        .biomes = to.biomes != nullptr}));
        const std::size_t samples = patch.heights.size();
        copy_samples(patch.heights, to.heights, samples);
        copy_samples(patch.voids, to.voids, samples);
        copy_samples(patch.slopes, to.slopes, samples);
        copy_samples(patch.weights, to.weights, 0);
        copy_samples(patch.biomes, to.biomes, samples, std::uint8_t{255});
        copy_samples(patch.flow, to.flow, samples);
        copy_samples(patch.sediment, to.sediment, samples);
        for (std::size_t i = 0; i < patch.normals.size(); ++i) to.normals[i] = to_c(patch.normals[i]);
    });
}

EskerStatus esker_objects(const EskerWorld* world, const EskerRect* rect, EskerObject* objects, size_t room,
                          size_t* count) {
    return shielded([&] {
        size_t& total = cleared(count, "count");
        check_count(objects, room, sizeof *objects, "objects");
        const Rect within = from_c(required(rect, "rect"));
        total = copy_objects(granted(opened(world).world.objects(within)), objects, room);
    });
}

EskerStatus esker_objects_near(const EskerWorld* world, double x, double z, double radius,
                               EskerObject* objects, size_t room, size_t* count) {
    return shielded([&] {
        size_t& total = cleared(count, "count");
        check_count(objects, room, sizeof *objects, "objects");
        opened(world).objects.lend([&](std::vector<Object>& found) {
            granted(world->world.objects_near({x, z}, radius, found));
            total = copy_objects(found, objects, room);
        });
    });
}
