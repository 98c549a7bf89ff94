// The generators of the built-in models. Each makes one about 1 m wide, of a linear colour.
#pragma once

#include "models/model.hpp"

namespace esker::models {

Model pine(const glm::vec3& color);
Model spruce(const glm::vec3& color);
Model oak(const glm::vec3& color);
Model birch(const glm::vec3& color);
Model willow(const glm::vec3& color);
Model bush(const glm::vec3& color);

Model palm(const glm::vec3& color);
Model cactus(const glm::vec3& color);
Model reeds(const glm::vec3& color);
Model tussock(const glm::vec3& color);
Model stump(const glm::vec3& color);
Model boulder(const glm::vec3& color);

}  // namespace esker::models
