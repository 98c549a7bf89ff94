#include <algorithm>
#include <cmath>

#include "base/errors.hpp"
#include "recipe/form.hpp"

namespace esker {
namespace {

using Kind = Value::Kind;

std::string shown(const Value& value) {
    switch (value.kind) {
        case Kind::flag: return value.integer != 0 ? "true" : "false";
        case Kind::integer: return concat(value.integer);
        case Kind::real: return std::isnan(value.real) ? "not a number (nan)" : concat(value.real);
        case Kind::text: return concat("the text ", in_quotes(value.text));
        case Kind::list: return concat("a list of ", value.items.size());
        case Kind::table: return "a table";
        case Kind::date: break;
    }
    return "a date";
}

template <class... Parts>
Error wrong(const Value& value, const std::string& place, const Parts&... expected) {
    return bad_input("line ", value.line, ": ", place, " is ", shown(value), ", but must be ", expected...);
}

/// Lower case, without the marks that people put between words. A leading sign stays.
std::string bare_word(std::string_view word) {
    std::string bare;
    for (const char letter : lower_case(word)) {
        if (letter != ' ' && letter != '_' && (letter != '-' || bare.empty())) bare += letter;
    }
    return bare;
}

std::string_view usual_spelling(std::string_view key) {
    return key == "colour" ? "color" : key == "center" ? "centre" : key;
}

/// Reads one value into one field.
class Reader {
public:
    Reader(const Field& field, const Value& value, std::string place)
        : field_(field), value_(value), place_(std::move(place)) {}

    template <class T>
    Status operator()(std::optional<T>* target) const {
        return (*this)(&target->emplace());
    }

    Status operator()(bool* target) const {
        if (value_.kind != Kind::flag) return wrong(value_, place_, "true or false");
        *target = value_.integer != 0;
        return {};
    }

    Status operator()(double* target) const { return number(value_, *target); }

    Status operator()(int* target) const {
        double whole = 0;
        ESKER_TRY(number(value_, whole));
        if (whole != std::floor(whole)) return wrong(value_, place_, "a whole number");
        *target = static_cast<int>(whole);
        return {};
    }

    Status operator()(std::int64_t* target) const {
        // Past 2^53 a real number no longer says which whole number was meant.
        const bool exact = value_.kind == Kind::real && value_.real == std::floor(value_.real) &&
                           std::abs(value_.real) <= 9007199254740992.0;
        if (value_.kind != Kind::integer && !exact)
            return wrong(value_, place_, "a whole number of up to 64 bits");
        *target = exact ? static_cast<std::int64_t>(value_.real) : value_.integer;
        return {};
    }

    Status operator()(Point* target) const { return pair(value_, target->x, target->z); }

    Status operator()(const Field::Size& size) const {
        Point& target = size.value != nullptr ? *size.value : size.optional->emplace();
        if (!value_.is_number()) return (*this)(&target);
        ESKER_TRY(number(value_, target.x));
        target.z = target.x;
        return {};
    }

    Status operator()(Range* target) const {
        ESKER_TRY(pair(value_, target->low, target->high));
        if (target->low <= target->high && target->low < limits::infinity && target->high > -limits::infinity)
            return {};
        return bad_input("line ", value_.line, ": ", place_, " runs from ", target->low, " to ", target->high,
                         ", but the lower end must come first");
    }

    Status operator()(std::vector<Point>* target) const {
        constexpr std::size_t most_points = 4096;
        if (value_.kind != Kind::list || value_.items.size() > most_points) {
            return wrong(value_, place_, "a list of up to ", most_points,
                         " pairs, such as [[0, 0], [50, 20]]");
        }
        target->clear();
        for (const Value& item : value_.items) {
            Point& point = target->emplace_back();
            ESKER_TRY(Reader{field_, item, concat(place_, "[", target->size(), "]")}(&point));
        }
        return {};
    }

    Status operator()(std::string* target) const {
        if (value_.kind != Kind::text) return wrong(value_, place_, "a text in quotes");
        const auto is_control = [](char letter) { return static_cast<unsigned char>(letter) < ' '; };
        if (std::any_of(value_.text.begin(), value_.text.end(), is_control)) {
            return wrong(value_, place_,
                         "free of control characters; write a path with / or in 'single quotes'");
        }
        *target = value_.text;
        return {};
    }

    Status operator()(std::vector<std::string>* target) const {
        target->clear();
        if (value_.kind != Kind::list) return (*this)(&target->emplace_back());
        for (const Value& item : value_.items)
            ESKER_TRY(Reader{field_, item, place_}(&target->emplace_back()));
        return {};
    }

    Status operator()(Color* target) const {
        const std::optional<Color> color = value_.kind == Kind::text ? from_hex() : from_channels();
        if (!color)
            return wrong(value_, place_, "\"#rrggbb\", or [r, g, b] from 0.0 to 1.0 or from 0 to 255");
        *target = *color;
        return {};
    }

    Status operator()(const Field::Choice& choice) const {
        const Result<int> index = read_choice(value_, choice.names, place_);
        ESKER_TRY(index);
        choice.choose(*index);
        return {};
    }

    Status operator()(const Field::Table& table) const {
        const Form form = table.open();
        if (value_.kind != Kind::text || form.fields.empty() ||
            !std::holds_alternative<std::string*>(form.fields[0].target)) {
            return read_form(form, value_, place_);
        }
        Value spelt_out{.line = value_.line, .items = {value_}};
        spelt_out.items[0].key = form.fields[0].name;
        return read_form(form, spelt_out, place_);
    }

    Status operator()(const Field::Tables& tables) const {
        if (value_.kind == Kind::table) return read_form(tables.open(0), value_, place_);
        if (value_.kind != Kind::list || static_cast<double>(value_.items.size()) > field_.limits.high) {
            return wrong(value_, place_, "a list of at most ", field_.limits.high, " tables");
        }
        for (std::size_t i = 0; i < value_.items.size(); ++i) {
            ESKER_TRY(read_form(tables.open(i), value_.items[i], concat(place_, "[", i + 1, "]")));
        }
        return {};
    }

private:
    Status number(const Value& value, double& target) const {
        const auto [low, high] = field_.limits;
        if (!value.is_number() || (std::isnan(value.real) && std::isinf(low)))
            return wrong(value, place_, "a number");
        if (!(value.real >= low && value.real <= high)) {
            return wrong(value, place_, "from ", low, " to ", high, field_.unit.empty() ? "" : " ",
                         field_.unit);
        }
        target = value.real;
        return {};
    }

    Status pair(const Value& value, double& first, double& second) const {
        if (value.kind != Kind::list || value.items.size() != 2) {
            return wrong(value, place_, "two numbers, such as [0, 100]");
        }
        ESKER_TRY(number(value.items[0], first));
        return number(value.items[1], second);
    }

    std::optional<Color> from_hex() const {
        const std::string digits = lower_case(value_.text).substr(value_.text.starts_with('#') ? 1 : 0);
        constexpr std::string_view hex = "0123456789abcdef";
        if ((digits.size() != 6 && digits.size() != 3) || digits.find_first_not_of(hex) != std::string::npos)
            return {};
        const std::size_t width = digits.size() / 3;
        const auto channel = [&](std::size_t i) {
            return static_cast<std::uint8_t>(16 * hex.find(digits[i * width]) +
                                             hex.find(digits[i * width + width - 1]));
        };
        return Color{channel(0), channel(1), channel(2)};
    }

    std::optional<Color> from_channels() const {
        const std::vector<Value>& items = value_.items;
        const auto all_within = [&](double most, bool whole) {
            return std::all_of(items.begin(), items.end(), [&](const Value& item) {
                return item.is_number() && item.real >= 0 && item.real <= most &&
                       (!whole || item.real == std::floor(item.real));
            });
        };
        if (value_.kind != Kind::list || items.size() != 3 ||
            !(all_within(1, false) || all_within(255, true)))
            return {};
        const double scale = all_within(1, false) ? 255 : 1;
        const auto channel = [&](int i) {
            return static_cast<std::uint8_t>(std::floor(items[i].real * scale + 0.5));
        };
        return Color{channel(0), channel(1), channel(2)};
    }

    const Field& field_;
    const Value& value_;
    std::string place_;
};

Error unknown_key(const std::vector<const Field*>& fields, const Value& item, const std::string& place) {
    std::vector<std::string_view> names;
    std::string elsewhere;
    for (const Field* field : fields) {
        names.push_back(field->name);
        const auto* table = std::get_if<Field::Table>(&field->target);
        if (table == nullptr || !elsewhere.empty()) continue;
        const Form inner = table->open();
        for (const Field* inner_field : inner.all_fields()) {
            if (inner_field->name == item.key)
                elsewhere = concat("; ", field->name, " has a key of that name");
        }
    }
    const bool spelt_out = item.key == "mask" && std::count(names.begin(), names.end(), "slope") != 0;
    if (spelt_out) elsewhere = "; here a mask's keys are written directly, as in slope = [0, 30]";
    return bad_input("line ", item.line, ": unknown key ", in_quotes(item.key), place.empty() ? "" : " in ",
                     place, "; the nearest known key is ", in_quotes(nearest_word(item.key, names)),
                     elsewhere);
}

Status run_checks(const Form& form) {
    for (const Form& part : form.included) ESKER_TRY(run_checks(part));
    for (const auto& check : form.checks) ESKER_TRY(check());
    return {};
}

}  // namespace

std::vector<const Field*> Form::all_fields() const {
    std::vector<const Field*> all;
    all.reserve(fields.size());
    for (const Field& field : fields) all.push_back(&field);
    for (const Form& part : included) {
        const std::vector<const Field*> more = part.all_fields();
        all.insert(all.end(), more.begin(), more.end());
    }
    return all;
}

Result<int> read_choice(const Value& value, std::span<const std::string_view> names,
                        const std::string& place) {
    if (value.kind != Kind::text) return wrong(value, place, alternatives(names), ", in quotes");
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (bare_word(names[i]) == bare_word(value.text)) return static_cast<int>(i);
    }
    return bad_input("line ", value.line, ": ", place, " is ", in_quotes(value.text), ", but must be ",
                     alternatives(names), "; the nearest is ", in_quotes(nearest_word(value.text, names)));
}

Status read_form(const Form& form, const Value& table, const std::string& place) {
    if (table.kind != Kind::table) return wrong(table, place, "a table of settings");
    const std::vector<const Field*> fields = form.all_fields();
    for (const Value& item : table.items) {
        const std::string_view key = usual_spelling(item.key);
        const auto field =
            std::find_if(fields.begin(), fields.end(), [key](const Field* one) { return one->name == key; });
        if (field == fields.end()) return unknown_key(fields, item, place);
        if (key != item.key && table.find(key) != nullptr) {
            return bad_input("line ", item.line, ": ", place, " has both ", item.key, " and ", key);
        }
        ESKER_TRY(std::visit(Reader{**field, item, concat(place, place.empty() ? "" : ".", key)},
                             (*field)->target));
    }
    const Status checked = run_checks(form);
    if (checked) return {};
    return at_place(concat("line ", table.line, place.empty() ? "" : ": ", place), checked.error());
}

}  // namespace esker
