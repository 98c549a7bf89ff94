// What edits leave behind. Pages are immutable once they are published.
#pragma once

#include <array>
#include <memory>
#include <string>
#include <vector>

#include "base/area.hpp"
#include "esker/object.hpp"

namespace esker {

inline constexpr int page_side = 64;

/// 64 x 64 samples of a level. Pages above level 0 repeat those of its samples that lie on their lattice, so
/// that far ground can be drawn without the pages under it.
struct PageKey {
    int level = 0;
    std::int64_t x = 0;
    std::int64_t z = 0;

    Area area() const { return {x * page_side, z * page_side, page_side, page_side}; }
    bool operator==(const PageKey&) const = default;
    /// By level, then row by row.
    bool operator<(const PageKey& other) const {
        return level != other.level ? level < other.level : z != other.z ? z < other.z : x < other.x;
    }
};

/// The samples of the paint lattice, of the page's level, that belong to a page. `ratio` is the heights'
/// spacing over the paint's.
Area paint_area_of(const PageKey& key, double ratio);

/// Values for some samples of an area.
template <class T>
struct Sparse {
    std::vector<std::uint32_t> places;  ///< Row times the area's columns, plus column. Strictly rising.
    std::vector<T> values;

    bool empty() const { return places.empty(); }
    bool operator==(const Sparse&) const = default;
};

enum class Opening : std::uint8_t { hole = 1, filled = 2 };

/// One layer's share of each paint sample, from 1 to 65535. A sample's shares sum to 65535 at most.
struct HandPaint {
    int layer = 0;
    Sparse<std::uint16_t> shares;  ///< Never empty.
    bool operator==(const HandPaint&) const = default;
};

/// How an object differs from what the recipe scatters.
struct ObjectChange {
    enum class Kind : std::uint8_t {
        added,
        felled,   ///< A generated one was removed. Only the id, x and z count.
        cleared,  ///< Likewise, but by a rebake, which may bring it back.
        baked,  ///< A rebake generated it. `asset` is the name of its scatter rule, and `rotation` is unused.
    };

    Kind kind = Kind::added;
    std::uint64_t id = 0;
    Position position;
    std::string asset;
    Rotation rotation;
    float yaw = 0;  ///< Of a baked one.
    float scale = 1;
    Trunk trunk;  ///< Scaled already.
    float lean = 0;
    std::uint32_t group = 0;
    bool grounded = false;  ///< Whether it follows the ground, which was at `ground` when it was added.
    float ground = 0;
    bool operator==(const ObjectChange&) const = default;
};

/// A page's object changes, in buckets of 4 x 4 cells that copies share. So changing one costs the same
/// however many there are.
class PageObjects {
public:
    /// `spacing` is the world's. Each change lies in the page, and replaces any earlier one with its id and
    /// place.
    void put(const ObjectChange& change, double spacing);
    void erase(const ObjectChange& change, double spacing);
    const ObjectChange* find(std::uint64_t id, const Point& at, double spacing) const;

    /// Calls `take(change)` for those in some cells of the world, and for a few beside them, in a fixed
    /// order.
    template <class Take>
    void for_each_in(const PageKey& page, const Area& cells, const Take& take) const {
        const Area inside = overlap(cells, page.area());
        if (inside.empty() || count_ == 0) return;
        const Area buckets = tiles_under(
            {inside.x - page.area().x, inside.z - page.area().z, inside.columns, inside.rows}, bucket_side);
        for (auto z = static_cast<std::size_t>(buckets.z); z < static_cast<std::size_t>(buckets.end_z());
             ++z) {
            for (auto x = static_cast<std::size_t>(buckets.x);
                 rows_[z] && x < static_cast<std::size_t>(buckets.end_x()); ++x) {
                if (const auto& bucket = (*rows_[z])[x]) {
                    for (const ObjectChange& change : *bucket) take(change);
                }
            }
        }
    }

    std::size_t count() const { return count_; }
    /// The sum of the changes' hashes.
    std::uint64_t hash() const { return hash_; }

private:
    static constexpr int bucket_side = 4;
    using Bucket = std::vector<ObjectChange>;  ///< In order of id.
    using Row = std::array<std::shared_ptr<const Bucket>, page_side / bucket_side>;

    void replace(const ObjectChange& change, double spacing, bool keep);

    std::array<std::shared_ptr<const Row>, page_side / bucket_side> rows_;
    std::size_t count_ = 0;
    std::uint64_t hash_ = 0;
};

/// The page whose cells hold a point.
PageKey page_at(const Point& point, double spacing);

/// Each part is shared with the page's earlier revisions until it changes, and is null if it is empty.
struct Page {
    PageKey key;
    /// Finite. On level 0 the heights themselves; above it, their differences from the generated level 0.
    std::shared_ptr<const Sparse<float>> heights;
    std::shared_ptr<const Sparse<Opening>> holes;
    std::shared_ptr<const std::vector<HandPaint>> paint;  ///< In order of layer, over `paint_area_of`.
    PageObjects objects;                                  ///< On level 0 alone.

    // Of the last change. They are no part of the hash.
    std::uint64_t revision = 0;
    std::string author;
    std::int64_t time = 0;  ///< Seconds since 1970, UTC.

    bool empty() const { return !heights && !holes && !paint && objects.count() == 0; }
    /// Of the key and the parts, and the same on every machine. 0 for an empty page.
    std::uint64_t hash() const;
    std::size_t bytes() const;
};

using PagePointer = std::shared_ptr<const Page>;

}  // namespace esker
