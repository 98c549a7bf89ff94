#pragma once

#include <algorithm>
#include <cassert>
#include <cstring>
#include <memory>
#include <span>

#include "base/area.hpp"

namespace esker {

/// The lanes of the widest vector. A kernel may read and write this far past the end of a plane.
inline constexpr int widest_vector = 16;

/// Floats over an area, row by row without gaps, addressed by global sample index.
class Plane {
public:
    Plane() = default;

    /// Leaves the samples unset.
    explicit Plane(const Area& area) : area_(area), values_(new float[size() + widest_vector]) {
        std::fill_n(values_.get() + size(), widest_vector, 0.0F);
    }

    Plane(const Area& area, float value) : Plane(area) { std::fill_n(values_.get(), size(), value); }

    explicit operator bool() const { return values_ != nullptr; }
    const Area& area() const { return area_; }
    int columns() const { return static_cast<int>(area_.columns); }
    int rows() const { return static_cast<int>(area_.rows); }
    std::size_t size() const { return static_cast<std::size_t>(area_.count()); }

    float* data() { return values_.get(); }
    const float* data() const { return values_.get(); }
    std::span<float> values() { return {data(), size()}; }
    std::span<const float> values() const { return {data(), size()}; }

    float* at(std::int64_t x, std::int64_t z) { return data() + offset(x, z); }
    const float* at(std::int64_t x, std::int64_t z) const { return data() + offset(x, z); }

    /// Copies in the samples that `source`, laid out over `source_area`, shares with this plane.
    void paste(const Area& source_area, const float* source) { paste(source_area, source, source_area); }
    /// The same, within a part of the source.
    void paste(const Plane& source, const Area& part) { paste(source.area_, source.data(), part); }

    /// A copy of part of this plane.
    Plane cropped(const Area& part) const {
        assert(covers(area_, part));
        Plane result{part};
        result.paste(area_, data());
        return result;
    }

private:
    void paste(const Area& source_area, const float* source, const Area& part) {
        assert(covers(source_area, part));
        const Area common = overlap(area_, part);
        if (common.empty()) return;
        source += (common.z - source_area.z) * source_area.columns + (common.x - source_area.x);
        for (std::int64_t z = common.z; z < common.end_z(); ++z, source += source_area.columns) {
            std::memcpy(at(common.x, z), source, static_cast<std::size_t>(common.columns) * sizeof(float));
        }
    }

    std::size_t offset(std::int64_t x, std::int64_t z) const {
        assert(area_.contains(x, z));
        return static_cast<std::size_t>((z - area_.z) * area_.columns + (x - area_.x));
    }

    Area area_;
    std::unique_ptr<float[]> values_;
};

/// The bytes of so many planes over an area.
constexpr std::size_t bytes_of_planes(int count, const Area& area) {
    return static_cast<std::size_t>(area.count() + widest_vector) * count * sizeof(float);
}

}  // namespace esker
