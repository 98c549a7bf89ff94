#include "world/object_errand.hpp"

#include "base/float_mode.hpp"
#include "world/edits/edited_objects.hpp"
#include "world/edits/overlay.hpp"
#include "world/patch_reader.hpp"
#include "world/places.hpp"

namespace esker {
namespace {

/// The rows of a strip that takes about a millisecond. Each strip also pays for margins, the samplers' and
/// that between rules, so none is made very thin.
std::int64_t object_strip_rows(const Scatter& scatter, const WorldInfo& info) {
    constexpr double slice_sites = 3000;
    constexpr double slice_masked_cells = 50'000;
    constexpr double most_strips = 64;
    const double side = info.chunk_cells;
    const double slices_in_row = side * (info.spacing * info.spacing * scatter.density() / slice_sites +
                                         static_cast<double>(info.scatter.size()) / slice_masked_cells);
    const double least_rows = greater(side / most_strips, 2 * scatter.reach() / info.spacing);
    const double strips = clamped(std::ceil(side * slices_in_row), 1.0, std::ceil(side / least_rows));
    return static_cast<std::int64_t>(std::ceil(side / strips));
}

}  // namespace

Status ObjectErrand::start() {
    const WorldInfo& info = world_.info;
    const Area samples = samples_of_chunk(info, chunk_);
    ESKER_TRY(ObjectRequest::check(world_, extent_of(samples, info.spacing)));
    const auto start_strip = [this](const Area& strip) {
        return request_.start(
            extent_of({strip.x, strip.z, strip.columns + 1, strip.rows + 1}, world_.info.spacing));
    };
    // Objects are in order of z, so those of the strips need only be joined.
    const auto finish_strip = [this] {
        const std::vector<Object> some = request_.finish();
        found_.insert(found_.end(), some.begin(), some.end());
    };
    strips_.emplace(world_.generator->planner,
                    StripErrand::Work{{samples.x, samples.z, info.chunk_cells, info.chunk_cells},
                                      object_strip_rows(world_.generator->scatter, info),
                                      start_strip,
                                      finish_strip});
    return {};
}

Result<Errand::State> ObjectErrand::step() {
    if (objects_) return Errand::State::done;
    const StandardFloatMode float_mode;
    if (!strips_) ESKER_TRY(start());
    Result<Errand::State> state = ground_ ? ground_->step() : strips_->step();
    if (!state || *state != Errand::State::done) return state;
    const Area samples = samples_of_chunk(world_.info, chunk_);
    if (!ground_ && is_edited(snapshot_, 0, grown(samples, 1))) {
        const auto needs = [reader = PatchReader{world_, {}, {}}](const Area& part, Needs& all) {
            reader.needs(part, all);
        };
        ground_.emplace(
            world_.generator->planner,
            Planner::Visit{grown(samples, 1), needs, [](const Area&, const Tiles&) { return Status{}; }});
        return Errand::State::working;
    }
    ESKER_TRY(amend_object_list(world_, snapshot_, extent_of(samples, world_.info.spacing), found_));
    found_.shrink_to_fit();
    objects_ = std::make_shared<const std::vector<Object>>(std::move(found_));
    return state;
}

}  // namespace esker
