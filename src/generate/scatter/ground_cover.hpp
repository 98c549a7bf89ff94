#pragma once

#include "esker/object.hpp"
#include "generate/scatter/habitat.hpp"

namespace esker {

/// One kind of ground detail: how fully it covers each cell.
class GroundCover {
public:
    static Result<GroundCover> create(const DetailSettings& settings, Builder& builder);

    const DetailKind& info() const { return info_; }
    /// The part of some cells outside which nothing grows.
    Area possible_cells(const Terrain& terrain, const Area& cells) const;
    /// Adds what `grow` reads.
    void needs(const Terrain& terrain, const Area& cells, Needs& needs) const;
    /// Writes the cover of the block's cells that have any into `cover`, which is laid out over `whole`.
    /// Gives a box around the ground of those cells, if there are some. The block's cells are all possible.
    Result<std::optional<Box>> grow(const Terrain& terrain, const Area& block, const Tiles& tiles,
                                    const Amendments* edits, const Area& whole,
                                    std::span<std::uint8_t> cover) const;

private:
    DetailKind info_;
    Habitat habitat_;
};

/// The least box that holds both, or the second if there is no first.
Box box_around(const std::optional<Box>& first, const Box& second);

}  // namespace esker
