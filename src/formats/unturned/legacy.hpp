// The two grounds of a map from before landscape tiles, and the game's rules for converting them.
#pragma once

#include <functional>
#include <vector>

#include "formats/unturned/records.hpp"

namespace esker::unturned {

/// A square PNG, turned to the world's axes.
struct Texels {
    int side = 0;  ///< 0 if there is no file.
    std::vector<std::uint8_t> rgba;

    const std::uint8_t* at(std::int64_t x, std::int64_t z) const {
        return &rgba[4 * ((side - 1 - x) * side + z)];
    }
};

/// The bytes as they are stored, with no gamma and no premultiplying.
Result<Texels> parse_texels(std::string_view png, int side);

class LegacyGrounds {
public:
    /// Gives a file by its name within the map, or nothing if it is not there.
    using Files = std::function<Result<std::optional<std::string>>(const std::string& name)>;

    /// `size` is in metres. Errors name the file.
    static Result<LegacyGrounds> read(int size, const Files& files);

    /// Tiles run from minus this to one less than this.
    int tile_reach() const { return size_ / 1024 / 2 + 1; }
    TileBytes tile(const Coord& coord) const;

private:
    struct Ground {
        double reach = 0;  ///< Metres from the origin to an edge.
        int side = 0;
        std::vector<float> heights;  ///< Metres, along x and then along z.
        std::array<Texels, 2> weights;

        double height(double x, double z) const;
        void copy_weights(double x, double z, char* slots) const;
    };

    Status read_ground(std::size_t which, bool of_floats, const Files& files);
    bool is_outside(double x, double z) const {
        return std::max(std::abs(x), std::abs(z)) > grounds_[0].reach;
    }

    int size_ = 0;
    std::array<Ground, 2> grounds_;  ///< The map, and its surroundings.
};

}  // namespace esker::unturned
