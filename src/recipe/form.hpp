// A setting is declared once, as a field of a form that points at where its value lives. Reading, checking,
// hashing and the reference page all work from that declaration. The default is the value that is there.
#pragma once

#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "base/hash.hpp"
#include "esker/layer.hpp"
#include "recipe/value.hpp"

namespace esker {

struct Form;

/// Limits that many settings share.
namespace limits {
inline constexpr double infinity = std::numeric_limits<double>::infinity();
inline constexpr Range open{-infinity, infinity};  ///< The only limits that admit `inf`.
inline constexpr Range position{-1e14, 1e14};
inline constexpr Range length{1e-3, 1e9};
inline constexpr Range distance{0, 1e9};
inline constexpr Range height{-1e6, 1e6};
inline constexpr Range share{0, 1};
inline constexpr Range seed_offset{-2147483648.0, 2147483647};
}  // namespace limits

struct Field {
    struct Choice {
        std::vector<std::string_view> names;
        int chosen = 0;
        std::function<void(int)> choose;
    };
    /// A text in place of the table sets its first field, if that is a text.
    struct Table {
        bool present = true;
        std::function<Form()> open;  ///< Makes an absent table present.
    };
    struct Tables {
        std::size_t count = 0;
        std::function<Form(std::size_t index)> open;  ///< Lengthens the list to reach the index.
    };
    /// Two numbers, or one for both.
    struct Size {
        Point* value = nullptr;
        std::optional<Point>* optional = nullptr;
    };
    using Target = std::variant<bool*, std::optional<bool>*, int*, std::optional<int>*, std::int64_t*,
                                double*, std::optional<double>*, Point*, std::optional<Point>*, Size, Range*,
                                std::optional<Range>*, std::vector<Point>*, std::string*,
                                std::vector<std::string>*, std::optional<Color>*, Choice, Table, Tables>;

    std::string_view name;
    Target target;
    Range limits;  ///< Of each number; for a list of tables, of their count.
    std::string_view unit;
    std::string_view help;
    bool shapes_world = true;  ///< Whether it counts toward the recipe's hash.
};

struct Form {
    /// Names a form that several tables share, so that the reference describes it once.
    std::string_view title;
    std::vector<Field> fields;
    /// Run once the fields are read, for rules that span several.
    std::vector<std::function<Status()>> checks;
    /// Forms whose fields are written in the same table as these.
    std::vector<Form> included;

    template <class T>
    void add(std::string_view name, T& value, const Range& limits, std::string_view unit,
             std::string_view help) {
        fields.push_back({name, &value, limits, unit, help});
    }

    /// For what holds no number.
    template <class T>
    void add(std::string_view name, T& value, std::string_view help) {
        add(name, value, {}, "", help);
    }

    void size(std::string_view name, Point& value, std::string_view help) {
        fields.push_back({name, Field::Size{&value, nullptr}, limits::length, "m", help});
    }

    void size(std::string_view name, std::optional<Point>& value, std::string_view help) {
        fields.push_back({name, Field::Size{nullptr, &value}, limits::length, "m", help});
    }

    /// `names` follow the order of the enumeration.
    template <class Enum>
    void choice(std::string_view name, Enum& value, std::vector<std::string_view> names,
                std::string_view help) {
        const auto choose = [&value](int index) { value = static_cast<Enum>(index); };
        fields.push_back(
            {name, Field::Choice{std::move(names), static_cast<int>(value), choose}, {}, "", help});
    }

    template <class T, class MakeForm>
    void table(std::string_view name, T& value, MakeForm form_of, std::string_view help) {
        fields.push_back(
            {name, Field::Table{true, [&value, form_of] { return form_of(value); }}, {}, "", help});
    }

    template <class T, class MakeForm>
    void table(std::string_view name, std::optional<T>& value, MakeForm form_of, std::string_view help) {
        const auto open = [&value, form_of] { return form_of(value ? *value : value.emplace(T{})); };
        fields.push_back({name, Field::Table{value.has_value(), open}, {}, "", help});
    }

    template <class T, class MakeForm>
    void tables(std::string_view name, std::vector<T>& values, int most, MakeForm form_of,
                std::string_view help) {
        const auto open = [&values, form_of](std::size_t index) {
            if (index >= values.size()) values.resize(index + 1);
            return form_of(values[index]);
        };
        fields.push_back(
            {name, Field::Tables{values.size(), open}, {0, static_cast<double>(most)}, "", help});
    }

    /// Its own fields, then those of the included forms.
    std::vector<const Field*> all_fields() const;
};

/// Sets the form's fields from a table. `place` names the table in errors, which start with "line N".
Status read_form(const Form& form, const Value& table, const std::string& place);

/// The index of a value among names, whatever its letter case, spaces, hyphens and underscores.
Result<int> read_choice(const Value& value, std::span<const std::string_view> names,
                        const std::string& place);

void hash_form(const Form& form, Hasher& hasher);

/// Lets one lambda for each type visit a variant.
template <class... Cases>
struct Overloaded : Cases... {
    using Cases::operator()...;
};
template <class... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

}  // namespace esker
