#include "recipe/detail_settings.hpp"

#include "base/errors.hpp"

namespace esker {
namespace {

Color usual_color(const DetailSettings& detail, const std::vector<LayerSettings>& layers) {
    constexpr Color grass{116, 142, 70};
    for (const LayerSettings& layer : layers) {
        if (!detail.layers.empty() && layer.name == detail.layers.front()) return layer.color.value_or(grass);
    }
    return grass;
}

}  // namespace

Form detail_form(DetailSettings& detail) {
    Form form{"Detail"};
    form.add("name", detail.name, "Unique; by default `detail1`, `detail2` and so on.");
    form.add("density", detail.density, {0, 1e6}, "per 100 m²", "Of ground that suits it fully.");
    form.add("distance", detail.distance, {0, 1e4}, "m", "How far from a viewer it is drawn.");
    form.add("size", detail.height, {0, 1e3}, "m", "How tall it stands.");
    form.add("color", detail.color, "By default that of its first `layer`, or else a green.");
    form.included.push_back(habitat_form(detail));
    return form;
}

Status complete_detail(std::vector<DetailSettings>& kinds, const std::vector<LayerSettings>& layers) {
    for (std::size_t i = 0; i < kinds.size(); ++i) {
        DetailSettings& detail = kinds[i];
        if (detail.name.empty()) detail.name = concat("detail", i + 1);
        for (std::size_t earlier = 0; earlier < i; ++earlier) {
            if (kinds[earlier].name != detail.name) continue;
            return bad_input("details ", earlier + 1, " and ", i + 1, " are both named ",
                             in_quotes(detail.name));
        }
        if (const Status known = check_layers(detail, layers); !known)
            return at_place(concat("detail ", in_quotes(detail.name)), known.error());
        detail.color = detail.color.value_or(usual_color(detail, layers));
    }
    return {};
}

}  // namespace esker
