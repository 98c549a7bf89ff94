#include "formats/tiles/seams.hpp"

#include <cmath>
#include <limits>

#include "base/errors.hpp"

namespace esker {
namespace {

/// Along each of the two numbers. Pairs whose edges are all level, as in the sea, do not count.
constexpr int pairs_to_study = 6;
/// Another arrangement must leave less than this share of the usual one's mismatch.
constexpr double arrangement_margin = 0.5;
// Edges are shared if they differ by less than this share of a step within the tiles. Tiles of an odd size,
// such as 2^n + 1, nearly always share them.
constexpr double odd_sharing = 0.5;
constexpr double even_sharing = 0.05;

enum Side { east_side, south_side, west_side, north_side };

/// The outermost line of samples on each side, and the one within it.
struct Rim {
    std::array<std::vector<float>, 4> outer;
    std::array<std::vector<float>, 4> inner;
};

Result<Rim> read_rim(const SourceTile& tile, const TileSetReader& reader) {
    const int rows = tile.header.rows;
    const int columns = tile.header.columns;
    Rim rim;
    ESKER_TRY(reader.read(tile, [&](int row, std::span<const float> values) {
        for (const int depth : {0, 1}) {
            auto& lines = depth == 0 ? rim.outer : rim.inner;
            lines[west_side].resize(rows);
            lines[east_side].resize(rows);
            lines[west_side][row] = values[std::min(depth, columns - 1)];
            lines[east_side][row] = values[std::max(columns - 1 - depth, 0)];
            if (row == std::min(depth, rows - 1)) lines[north_side].assign(values.begin(), values.end());
            if (row == std::max(rows - 1 - depth, 0)) lines[south_side].assign(values.begin(), values.end());
        }
        return Status{};
    }));
    return rim;
}

/// The mean, voids left out.
double gap_between(const std::vector<float>& a, const std::vector<float>& b) {
    if (a.size() != b.size()) return std::numeric_limits<double>::infinity();
    double sum = 0;
    double count = 0;
    for (std::size_t i = 0; i < a.size(); ++i) {
        const double gap = std::abs(double{a[i]} - b[i]);
        if (std::isnan(gap)) continue;
        sum += gap;
        ++count;
    }
    return sum / std::max(count, 1.0);
}

/// For each side on which the tile with the next number might lie.
struct Evidence {
    std::array<double, 4> across{};  ///< The mismatch between the two tiles.
    std::array<double, 4> within{};  ///< The step from one line to the next beside it.
};

Result<Evidence> gather_evidence(const std::map<TileIndex, const SourceTile*>& tiles, int number,
                                 const TileSetReader& reader, std::map<const SourceTile*, Rim>& rims) {
    std::vector<std::array<const SourceTile*, 2>> pairs;
    for (const auto& [index, tile] : tiles) {
        TileIndex next = index;
        ++next[number];
        if (const auto found = tiles.find(next); found != tiles.end()) pairs.push_back({tile, found->second});
    }
    Evidence evidence;
    int studied = 0;
    // From the middle on, since a map's edge is often sea.
    for (std::size_t i = 0; i < pairs.size() && studied < pairs_to_study; ++i) {
        const auto& pair = pairs[(i + pairs.size() / 2) % pairs.size()];
        for (const SourceTile* tile : pair) {
            if (rims.contains(tile)) continue;
            Result<Rim> rim = read_rim(*tile, reader);
            ESKER_TRY(rim);
            rims[tile] = *std::move(rim);
        }
        const Rim& a = rims[pair[0]];
        const Rim& b = rims[pair[1]];
        bool telling = false;
        for (const Side side : {east_side, south_side, north_side}) {
            const int facing = (side + 2) % 4;
            const double step =
                (gap_between(a.outer[side], a.inner[side]) + gap_between(b.outer[facing], b.inner[facing])) /
                2;
            evidence.across[side] += gap_between(a.outer[side], b.outer[facing]);
            evidence.within[side] += step;
            telling = telling || step > 0;
        }
        studied += telling ? 1 : 0;
    }
    return evidence;
}

}  // namespace

Result<Seams> study_seams(const std::map<TileIndex, const SourceTile*>& tiles, bool may_transpose,
                          const TileSetReader& reader) {
    std::map<const SourceTile*, Rim> rims;
    const Result<Evidence> first = gather_evidence(tiles, 0, reader, rims);
    ESKER_TRY(first);
    const Result<Evidence> second = gather_evidence(tiles, 1, reader, rims);
    ESKER_TRY(second);
    const auto total = [&](const Seams& seams, auto measure) {
        const Evidence& columns = seams.transposed ? *second : *first;
        const Evidence& rows = seams.transposed ? *first : *second;
        return (columns.*measure)[east_side] + (rows.*measure)[seams.northward ? north_side : south_side];
    };
    Seams best;
    double least = arrangement_margin * total(best, &Evidence::across);
    for (const Seams other : {Seams{false, true}, Seams{true, false}, Seams{true, true}}) {
        const double mismatch = total(other, &Evidence::across);
        if (mismatch >= least || (other.transposed && !may_transpose)) continue;
        best = other;
        least = mismatch;
    }
    const bool odd = tiles.begin()->second->header.columns % 2 == 1;
    const double across = total(best, &Evidence::across);
    const double within = total(best, &Evidence::within);
    best.shared = across == 0 && within == 0 ? odd : across < within * (odd ? odd_sharing : even_sharing);
    return best;
}

}  // namespace esker
