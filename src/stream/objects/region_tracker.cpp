#include "stream/objects/region_tracker.hpp"

#include <bitset>
#include <tuple>

#include "base/float_mode.hpp"
#include "generate/scatter/ground_cover.hpp"
#include "world/places.hpp"

namespace esker {
namespace {

/// The distances at which one form is taken and given up, and how near any object is to either.
struct FormRing {
    explicit FormRing(double distance) {
        if (!(distance > 0)) return;
        constexpr double farthest = 1e15;  // Keeps squares finite.
        distance = lesser(distance, farthest);
        reach = distance + greater(distance / 20, 4.0);
        taken = distance * distance;
        kept = reach * reach;
    }

    /// Whether an object is inside, given whether it was.
    bool admits(double squared, bool was_inside) {
        const bool inside = squared <= (was_inside ? kept : taken);
        if (inside) {
            farthest_inside = greater(farthest_inside, squared);
        } else {
            nearest_outside = lesser(nearest_outside, squared);
        }
        return inside;
    }

    /// Narrows the slack to what the objects seen so far allow.
    void limit(ViewerMemory::Slack& slack) const {
        if (reach == 0) return;
        const auto safe = [this](double metres) { return greater(metres - 1e-6 * reach, 0.0); };
        slack.nearer = lesser(slack.nearer, safe(std::sqrt(nearest_outside) - std::sqrt(taken)));
        if (farthest_inside >= 0)
            slack.farther = lesser(slack.farther, safe(reach - std::sqrt(farthest_inside)));
    }

    double reach = 0;  ///< Metres. The rest are squares.
    double taken = -1;
    double kept = -1;
    double farthest_inside = -1;
    double nearest_outside = limits::infinity;
};

/// Esker knows no models, so this takes a crown as wide as the rule's size, above any trunk.
Box room_for(const Object& object, const ScatterRule& rule) {
    const double width = greater(rule.size * object.scale, 2.0 * object.trunk.radius);
    const double height = object.trunk.height + width;
    const double aside = width / 2 + (rule.lean > 0 ? height : 0);
    const auto& [x, y, z] = object.position;
    return {{x - aside, y - width / 2, z - aside},
            {x + aside, y + height + (rule.lean > 0 ? width / 2 : 0), z + aside}};
}

/// An added object is drawn like the recipe's of its kind, if there are any.
const ScatterRule& rule_for(const Object& object, const WorldInfo& info, const ScatterRule& stand_in) {
    if (object.rule >= 0) return info.scatter[object.rule];
    const auto alike = std::find_if(info.scatter.begin(), info.scatter.end(),
                                    [&](const ScatterRule& rule) { return rule.kind == object.kind; });
    return alike != info.scatter.end() ? *alike : stand_in;
}

template <class T>
std::size_t bytes_of_buffer(const std::vector<T>& buffer) {
    return buffer.capacity() * sizeof(T);
}

}  // namespace

void RegionTracker::reserve(std::size_t objects) {
    constexpr std::size_t usual_kinds = 8;
    entries_.reserve(objects);
    owners_.reserve(objects);
    distances_.reserve(objects);
    shelves_.reserve(usual_kinds);
    region_.batches.reserve(2 * usual_kinds);
    instances_.reserve(objects);
    for (const Shelf& shelf : shelves_) point_batches_at(shelf);
}

void RegionTracker::reset(const WorldInfo& info, const ChunkIndex& chunk,
                          std::shared_ptr<const std::vector<Object>> objects) {
    const StandardFloatMode float_mode;
    const Rect rect = extent_of(samples_of_chunk(info, chunk), info.spacing);
    objects_ = std::move(objects);
    region_.chunk = chunk;
    region_.origin = {rect.x0, 0, rect.z0};
    region_.bounds = {region_.origin, region_.origin};
    region_.batches.clear();
    entries_.clear();
    shelves_.clear();
    quality_.reset();
    allowed_ = solids_ = 0;
    if (!objects_ || objects_->empty()) return;
    reserve(objects_->size());
    extent_ = with_margin(rect, 1e-3 * (rect.x1 - rect.x0));
    list_entries(info);
    rank_entries(rect.x1 - rect.x0);
    lay_out_shelves();
}

void RegionTracker::list_entries(const WorldInfo& info) {
    std::optional<Box> bounds;
    const ScatterRule stand_in{.lean = 1, .size = 4, .landmark = true};
    for (const Object& object : *objects_) {
        const ScatterRule& rule = rule_for(object, info, stand_in);
        auto shelf = std::find_if(shelves_.begin(), shelves_.end(),
                                  [&](const Shelf& one) { return one.kind == object.kind; });
        if (shelf == shelves_.end()) shelf = shelves_.insert(shelf, {object.kind});
        ++shelf->size;
        shelf->has_landmarks |= rule.landmark;
        const bool solid = object.trunk.radius > 0;
        solids_ += solid ? 1 : 0;
        entries_.push_back({.x = static_cast<float>(object.position.x - region_.origin.x),
                            .z = static_cast<float>(object.position.z - region_.origin.z),
                            .rank = solid ? 0 : static_cast<std::uint32_t>(mix_bits(object.id) >> 36) | 1U,
                            .object = static_cast<std::uint32_t>(entries_.size()),
                            .shelf = static_cast<std::uint32_t>(shelf - shelves_.begin()),
                            .may_be_landmark = rule.landmark});
        bounds = box_around(bounds, room_for(object, rule));
    }
    region_.bounds = bounds.value_or(region_.bounds);
}

// Chance alone would leave clumps and gaps. So the luckiest object of the chunk comes first, then the
// luckiest of each quarter that has none yet, then of each sixteenth, and so on.
void RegionTracker::rank_entries(double width) {
    constexpr int levels = 6;
    const auto sort = [this] {
        std::sort(entries_.begin(), entries_.end(), [](const Entry& a, const Entry& b) {
            return std::tie(a.rank, a.object) < std::tie(b.rank, b.object);
        });
    };
    sort();
    constexpr int finest = 1 << (levels - 1);
    const auto square_of = [width](float metres) {
        return clamped(static_cast<int>(metres / width * finest), 0, finest - 1);
    };
    std::array<std::bitset<std::size_t{finest} * finest>, levels> claimed;
    for (Entry& entry : std::span{entries_}.subspan(solids_)) {
        const int x = square_of(entry.x);
        const int z = square_of(entry.z);
        std::uint32_t level = levels;
        for (int shift = 0; shift < levels; ++shift) {
            auto bit = claimed[shift][(z >> shift) * finest + (x >> shift)];
            if (bit) break;
            bit = true;
            --level;
        }
        entry.rank |= level << 28;
    }
    sort();
}

void RegionTracker::lay_out_shelves() {
    instances_.resize(entries_.size());
    owners_.resize(entries_.size());
    distances_.resize(entries_.size());
    std::uint32_t first = 0;
    for (Shelf& shelf : shelves_) {
        shelf.first = std::exchange(first, first + shelf.size);
        shelf.batch = region_.batches.size();
        region_.batches.push_back({shelf.kind, ObjectForm::model});
        if (shelf.has_landmarks) region_.batches.push_back({shelf.kind, ObjectForm::landmark});
    }
}

void RegionTracker::point_batches_at(const Shelf& shelf) {
    const auto slots = std::span{instances_}.subspan(shelf.first, shelf.size);
    region_.batches[shelf.batch].instances = slots.first(shelf.models);
    if (shelf.has_landmarks) region_.batches[shelf.batch + 1].instances = slots.last(shelf.landmarks);
}

void RegionTracker::redraw(std::size_t index, Drawn drawn) {
    Entry& entry = entries_[index];
    Shelf& shelf = shelves_[entry.shelf];
    if (entry.drawn != Drawn::no) {
        const bool model = entry.drawn == Drawn::model;
        const std::uint32_t newest = shelf.first + (model ? --shelf.models : shelf.size - shelf.landmarks--);
        instances_[entry.slot] = instances_[newest];
        owners_[entry.slot] = owners_[newest];
        entries_[owners_[newest]].slot = entry.slot;
        region_.batches[shelf.batch + (model ? 0 : 1)].changed = true;
    }
    entry.drawn = drawn;
    if (drawn == Drawn::no) return;
    const bool model = drawn == Drawn::model;
    const Object& object = (*objects_)[entry.object];
    entry.slot = shelf.first + (model ? shelf.models++ : shelf.size - ++shelf.landmarks);
    instances_[entry.slot] = {
        entry.x, static_cast<float>(object.position.y), entry.z, object.scale, object.rotation, object.id};
    owners_[entry.slot] = static_cast<std::uint32_t>(index);
    region_.batches[shelf.batch + (model ? 0 : 1)].changed = true;
}

void RegionTracker::measure(std::span<const Point> viewers, double reach, std::size_t count) {
    std::fill_n(distances_.begin(), count, limits::infinity);
    // A viewer is the nearest to nothing if all of the chunk is nearer to another than any of it is to this
    // one.
    double limit = reach * reach;
    for (const Point& viewer : viewers) {
        const Point across{greater(viewer.x - extent_.x0, extent_.x1 - viewer.x),
                           greater(viewer.z - extent_.z0, extent_.z1 - viewer.z)};
        limit = lesser(across.x * across.x + across.z * across.z, limit);
    }
    for (const Point& viewer : viewers) {
        if (!(squared_distance(extent_, viewer) <= limit)) continue;
        const Point from{viewer.x - region_.origin.x, viewer.z - region_.origin.z};
        for (std::size_t i = 0; i < count; ++i) {
            const Point away{entries_[i].x - from.x, entries_[i].z - from.z};
            distances_[i] = lesser(distances_[i], away.x * away.x + away.z * away.z);
        }
    }
}

bool RegionTracker::stale(std::span<const Point> viewers, const ObjectQuality& quality) const {
    return !entries_.empty() && (quality_ != quality || viewers_.have_moved(viewers));
}

bool RegionTracker::update(std::span<const Point> viewers, const ObjectQuality& quality) {
    for (Batch& batch : region_.batches) batch.changed = false;
    if (entries_.empty()) return false;
    const StandardFloatMode float_mode;
    const std::size_t allowed =
        quality.per_chunk > 0 ? clamped(static_cast<std::size_t>(quality.per_chunk), solids_, entries_.size())
                              : entries_.size();
    for (std::size_t i = allowed; i < allowed_; ++i) redraw(i, Drawn::no);

    const bool has_landmarks =
        std::any_of(shelves_.begin(), shelves_.end(), [](const Shelf& shelf) { return shelf.has_landmarks; });
    FormRing models{quality.model_distance};
    FormRing landmarks{
        has_landmarks && quality.landmark_distance > quality.model_distance ? quality.landmark_distance : 0};
    const double reach = greater(models.reach, landmarks.reach);
    measure(viewers, reach, allowed);
    for (std::size_t i = 0; i < allowed; ++i) {
        const Entry& entry = entries_[i];
        Drawn drawn = Drawn::no;
        if (models.admits(distances_[i], entry.drawn == Drawn::model)) {
            drawn = Drawn::model;
        } else if (entry.may_be_landmark && landmarks.admits(distances_[i], entry.drawn != Drawn::no)) {
            drawn = Drawn::landmark;
        }
        if (drawn != entry.drawn) redraw(i, drawn);
    }
    for (const Shelf& shelf : shelves_) point_batches_at(shelf);

    ViewerMemory::Slack slack{limits::infinity, limits::infinity};
    models.limit(slack);
    landmarks.limit(slack);
    viewers_.remember(viewers, extent_, reach, slack);
    quality_ = quality;
    allowed_ = allowed;
    return std::any_of(region_.batches.begin(), region_.batches.end(),
                       [](const Batch& batch) { return batch.changed; });
}

std::size_t RegionTracker::bytes() const {
    return sizeof(RegionTracker) + (objects_ ? bytes_of_buffer(*objects_) : 0) +
           bytes_of_buffer(region_.batches) + bytes_of_buffer(entries_) + bytes_of_buffer(shelves_) +
           bytes_of_buffer(instances_) + bytes_of_buffer(owners_) + bytes_of_buffer(distances_);
}

}  // namespace esker
