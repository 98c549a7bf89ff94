// To add a step, derive from HeightStep in a new file, and list it in step_kinds.cpp.
#pragma once

#include "base/simd.hpp"
#include "generate/builder.hpp"

namespace esker {

class HeightStep : public StepSettings {
public:
    /// The operation keeps copies of what it needs, since the settings may go before it.
    virtual Result<Operation> build(Builder& builder) const = 0;
    virtual bool is_erosion() const { return false; }
    /// The grid that gives a world its spacing and bounds by default, if this step has one.
    virtual Result<std::optional<GridPlacement>> world_file(Files& /*files*/) const {
        return std::optional<GridPlacement>{};
    }
};

template <class Step>
std::shared_ptr<StepSettings> make_step() {
    return std::make_shared<Step>();
}

std::span<const StepKind> step_kinds();

}  // namespace esker
