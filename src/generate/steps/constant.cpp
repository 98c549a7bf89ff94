#include "generate/steps/height_step.hpp"

namespace esker {
namespace {

struct ConstantStep : HeightStep {
    double value = 0;

    Form form() override {
        Form form;
        form.add("value", value, limits::height, "m", "A height, or a factor if the blend is `multiply`.");
        return form;
    }

    Result<Operation> build(Builder& /*builder*/) const override {
        return Operation{[height = static_cast<float>(value)](const Work& work, const Plane& /*heights*/) {
            return Outcome{Plane{work.area(), height}};
        }};
    }
};

}  // namespace

StepKind constant_step() {
    return {"constant", make_step<ConstantStep>, Blend::add,
            "One value everywhere: lifts, scales, caps or levels."};
}

}  // namespace esker
