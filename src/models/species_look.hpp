#pragma once

#include <string_view>

#include "esker/object.hpp"

namespace esker::models {

struct SpeciesLook {
    Color color;
    double size;  ///< Metres across at scale 1.
};

/// Of the built-in model that a kind gets if it has no rule.
SpeciesLook look_of_species(std::string_view kind);

}  // namespace esker::models
