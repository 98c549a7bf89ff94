// The 8-bit maps of a bake. To add one, write its rows here and list it in `picture_kinds`.
#pragma once

#include "bake/preview.hpp"
#include "esker/bake.hpp"

namespace esker {

/// One row of a patch, and all that a picture may be made from.
struct RowInput {
    const Patch& patch;
    std::int64_t z;
    const BakeOptions& options;
    const Preview* preview;
    Simd simd;
    int part;              ///< Which picture, of a kind that has several.
    const Canopy* canopy;  ///< May be null.

    std::size_t first() const { return patch.index(patch.area.x, z); }
    std::size_t columns() const { return static_cast<std::size_t>(patch.area.columns); }
};

struct PictureKind {
    std::string_view name;
    int channels = 1;
    ReadOptions reads;
    void (*write_row)(const RowInput& input, std::uint8_t* pixels) = nullptr;
    std::string_view decoding;  ///< For the manifest.
};

std::span<const PictureKind> picture_kinds();

inline constexpr int layers_per_splat = 4;

}  // namespace esker
