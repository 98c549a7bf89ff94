// The recipe reference, written from the declarations of the settings.
#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "recipe/recipe_data.hpp"

namespace esker {
namespace {

std::string link_to(std::string_view title) {
    std::string anchor = lower_case(title);
    std::replace(anchor.begin(), anchor.end(), ' ', '-');
    return concat("[", title, "](#", anchor, ")");
}

std::string literal(bool value) {
    return value ? "true" : "false";
}
std::string literal(int value) {
    return concat(value);
}
std::string literal(std::int64_t value) {
    return concat(value);
}
std::string literal(double value) {
    return concat(value);
}
std::string literal(const std::string& text) {
    return text.empty() ? "" : in_quotes(text);
}
std::string literal(const Color& /*never_a_default*/) {
    return {};
}
std::string literal(const Point& point) {
    return concat("[", point.x, ", ", point.z, "]");
}
std::string literal(const Range& range) {
    return literal(Point{range.low, range.high});
}

template <class T>
std::string literal(const std::optional<T>& value) {
    return value ? literal(*value) : "";
}

template <class T>
std::string literal(const std::vector<T>& values) {
    std::string text;
    for (const T& value : values) text += (text.empty() ? "[" : ", ") + literal(value);
    return text.empty() ? text : text + "]";
}

std::string default_of(const Field& field) {
    const std::string text = std::visit(
        Overloaded{[](const auto* value) { return literal(*value); },
                   [](const Field::Size& size) {
                       return literal(size.value != nullptr ? *size.value : *size.optional);
                   },
                   [](const Field::Choice& choice) { return in_quotes(choice.names[choice.chosen]); },
                   [](const Field::Table&) { return std::string{}; },
                   [](const Field::Tables&) { return std::string{}; }},
        field.target);
    return text.empty() ? text : concat("`", text, "`");
}

class Page {
public:
    void add(std::string_view heading, std::string_view intro, const Form& form) {
        std::vector<Form> inner = form.included;
        text_ += concat("\n### ", heading, "\n\n", intro, intro.empty() ? "" : "\n\n");
        if (!form.fields.empty()) text_ += "| Key | Default | Values | Meaning |\n|---|---|---|---|\n";
        for (const Field& field : form.fields) {
            const std::string fallback = default_of(field);
            text_ += concat("| `", field.name, "` | ", fallback, " | ", values_of(field, inner), " | ",
                            field.help, " |\n");
        }
        for (const Form& part : form.included)
            text_ += concat("\nAlso the keys of ", link_to(part.title), ".\n");
        for (const Form& part : inner) add_once(part);
    }

    void add_once(const Form& form) {
        if (std::find(described_.begin(), described_.end(), form.title) != described_.end()) return;
        described_.push_back(form.title);
        add(form.title, "", form);
    }

    const std::string& text() const { return text_; }

private:
    static std::string values_of(const Field& field, std::vector<Form>& inner) {
        if (const auto* choice = std::get_if<Field::Choice>(&field.target))
            return alternatives(choice->names);
        if (const auto* table = std::get_if<Field::Table>(&field.target)) {
            return link_to(inner.emplace_back(table->open()).title);
        }
        const auto [low, high] = field.limits;
        if (const auto* tables = std::get_if<Field::Tables>(&field.target)) {
            return concat("up to ", high, " of ", link_to(inner.emplace_back(tables->open(0)).title));
        }
        if (field.limits == Range{} || std::isinf(low) || field.limits == limits::position ||
            field.limits == limits::seed_offset) {
            return std::string{field.unit};
        }
        return concat(low, " to ", high, field.unit.empty() ? "" : " ", field.unit);
    }

    std::string text_;
    std::vector<std::string_view> described_;
};

}  // namespace

std::string describe_recipes(std::span<const StepKind> kinds) {
    Recipe::Data recipe;
    recipe.layers.resize(1);
    Form top = recipe_form(recipe);
    StepEntry any_step;
    for (Field& field : top.fields) {
        if (field.name != "height") continue;
        field.target = Field::Tables{0, [&any_step](std::size_t) { return step_form(any_step); }};
    }
    Page page;
    page.add_once(top);
    for (const StepKind& kind : kinds) {
        StepEntry step{.settings = kind.make(), .blend = kind.blend};
        const std::string blend = default_of(step_form(step).fields.front());
        page.add(concat("Step `", kind.name, "`"), concat(kind.help, " Its default blend is ", blend, "."),
                 step.settings->form());
    }
    return page.text();
}

}  // namespace esker
