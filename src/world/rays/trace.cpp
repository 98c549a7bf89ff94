// Walking a track through pages, their blocks and their cells. At each level it takes the columns of squares
// across its major axis in turn, and in each the one to three squares that it touches.
#include "world/rays/trace.hpp"

#include "base/simd.hpp"

namespace esker {
namespace {

/// A square of some level, and the stretch of the track that matters there.
struct Square {
    int column;
    int row;
    Stretch stretch;
};

void prefetch([[maybe_unused]] const void* address) {
#ifdef __GNUC__
    __builtin_prefetch(address);
#endif
}

/// It is built for each way that a track can run, so that its inner loops choose nothing.
template <bool AlongZ, bool Falling>
class Tracer {
public:
    Tracer(const Track& track, double last, std::optional<Contact>& contact)
        : track_(track), last_(last), contact_(contact) {}

    void run(PageFinder& pages, Status& status) {
        constexpr int side = RayPage::cells;
        const TrackAxis& major = track_.major;
        const TrackAxis& minor = track_.minor;
        for (int column = major.first_at<side>(0);; ++column) {
            const Stretch across = shared_part(major.within<side>(column), {0, last_});
            if (across.first > last_) return;
            if (across.empty()) continue;
            const int last_row = minor.last_at<side>(across.last);
            for (int row = minor.first_at<side>(across.first); row <= last_row; ++row) {
                const Stretch over = shared_part(shared_part(across, minor.within<side>(row)), {0, last_});
                if (over.empty()) continue;
                const auto inside = [&](const Slab& slab) {
                    return shared_part(over, between(slab.low, slab.high));
                };
                const std::shared_ptr<const RayPage> page = pages.find(
                    AlongZ ? minor.page(row) : major.page(column),
                    AlongZ ? major.page(column) : minor.page(row),
                    [&](const Slab& slab) { return !inside(slab).empty(); }, status);
                if (!status) return;
                if (!page) continue;
                prefetch(&page->block_slabs[page->block_slabs.size() / 2]);
                prefetch(&page->block_slabs.back());
                if (const Stretch near = inside(page->whole); !near.empty())
                    enter_page(*page, {column, row, near});
            }
        }
    }

private:
    /// From the shares at which the track passes a bottom and a top. Empty if those are the wrong way round.
    static Stretch in_order(double at_bottom, double at_top) {
        return Falling ? Stretch{at_top, at_bottom} : Stretch{at_bottom, at_top};
    }

    Stretch between(double low, double high) const {
        return in_order(track_.y.reaches(low), track_.y.reaches(high));
    }

    /// Where a square is in a list of its page that has `width` entries to a row.
    template <int Side>
    int place(int column, int row, int width) const {
        const int major = track_.major.in_page<Side>(column);
        const int minor = track_.minor.in_page<Side>(row);
        return major * (AlongZ ? width : 1) + minor * (AlongZ ? 1 : width);
    }

    /// Calls `enter(square)` for the squares of `Side` cells whose slabs the track passes through, within a
    /// parent that has `Count` of them a side. `in_slab(column, row, other_row)` gives the stretch at the
    /// height of either of two slabs.
    template <int Side, int Count, class InSlab, class Enter>
    void sweep(const Square& parent, const InSlab& in_slab, const Enter& enter) {
        const TrackAxis& major = track_.major;
        const TrackAxis& minor = track_.minor;
        const int first_column = greater(major.first_at<Side>(parent.stretch.first), parent.column * Count);
        const int last_column =
            lesser(major.last_at<Side>(parent.stretch.last), (parent.column + 1) * Count - 1);
        const int lowest_row = parent.row * Count;
        const int highest_row = lowest_row + Count - 1;
        Stretch column_stretch = major.within<Side>(first_column);
        const double stride = Side * major.pace;
        for (int column = first_column; column <= last_column; ++column) {
            const Stretch across = shared_part(column_stretch, parent.stretch);
            column_stretch = {column_stretch.first + stride, column_stretch.last + stride};
            if (across.first > last_) return;
            const int first_row = clamped(minor.first_at<Side>(across.first), lowest_row, highest_row);
            const int last_row = clamped(minor.last_at<Side>(across.last), lowest_row, highest_row);
            // One test for the whole column saves a loop whose length is hard to predict.
            const Stretch either = in_slab(column, first_row, last_row);
            // It comes first, as a void can make it NaN.
            if (shared_part(either, across).empty() && last_row - first_row < 2) continue;
            for (int row = first_row; row <= last_row; ++row) {
                const Stretch near =
                    shared_part(shared_part(across, minor.within<Side>(row)), in_slab(column, row, row));
                if (!near.empty()) enter(Square{column, row, near});
            }
        }
    }

    void enter_page(const RayPage& page, const Square& square) {
        const double bottom = track_.y.reaches(page.whole.low);
        const double notch = page.notch * track_.y.pace;
        const auto in_slab = [&](int column, int row, int other_row) {
            const auto slab_in = [&](int line) {
                return page.block_slabs[place<RayPage::block_cells>(column, line, RayPage::blocks)];
            };
            const RayPage::Notches one = slab_in(row);
            const RayPage::Notches other = slab_in(other_row);
            return in_order(bottom + notch * std::min<int>(one[0], other[0]),
                            bottom + notch * std::max<int>(one[1], other[1]));
        };
        sweep<RayPage::block_cells, RayPage::blocks>(square, in_slab,
                                                     [&](const Square& block) { enter_block(page, block); });
    }

    void enter_block(const RayPage& page, const Square& block) {
        constexpr int side = RayPage::block_cells;
        // Waiting for heights is much of a ray's time, so the block's rows are loaded all at once.
        const float* heights = &page.heights[place<side>(block.column, block.row, RayPage::samples) * side];
        for (int z = 0; z <= side; ++z) {
            prefetch(heights + z * RayPage::samples);
            prefetch(heights + z * RayPage::samples + side);
        }
        const auto in_slab = [&](int column, int row, int other_row) {
            const auto slab_in = [&](int line) {
                const auto [first, major, minor, last] = corners(page, column, line);
                return Slab{lesser(lesser(first, last), lesser(major, minor)),
                            greater(greater(first, last), greater(major, minor))};
            };
            const Slab one = slab_in(row);
            const Slab other = slab_in(other_row);
            return between(lesser(one.low, other.low) - page.slack,
                           greater(one.high, other.high) + page.slack);
        };
        sweep<1, side>(block, in_slab, [&](const Square& cell) { meet(page, cell.column, cell.row); });
    }

    /// In the order of `CellCorners`.
    std::array<float, 4> corners(const RayPage& page, int column, int row) const {
        const float* first = &page.heights[place<1>(column, row, RayPage::samples)];
        const int step = AlongZ ? RayPage::samples : 1;
        constexpr int diagonal = RayPage::samples + 1;
        return {first[0], first[step], first[diagonal - step], first[diagonal]};
    }

    /// What a cell answers depends on the track alone, not on how the slabs cut it.
    void meet(const RayPage& page, int column, int row) {
        const Stretch inside =
            shared_part(shared_part(track_.major.within<1>(column), track_.minor.within<1>(row)), {0, 1});
        if (inside.empty()) return;
        const auto [first, major, minor, last] = corners(page, column, row);
        const std::optional<Contact> contact =
            meet_cell(track_, column, row, inside, {first, major, minor, last});
        if (!contact || contact->share > last_) return;
        contact_.emplace(Contact{contact->share, contact->height, contact->rise_major, contact->rise_minor});
        last_ = contact->share;
    }

    const Track& track_;
    double last_;  ///< Nothing beyond this share matters.
    std::optional<Contact>& contact_;
};

template <bool AlongZ, bool Falling>
Status run_tracer(const Track& track, double last, PageFinder& pages, Simd simd,
                  std::optional<Contact>& found) {
    Status status;
    // Though it fills no lanes, it gains from the wider paths' shorter instructions.
    for_each_lane(simd, 1, [&](std::ptrdiff_t) {
        Tracer<AlongZ, Falling>{track, last, found}.run(pages, status);
    });
    return status;
}

}  // namespace

Status trace(const Track& track, double last, PageFinder& pages, Simd simd, std::optional<Contact>& found) {
    static constexpr std::array tracers{run_tracer<false, false>, run_tracer<false, true>,
                                        run_tracer<true, false>, run_tracer<true, true>};
    return tracers[(track.along_z ? 2 : 0) + (track.y.pace < 0 ? 1 : 0)](track, last, pages, simd, found);
}

}  // namespace esker
