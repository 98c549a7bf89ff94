// A draft's heights, holes and paint.
#include "edit/draft.hpp"
#include "world/edits/overlay.hpp"
#include "world/patch_reader.hpp"
#include "world/places.hpp"

namespace esker {
namespace {

/// A page's values with those of part of its area replaced by `value_at(x, z)`, which may give nothing.
template <class T, class ValueAt>
Sparse<T> rewritten(const Sparse<T>* old, const Area& own, const Area& part, const ValueAt& value_at) {
    const Sparse<T> none;
    if (old == nullptr) old = &none;
    Sparse<T> fresh;
    const auto most = static_cast<std::size_t>(lesser(std::ssize(old->places) + part.count(), own.count()));
    fresh.places.reserve(most);
    fresh.values.reserve(most);
    std::ptrdiff_t next = 0;
    const auto index_of = [&](std::int64_t place) {
        return std::lower_bound(old->places.begin() + next, old->places.end(), place) - old->places.begin();
    };
    const auto keep_until = [&](std::ptrdiff_t end) {
        fresh.places.insert(fresh.places.end(), old->places.begin() + next, old->places.begin() + end);
        fresh.values.insert(fresh.values.end(), old->values.begin() + next, old->values.begin() + end);
    };
    for (std::int64_t z = part.z; z < part.end_z(); ++z) {
        const std::int64_t row = (z - own.z) * own.columns - own.x;
        keep_until(index_of(row + part.x));
        next = index_of(row + part.end_x());
        for (std::int64_t x = part.x; x < part.end_x(); ++x) {
            const std::optional<T> value = value_at(x, z);
            if (!value) continue;
            fresh.places.push_back(static_cast<std::uint32_t>(row + x));
            fresh.values.push_back(*value);
        }
    }
    keep_until(std::ssize(old->places));
    return fresh;
}

/// `value_at` takes samples of level 0.
template <class T, class ValueAt>
void rewrite(std::shared_ptr<const Sparse<T>>& list, const PageKey& key, const Area& part,
             const ValueAt& value_at) {
    const std::int64_t step = std::int64_t{1} << key.level;
    Sparse<T> fresh = rewritten(list.get(), key.area(), part,
                                [&](std::int64_t x, std::int64_t z) { return value_at(x * step, z * step); });
    if (list && fresh == *list) return;
    list = fresh.empty() ? nullptr : std::make_shared<const Sparse<T>>(std::move(fresh));
}

/// The least area that holds the samples that are added to it.
class Extent {
public:
    void add(std::int64_t x, std::int64_t z) {
        area = area.empty() ? Area{x, z, 1, 1} : enclosing(area, {x, z, 1, 1});
    }
    Area area;
};

Result<Plane> generated_voids(const World::State& world, const Area& area) {
    Plane voids{area, 1};
    const Area inside = overlap(area, samples_of_world(world.info));
    if (inside.empty()) return voids;
    Plane holes{inside, 0};
    if (const Stage* stage = world.generator->voids)
        ESKER_TRY(world.generator->planner.fetch(*stage, 0, {&holes, 1}));
    voids.paste(inside, holes.data());
    return voids;
}

Area heights_under(const Area& paint, const WorldInfo& info) {
    return snap_outward(extent_of(paint, info.paint_spacing), info.spacing);
}

/// Rounded up, so that the faintest dab gets somewhere.
int part_of(int amount, float share) {
    return static_cast<int>(std::ceil(amount * double{saturated(share)}));
}

}  // namespace

Result<Canvas> Draft::read(const Area& area) const {
    Plane generated{area};
    ESKER_TRY(world_.generator->planner.fetch(*world_.generator->heights.stage, 0, {&generated, 1}));
    Result<Plane> voids = generated_voids(world_, area);
    ESKER_TRY(voids);
    const Result<Overlay> edits = Overlay::load(world_, snapshot_, 0, area);
    ESKER_TRY(edits);
    Plane heights = generated.cropped(area);
    edits->amend_heights(heights);
    edits->amend_voids(*voids, area);
    return Canvas{std::move(heights), std::move(generated), std::move(*voids)};
}

Status Draft::rewrite_pages(const Area& area, bool of_paint,
                            const std::function<void(Page&, const Area&)>& rewrite) {
    const double ratio = of_paint ? info().spacing / info().paint_spacing : 1;
    for (int level = 0; level <= max_level; ++level) {
        const Area samples = coarser_within(area, level);
        if (samples.empty()) break;
        const Area keys = tiles_under(grown(snap_outward(extent_of(samples, 1), ratio), 1), page_side);
        for (std::int64_t i = 0; i < keys.count(); ++i) {
            const PageKey key{level, keys.x + i % keys.columns, keys.z + i / keys.columns};
            const Area part = overlap(samples, of_paint ? paint_area_of(key, ratio) : key.area());
            if (part.empty()) continue;
            const Result<PagePointer> old = page(key);
            ESKER_TRY(old);
            Page changed = **old;
            rewrite(changed, part);
            ESKER_TRY(store(std::move(changed)));
        }
    }
    return {};
}

Status Draft::store_heights(const Plane& heights, const Plane& generated) {
    return rewrite_pages(heights.area(), false, [&](Page& page, const Area& part) {
        const bool differences = page.key.level > 0;
        rewrite(page.heights, page.key, part, [&](std::int64_t x, std::int64_t z) -> std::optional<float> {
            const float height = *heights.at(x, z);
            const float base = *generated.at(x, z);
            if (height == base) return std::nullopt;
            return differences ? height - base : height + 0.0F;
        });
    });
}

Status Draft::sculpt(const Canvas& canvas, Plane heights) {
    const Area area = overlap(heights.area(), samples_of_world(info()));
    const auto depth = static_cast<float>(info().bedrock_depth.value_or(limits::infinity));
    Extent changed;
    for (std::int64_t z = area.z; z < area.end_z(); ++z) {
        for (std::int64_t x = area.x; x < area.end_x(); ++x) {
            const float old = *canvas.heights.at(x, z);
            float& height = *heights.at(x, z);
            const float floor = greater(lesser(old, *canvas.generated.at(x, z) - depth), -max_height);
            height = std::isnan(height) ? old : clamped(height, floor, max_height);
            if (height != old) changed.add(x, z);
        }
    }
    if (changed.area.empty()) return {};
    heights = heights.cropped(changed.area);
    ESKER_TRY(count_volume(canvas, heights));
    note(changed.area, {.heights = true});
    return watch_objects(changed.area, [&] { return store_heights(heights, canvas.generated); });
}

Status Draft::count_volume(const Canvas& canvas, const Plane& heights) {
    const PatchReader reader{world_, {.weights = true}, snapshot_};
    Patch patch = reader.blank(heights.area());
    ESKER_TRY(world_.generator->planner.visit(reader.visit(patch)));
    const Plane old = canvas.heights.cropped(heights.area());
    const Plane voids = canvas.voids.cropped(heights.area());
    const double cell = info().spacing * info().spacing;
    for (std::size_t i = 0; i < heights.size(); ++i) {
        const double volume = (double{old.data()[i]} - heights.data()[i]) * cell;
        if (voids.data()[i] != 0 || volume == 0) continue;
        (volume > 0 ? report_.dug : report_.piled) += std::abs(volume);
        for (std::size_t layer = 0; layer < info().layers.size(); ++layer)
            report_.volume_by_layer[layer] +=
                volume * (1.0 / 255) * patch.weights[layer * heights.size() + i];
    }
    return {};
}

Status Draft::set_holes(const Plane& marked, bool open) {
    const Area area = overlap(marked.area(), samples_of_world(info()));
    if (area.empty()) return {};
    const Result<Plane> generated = generated_voids(world_, area);
    ESKER_TRY(generated);
    const Result<Overlay> edits = Overlay::load(world_, snapshot_, 0, area);
    ESKER_TRY(edits);
    Plane voids = generated->cropped(area);
    edits->amend_voids(voids, area);
    const float wanted = open ? 1 : 0;
    const Shape& outline = world_.recipe.data().world.outline;
    const Plane beyond =
        outline.empty() ? Plane{area, 0} : distance_outside(outline, {area, info().spacing}, info().spacing);
    Extent changed;
    for (std::int64_t z = area.z; z < area.end_z(); ++z) {
        for (std::int64_t x = area.x; x < area.end_x(); ++x) {
            if (*marked.at(x, z) != 0 && *beyond.at(x, z) <= 0 &&
                std::exchange(*voids.at(x, z), wanted) != wanted)
                changed.add(x, z);
        }
    }
    if (changed.area.empty()) return {};
    note(changed.area, {.holes = true});
    const auto opening_at = [&](std::int64_t x, std::int64_t z) -> std::optional<Opening> {
        if (*voids.at(x, z) == *generated->at(x, z)) return std::nullopt;
        return *voids.at(x, z) != 0 ? Opening::hole : Opening::filled;
    };
    return watch_objects(changed.area, [&] {
        return rewrite_pages(changed.area, false, [&](Page& page, const Area& part) {
            rewrite(page.holes, page.key, part, opening_at);
        });
    });
}

Status Draft::paint(int layer, const Plane& shares) {
    return change_paint(shares, layer, false);
}

Status Draft::erase_paint(std::optional<int> layer, const Plane& shares) {
    return change_paint(shares, layer, true);
}

Status Draft::change_paint(const Plane& shares, std::optional<int> layer, bool erase) {
    const Area& area = shares.area();
    Result<Planes> painted = read_paint(area);
    ESKER_TRY(painted);
    Planes& hand = *painted;
    Plane* gaining = erase || !layer ? nullptr : &hand[*layer];
    if (gaining != nullptr && !*gaining) *gaining = Plane{area, 0};

    Extent changed;
    for (std::size_t i = 0; i < shares.size(); ++i) {
        const float share = shares.data()[i];
        if (!(share > 0)) continue;
        // Whole numbers pass from the other layers and from the bare part, so no weight is ever lost or made.
        int bare = full_paint;
        int moved = 0;
        for (Plane& plane : hand) {
            if (!plane) continue;
            const auto amount = static_cast<int>(plane.data()[i]);
            bare -= amount;
            if (&plane == gaining || (erase && layer && &plane != &hand[*layer])) continue;
            plane.data()[i] -= static_cast<float>(part_of(amount, share));
            moved += part_of(amount, share);
        }
        if (gaining != nullptr) gaining->data()[i] += static_cast<float>(moved += part_of(bare, share));
        const auto place = static_cast<std::int64_t>(i);
        if (moved > 0) changed.add(area.x + place % area.columns, area.z + place / area.columns);
    }
    return store_paint(hand, changed.area);
}

Status Draft::lay_paint(const Planes& shares, const Area& area) {
    Result<Planes> hand = read_paint(area);
    ESKER_TRY(hand);
    for (std::size_t layer = 0; layer < shares.size(); ++layer) {
        if (shares[layer] && !(*hand)[layer]) (*hand)[layer] = Plane{area, 0};
    }
    Extent changed;
    for (std::int64_t i = 0; i < area.count(); ++i) {
        std::int64_t left = full_paint;
        for (const Plane& plane : shares) left -= plane ? static_cast<int>(plane.data()[i]) : 0;
        for (std::size_t layer = 0; layer < shares.size(); ++layer) {
            if (!(*hand)[layer]) continue;
            float& amount = (*hand)[layer].data()[i];
            const std::int64_t kept = static_cast<std::int64_t>(amount) * left / full_paint;
            const float fresh = static_cast<float>(kept) + (shares[layer] ? shares[layer].data()[i] : 0);
            if (std::exchange(amount, fresh) != fresh)
                changed.add(area.x + i % area.columns, area.z + i / area.columns);
        }
    }
    return store_paint(*hand, changed.area);
}

Result<Planes> Draft::read_paint(const Area& area) const {
    const Result<Overlay> edits = Overlay::load(world_, snapshot_, 0, heights_under(area, info()));
    ESKER_TRY(edits);
    Planes hand = edits->hand_paint(area);
    hand.resize(info().layers.size());
    return hand;
}

Status Draft::store_paint(const Planes& shares, const Area& area) {
    if (area.empty()) return {};
    note(heights_under(area, info()), {.paint = true});
    return rewrite_pages(area, true, [&](Page& page, const Area& part) {
        const Area own = paint_area_of(page.key, info().spacing / info().paint_spacing);
        const std::int64_t step = std::int64_t{1} << page.key.level;
        std::vector<HandPaint> layers;
        std::span<const HandPaint> old;
        if (page.paint) old = *page.paint;
        for (int layer = 0; layer < static_cast<int>(shares.size()); ++layer) {
            const Sparse<std::uint16_t>* before =
                !old.empty() && old.front().layer == layer ? &old.front().shares : nullptr;
            if (before != nullptr) old = old.subspan(1);
            if (before == nullptr && !shares[layer]) continue;
            Sparse<std::uint16_t> after = rewritten(before, own, part, [&](std::int64_t x, std::int64_t z) {
                const float share = shares[layer] ? *shares[layer].at(x * step, z * step) : 0;
                return share > 0 ? std::optional{static_cast<std::uint16_t>(share)} : std::nullopt;
            });
            if (!after.empty()) layers.push_back({layer, std::move(after)});
        }
        page.paint =
            layers.empty() ? nullptr : std::make_shared<const std::vector<HandPaint>>(std::move(layers));
    });
}

}  // namespace esker
