// Generated images for the built-in models. All are nearly grey, as a model's vertices give the colour.
#pragma once

#include "models/image.hpp"

namespace esker::models {

// Foliage grows from the middle of the edge v = 0.
Image needle_bough();
/// `length` is that of a leaf, as a share of the image's.
Image leafy_twig(float length, bool lobed);
Image willow_strands();
Image palm_frond();
Image blades(bool cattails);

// These repeat. Bark runs along v.
Image furrowed_bark();
Image birch_bark();
Image ringed_bark();
/// One rib of a cactus, with its crest at u = 0.
Image cactus_rib();
Image weathered_stone();

}  // namespace esker::models
