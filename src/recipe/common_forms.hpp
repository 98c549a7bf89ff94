// Settings that several tables of a recipe share.
#pragma once

#include <array>

#include "noise/noise.hpp"
#include "recipe/form.hpp"
#include "sampling/shape.hpp"

namespace esker {

Form noise_form(Noise& noise);
Form shape_form(Shape& shape);

/// What a band can test.
enum class Quantity { height, relative_height, slope, curvature, flow, sediment, wear, dug_depth };
inline constexpr int quantity_count = 8;

/// Where something applies, from 0 to 1: the product of all that is set.
struct MaskSettings {
    /// 1 inside the range, falling linearly to 0 over `edge` outside it.
    struct Band {
        std::optional<Range> range;
        std::optional<double> edge;
    };
    struct NoiseBand {
        Noise noise;
        Range range{0, limits::infinity};
        double edge = 0.2;
    };
    struct Image {
        std::string path;
        std::optional<Point> centre;
        std::optional<Point> size;
    };

    MaskSettings();

    std::array<Band, quantity_count> bands;
    std::vector<std::string> biomes;
    std::optional<NoiseBand> noise;
    std::optional<Image> image;
    Shape shape;
    double edge = 20;  ///< Metres, outside the shape.
    bool invert = false;

    Band& band(Quantity quantity) { return bands[static_cast<int>(quantity)]; }
    const Band& band(Quantity quantity) const { return bands[static_cast<int>(quantity)]; }
    /// Whether it is 1 everywhere because nothing is set.
    bool empty() const;
};

Form mask_form(MaskSettings& mask);

}  // namespace esker
