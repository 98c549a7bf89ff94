#include "generate/steps/height_step.hpp"

namespace esker {

// Each is defined in the file of its name. The first is the default.
#define ESKER_STEPS(STEP) \
    STEP(noise)           \
    STEP(file)            \
    STEP(constant)        \
    STEP(curve)           \
    STEP(terrace)         \
    STEP(island)          \
    STEP(biomes)          \
    STEP(fluvial)         \
    STEP(hydraulic)       \
    STEP(thermal)         \
    STEP(tidal)           \
    STEP(pad)             \
    STEP(road)

#define ESKER_DECLARE(name) StepKind name##_step();
ESKER_STEPS(ESKER_DECLARE)

std::span<const StepKind> step_kinds() {
#define ESKER_LIST(name) name##_step(),
    static const StepKind kinds[] = {ESKER_STEPS(ESKER_LIST)};
    return kinds;
}

}  // namespace esker
