#include "sync/authority/delta.hpp"

#include "base/errors.hpp"
#include "edit/draft.hpp"
#include "edit/history.hpp"
#include "sync/authority/keys.hpp"

namespace esker::sync::serving {
namespace {

using Places = std::vector<std::uint32_t>;
using PaintLayers = std::vector<HandPaint>;

template <class T>
const T& or_empty(const std::shared_ptr<const T>& part) {
    static const T none;
    return part ? *part : none;
}

const Sparse<std::uint16_t>& shares_of(const PaintLayers& layers, int layer) {
    static const Sparse<std::uint16_t> none;
    for (const HandPaint& one : layers) {
        if (one.layer == layer) return one.shares;
    }
    return none;
}

template <class T>
Places differing(const Sparse<T>& a, const Sparse<T>& b) {
    Places places;
    std::size_t i = 0;
    std::size_t j = 0;
    while (i < a.places.size() && j < b.places.size()) {
        if (a.places[i] != b.places[j]) {
            places.push_back(a.places[i] < b.places[j] ? a.places[i++] : b.places[j++]);
            continue;
        }
        if (a.values[i] != b.values[j]) places.push_back(a.places[i]);
        ++i;
        ++j;
    }
    places.insert(places.end(), a.places.data() + i, a.places.data() + a.places.size());
    places.insert(places.end(), b.places.data() + j, b.places.data() + b.places.size());
    return places;
}

Places differing(const PaintLayers& a, const PaintLayers& b) {
    Places all;
    for (int layer = 0; layer < max_layers; ++layer) {
        const Places own = differing(shares_of(a, layer), shares_of(b, layer));
        if (own.empty()) continue;
        Places both;
        std::set_union(all.begin(), all.end(), own.begin(), own.end(), std::back_inserter(both));
        all = std::move(both);
    }
    return all;
}

template <class T>
Sparse<T> only_at(const Sparse<T>& all, const Places& places) {
    Sparse<T> part;
    if (places.empty() || all.empty()) return part;
    part.places.reserve(lesser(places.size(), all.places.size()));
    part.values.reserve(part.places.capacity());
    auto at = std::lower_bound(all.places.begin(), all.places.end(), places.front());
    for (const std::uint32_t place : places) {
        while (at != all.places.end() && *at < place) ++at;
        if (at == all.places.end() || *at != place) continue;
        part.places.push_back(place);
        part.values.push_back(all.values[static_cast<std::size_t>(at - all.places.begin())]);
    }
    return part;
}

PaintLayers only_at(const PaintLayers& all, const Places& places) {
    PaintLayers part;
    for (const HandPaint& one : all) {
        Sparse<std::uint16_t> shares = only_at(one.shares, places);
        if (!shares.empty()) part.push_back({one.layer, std::move(shares)});
    }
    return part;
}

/// `all` with what `part` has, or lacks, at the places.
template <class T>
Sparse<T> spliced(const Sparse<T>& all, const Places& places, const Sparse<T>& part) {
    Sparse<T> fresh;
    const auto copy = [&fresh](const Sparse<T>& from, std::size_t i) {
        fresh.places.push_back(from.places[i]);
        fresh.values.push_back(from.values[i]);
    };
    std::size_t i = 0;
    std::size_t j = 0;
    for (const std::uint32_t place : places) {
        while (i < all.places.size() && all.places[i] < place) copy(all, i++);
        if (i < all.places.size() && all.places[i] == place) ++i;
        if (j < part.places.size() && part.places[j] == place) copy(part, j++);
    }
    while (i < all.places.size()) copy(all, i++);
    return fresh;
}

PaintLayers spliced(const PaintLayers& all, const Places& places, const PaintLayers& part) {
    PaintLayers fresh;
    for (int layer = 0; layer < max_layers; ++layer) {
        Sparse<std::uint16_t> shares = spliced(shares_of(all, layer), places, shares_of(part, layer));
        if (!shares.empty()) fresh.push_back({layer, std::move(shares)});
    }
    return fresh;
}

template <class T>
std::size_t bytes_held(const Sparse<T>& sparse) {
    return sparse.places.capacity() * sizeof(std::uint32_t) + sparse.values.capacity() * sizeof(T);
}

std::size_t bytes_held(const PaintLayers& layers) {
    std::size_t bytes = layers.capacity() * sizeof(HandPaint);
    for (const HandPaint& one : layers) bytes += bytes_held(one.shares);
    return bytes;
}

/// Gives the bytes that it takes.
template <class T>
std::size_t compare(const std::shared_ptr<const T>& before, const std::shared_ptr<const T>& after,
                    PartDelta<T>& delta) {
    if (before == after) return 0;
    delta.places = differing(or_empty(before), or_empty(after));
    delta.sides = {only_at(or_empty(before), delta.places), only_at(or_empty(after), delta.places)};
    constexpr std::size_t allocator_bytes = 5 * 16;
    return delta.places.capacity() * sizeof(std::uint32_t) + bytes_held(delta.sides[0]) +
           bytes_held(delta.sides[1]) + allocator_bytes;
}

void compare_objects(const Page& before, const Page& after, double spacing, PageDelta& delta) {
    if (before.objects.hash() == after.objects.hash()) return;
    before.objects.for_each_in(delta.key, delta.key.area(), [&](const ObjectChange& old) {
        const ObjectChange* now = after.objects.find(old.id, old.position, spacing);
        if (now == nullptr) delta.objects.push_back({old, std::nullopt});
        if (now != nullptr && now != &old && *now != old) delta.objects.push_back({old, *now});
    });
    after.objects.for_each_in(delta.key, delta.key.area(), [&](const ObjectChange& now) {
        if (before.objects.find(now.id, now.position, spacing) == nullptr)
            delta.objects.push_back({std::nullopt, now});
    });
}

/// False if the part is not as the other side left it.
template <class T>
bool move_part(std::shared_ptr<const T>& part, const PartDelta<T>& delta, std::size_t side) {
    if (delta.places.empty()) return true;
    if (only_at(or_empty(part), delta.places) != delta.sides[1 - side]) return false;
    T fresh = spliced(or_empty(part), delta.places, delta.sides[side]);
    part = fresh.empty() ? nullptr : std::make_shared<const T>(std::move(fresh));
    return true;
}

bool move_page(Page& page, const PageDelta& delta, std::size_t side, double spacing) {
    for (const auto& sides : delta.objects) {
        const ObjectChange& either = sides[0] ? *sides[0] : *sides[1];
        const ObjectChange* now = page.objects.find(either.id, either.position, spacing);
        if (now != nullptr ? sides[1 - side] != *now : sides[1 - side].has_value()) return false;
        if (sides[side]) page.objects.put(*sides[side], spacing);
        if (!sides[side]) page.objects.erase(either, spacing);
    }
    return move_part(page.heights, delta.heights, side) && move_part(page.holes, delta.holes, side) &&
           move_part(page.paint, delta.paint, side);
}

/// A sample shapes the cells around it, so one just outside the area counts too.
bool shapes(const Places& places, const Area& own, double spacing, const Rect& area) {
    const Rect near = with_margin(area, 0.999 * spacing);
    if (places.empty() || !touches(near, extent_of(own, spacing))) return false;
    return std::any_of(places.begin(), places.end(), [&](std::uint32_t place) {
        return touches(near,
                       extent_of({own.x + place % own.columns, own.z + place / own.columns, 1, 1}, spacing));
    });
}

}  // namespace

Delta delta_of(const Revision& revision, double spacing) {
    Delta delta{.areas = revision.report.areas};
    delta.pages.reserve(revision.steps.size());
    delta.bytes = sizeof delta + delta.areas.size() * sizeof(EditedArea);
    for (const auto& [before, after] : revision.steps) {
        PageDelta& page = delta.pages.emplace_back(PageDelta{after->key});
        compare_objects(*before, *after, spacing, page);
        delta.bytes += sizeof page + page.objects.capacity() * sizeof page.objects[0] +
                       compare(before->heights, after->heights, page.heights) +
                       compare(before->holes, after->holes, page.holes) +
                       compare(before->paint, after->paint, page.paint);
    }
    return delta;
}

bool intrudes(const Delta& delta, std::span<const Rect> areas, const WorldInfo& info) {
    for (const PageDelta& page : delta.pages) {
        if (page.key.level > 0) continue;
        const Area painted = paint_area_of(page.key, info.spacing / info.paint_spacing);
        for (const Rect& area : areas) {
            if (shapes(page.heights.places, page.key.area(), info.spacing, area) ||
                shapes(page.holes.places, page.key.area(), info.spacing, area) ||
                shapes(page.paint.places, painted, info.paint_spacing, area))
                return true;
            for (const auto& sides : page.objects) {
                const Position& at = (sides[0] ? sides[0] : sides[1])->position;
                if (touches(area, {at.x, at.z, at.x, at.z})) return true;
            }
        }
    }
    return false;
}

Result<Revision> retrace(World::State& world, const Snapshot& from, std::span<const Delta> stroke, bool back,
                         const std::string& author) {
    Draft draft{world, from, author};
    ByPage<Page> pages;
    for (std::size_t i = 0; i < stroke.size(); ++i) {
        const Delta& delta = stroke[back ? stroke.size() - 1 - i : i];
        for (const PageDelta& one : delta.pages) {
            if (!pages.contains(one.key)) {
                const Result<PagePointer> page = draft.page(one.key);
                ESKER_TRY(page);
                pages.emplace(one.key, **page);
            }
            if (!move_page(pages.at(one.key), one, back ? 0 : 1, world.info.spacing)) {
                return bad_input("the stroke cannot be ", back ? "undone" : "redone",
                                 ": somebody else has since changed the same ground");
            }
        }
        for (const EditedArea& area : delta.areas) add_area(draft.report().areas, area);
    }
    for (auto& [key, page] : pages) ESKER_TRY(draft.store(std::move(page)));
    std::vector<Stroke::Step> steps = draft.finish();
    Snapshot snapshot = steps.empty() ? from : draft.snapshot();
    return Revision{std::move(snapshot), std::move(steps), std::move(draft.report())};
}

}  // namespace esker::sync::serving
