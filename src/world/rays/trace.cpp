// Walking a track through pages, their blocks and their cells. At each level it takes the columns of squares
// across its major axis in turn, and in each the one to three squares that it touches.
#include "world/rays/trace.hpp"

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

class Tracer {
public:
    Tracer(const Track& track, double last) : track_(track), last_(last) {}

    Result<std::optional<Contact>> run(PageFinder& pages) {
        Status status;
        constexpr int side = RayPage::cells;
        const TrackAxis& major = track_.major;
        const TrackAxis& minor = track_.minor;
        for (int column = major.first_at<side>(0);; ++column) {
            const Stretch across = shared_part(major.within<side>(column), {0, last_});
            if (across.first > last_) return contact_;
            if (across.empty()) continue;
            const int last_row = minor.last_at<side>(across.last);
            for (int row = minor.first_at<side>(across.first); row <= last_row; ++row) {
                const Stretch over = shared_part(shared_part(across, minor.within<side>(row)), {0, last_});
                if (over.empty()) continue;
                const auto inside = [&](const Slab& slab) {
                    return shared_part(over, track_.within(slab.low, slab.high));
                };
                const std::shared_ptr<const RayPage> page = pages.find(
                    track_.along_z ? minor.page(row) : major.page(column),
                    track_.along_z ? major.page(column) : minor.page(row),
                    [&](const Slab& slab) { return !inside(slab).empty(); }, status);
                ESKER_TRY(status);
                if (!page) continue;
                prefetch(&page->block_slabs[page->block_slabs.size() / 2]);
                prefetch(&page->block_slabs.back());
                if (const Stretch near = inside(page->whole); !near.empty())
                    enter_page(*page, {column, row, near});
            }
        }
    }

private:
    /// Where a square is in a list of its page that has `width` entries to a row.
    template <int Side>
    int place(int column, int row, int width) const {
        const int major = track_.major.in_page<Side>(column);
        const int minor = track_.minor.in_page<Side>(row);
        return major * (track_.along_z ? width : 1) + minor * (track_.along_z ? 1 : width);
    }

    /// Calls `enter(square)` for the squares of `Side` cells whose slabs the track passes through, within a
    /// parent that has `Count` of them a side. `in_slab(column, row)` gives the stretch at the height of a
    /// slab.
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
            const Stretch one = in_slab(column, first_row);
            const Stretch other = in_slab(column, last_row);
            const Stretch either{lesser(one.first, other.first), greater(one.last, other.last)};
            // It comes first, as a void can make it NaN.
            if (shared_part(either, across).empty() && last_row - first_row < 2) continue;
            for (int row = first_row; row <= last_row; ++row) {
                const Stretch near =
                    shared_part(shared_part(across, minor.within<Side>(row)), in_slab(column, row));
                if (!near.empty()) enter(Square{column, row, near});
            }
        }
    }

    void enter_page(const RayPage& page, const Square& square) {
        const double bottom = track_.y.reaches(page.whole.low);
        const double notch = page.notch * track_.y.pace;
        const int falling = notch < 0 ? 1 : 0;
        const auto in_slab = [&](int column, int row) {
            const RayPage::Notches& slab =
                page.block_slabs[place<RayPage::block_cells>(column, row, RayPage::blocks)];
            return Stretch{bottom + notch * slab[falling], bottom + notch * slab[1 - falling]};
        };
        sweep<RayPage::block_cells, RayPage::blocks>(square, in_slab,
                                                     [&](const Square& block) { enter_block(page, block); });
    }

    void enter_block(const RayPage& page, const Square& block) {
        constexpr int side = RayPage::block_cells;
        // Waiting for heights is much of a ray's time, so the block's rows are loaded all at once.
        const float* heights = &page.heights[place<side>(block.column, block.row, RayPage::samples) * side];
        for (int z = 0; z <= side; ++z) prefetch(heights + z * RayPage::samples + side / 2);
        const auto in_slab = [&](int column, int row) {
            const auto [first, major, minor, last] = corners(page, column, row);
            return track_.within(lesser(lesser(first, last), lesser(major, minor)) - page.slack,
                                 greater(greater(first, last), greater(major, minor)) + page.slack);
        };
        sweep<1, side>(block, in_slab, [&](const Square& cell) { meet(page, cell.column, cell.row); });
    }

    /// In the order of `CellCorners`.
    std::array<float, 4> corners(const RayPage& page, int column, int row) const {
        const float* first = &page.heights[place<1>(column, row, RayPage::samples)];
        const int step = track_.along_z ? RayPage::samples : 1;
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
        contact_ = contact;
        last_ = contact->share;
    }

    const Track track_;
    double last_;  ///< Nothing beyond this share matters.
    std::optional<Contact> contact_;
};

}  // namespace

Result<std::optional<Contact>> trace(const Track& track, double last, PageFinder& pages) {
    return Tracer{track, last}.run(pages);
}

}  // namespace esker
