// Walking a track through pages, and down their trees. At each level it takes the columns of squares across
// its major axis in turn, and in each the one to three squares that it touches.
#include "world/rays/trace.hpp"

namespace esker {
namespace {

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
                const auto inside = [&](const Slab& slab) { return shared_part(over, track_.within(slab)); };
                const std::shared_ptr<const RayPage> page = pages.find(
                    track_.along_z ? minor.page(row) : major.page(column),
                    track_.along_z ? major.page(column) : minor.page(row),
                    [&](const Slab& slab) { return !inside(slab).empty(); }, status);
                ESKER_TRY(status);
                if (!page) continue;
                if (const Stretch near = inside(page->whole); !near.empty())
                    descend<side / RayPage::branching>(*page, column, row, near);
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

    /// Goes through a parent's children, of `Side` cells, along a stretch that lies within the parent.
    template <int Side>
    void descend(const RayPage& page, int parent_column, int parent_row, const Stretch& stretch) {
        const TrackAxis& major = track_.major;
        const TrackAxis& minor = track_.minor;
        constexpr int count = RayPage::branching;
        const int last_column = lesser(major.last_at<Side>(stretch.last), (parent_column + 1) * count - 1);
        for (int column = greater(major.first_at<Side>(stretch.first), parent_column * count);
             column <= last_column; ++column) {
            const Stretch across = shared_part(major.within<Side>(column), stretch);
            if (across.first > last_) return;
            const int last_row = lesser(minor.last_at<Side>(across.last), (parent_row + 1) * count - 1);
            for (int row = greater(minor.first_at<Side>(across.first), parent_row * count); row <= last_row;
                 ++row) {
                if constexpr (Side == 1) {
                    meet(page, column, row);
                } else {
                    const Slab* slabs = Side == RayPage::branching ? page.fine.data() : page.coarse.data();
                    const Slab& slab = slabs[place<Side>(column, row, RayPage::cells / Side)];
                    const Stretch near = shared_part(shared_part(across, minor.within<Side>(row)),
                                                     shared_part(track_.within(slab), {0, last_}));
                    if (!near.empty()) descend<Side / count>(page, column, row, near);
                }
            }
        }
    }

    /// What a cell answers depends on the track alone, not on how the tree cut it.
    void meet(const RayPage& page, int column, int row) {
        const Stretch inside =
            shared_part(shared_part(track_.major.within<1>(column), track_.minor.within<1>(row)), {0, 1});
        if (inside.empty()) return;
        const float* first = &page.heights[place<1>(column, row, RayPage::samples)];
        const int step = track_.along_z ? RayPage::samples : 1;
        constexpr int diagonal = RayPage::samples + 1;
        const std::optional<Contact> contact = meet_cell(
            track_, column, row, inside, {first[0], first[step], first[diagonal - step], first[diagonal]});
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
