#include "settings.hpp"

#include <algorithm>
#include <cmath>

#include "base/errors.hpp"
#include "generate/steps/height_step.hpp"
#include "toml_literal.hpp"

namespace esker::editor {
namespace {

std::optional<Value> held(bool flag) {
    return flag_value(flag);
}
std::optional<Value> held(int whole) {
    return integer_value(whole);
}
std::optional<Value> held(std::int64_t whole) {
    return integer_value(whole);
}
std::optional<Value> held(double real) {
    return real_value(real);
}
std::optional<Value> held(const Point& point) {
    return pair_value(point.x, point.z);
}
std::optional<Value> held(const Range& range) {
    return pair_value(range.low, range.high);
}
std::optional<Value> held(const std::string& text) {
    return text_value(text);
}
std::optional<Value> held(const Color& color) {
    return text_value("#" + hex_text(color.r << 16 | color.g << 8 | color.b).substr(10));
}

template <class T>
std::optional<Value> held(const std::optional<T>& value) {
    return value ? held(*value) : std::nullopt;
}

template <class T>
std::optional<Value> held(const std::vector<T>& values) {
    if (values.empty()) return {};
    Value list = list_value({});
    for (const T& value : values) list.items.push_back(held(value).value_or(Value{}));
    return list;
}

/// A new kind of target does not compile until it has a line here.
struct TypeOf {
    using Type = Setting::Type;
    Type operator()(bool*) const { return Type::flag; }
    Type operator()(int*) const { return Type::whole; }
    Type operator()(std::int64_t*) const { return Type::seed; }
    Type operator()(double*) const { return Type::real; }
    Type operator()(Point*) const { return Type::point; }
    Type operator()(const Field::Size&) const { return Type::size; }
    Type operator()(Range*) const { return Type::range; }
    Type operator()(std::vector<Point>*) const { return Type::points; }
    Type operator()(std::string*) const { return Type::text; }
    Type operator()(std::vector<std::string>*) const { return Type::texts; }
    Type operator()(Color*) const { return Type::color; }
    Type operator()(const Field::Choice&) const { return Type::choice; }
    Type operator()(const Field::Table&) const { return Type::table; }
    Type operator()(const Field::Tables&) const { return Type::tables; }
    template <class T>
    Type operator()(std::optional<T>*) const {
        return (*this)(static_cast<T*>(nullptr));
    }
};

const Value* written_for(const Field& field, const Value* table) {
    if (table == nullptr) return nullptr;
    if (const Value* value = table->find(field.name)) return value;
    return field.name == "color"    ? table->find("colour")
           : field.name == "centre" ? table->find("center")
                                    : nullptr;
}

/// A lone table counts as a list of one.
std::span<const Value> tables_in(const Value* value) {
    if (value == nullptr) return {};
    return value->kind == Value::Kind::list ? std::span<const Value>{value->items} : std::span{value, 1};
}

void make_stray(Setting& setting, const Value& written) {
    setting.type = Setting::Type::stray;
    setting.written = true;
    setting.value = written;
}

/// Numbers that are only out of bounds or out of order keep their widget, with which they can be mended.
void take_refused(Setting& setting, const Value& written) {
    using Type = Setting::Type;
    const auto is_number = [](const Value& value) { return value.is_number() && !std::isnan(value.real); };
    const std::vector<Value>& items = written.items;
    if ((setting.type == Type::real || setting.type == Type::whole) && is_number(written)) {
        setting.value = real_value(written.real);
    } else if ((setting.type == Type::range || setting.type == Type::point) &&
               written.kind == Value::Kind::list && items.size() == 2 && is_number(items[0]) &&
               is_number(items[1])) {
        setting.value = pair_value(items[0].real, items[1].real);
    } else {
        make_stray(setting, written);
    }
}

Setting setting_for(const Field& field, const Value* written, const KeyPath& table);

void fill_table(Setting& table, const Form& form, const Value* written) {
    table.written = written != nullptr;
    table.value = written != nullptr ? *written : Value{};
    Value spelt_out;
    if (written != nullptr && written->kind != Value::Kind::table) {
        const bool shorthand = written->kind == Value::Kind::text && !form.fields.empty() &&
                               std::holds_alternative<std::string*>(form.fields[0].target);
        if (!shorthand) return make_stray(table, *written);
        spelt_out.items = {keyed(form.fields[0].name, *written)};
        written = &spelt_out;
    }
    std::vector<const Value*> known;
    for (const Field* field : form.all_fields())
        table.items.push_back(
            setting_for(*field, known.emplace_back(written_for(*field, written)), table.path));
    if (written == nullptr) return;
    if (written == &spelt_out) table.items[0].written = false;  // It has no key of its own to remove.
    for (const Value& item : written->items) {
        if (std::find(known.begin(), known.end(), &item) != known.end()) continue;
        make_stray(table.items.emplace_back(Setting{.name = item.key, .path = table.path / item.key}), item);
    }
}

void fill_tables(Setting& list, const Field::Tables& tables, const Value* written) {
    const std::span<const Value> items = tables_in(written);
    const auto is_table = [](const Value& item) { return item.kind == Value::Kind::table; };
    if (!std::all_of(items.begin(), items.end(), is_table)) return make_stray(list, *written);
    for (std::size_t i = 0; i < items.size() && static_cast<double>(i) < list.limits.high; ++i) {
        const KeyPath path = written->kind == Value::Kind::list ? list.path / i : list.path;
        fill_table(list.items.emplace_back(Setting{.name = list.name, .path = path}), tables.open(i),
                   &items[i]);
    }
    for (std::size_t i = 0; i < std::max(tables.count, list.items.size()); ++i) {
        const Form form = tables.open(i);
        const bool named = !form.fields.empty() && form.fields[0].name == "name";
        if (named) list.names.push_back(field_value(form.fields[0]).value_or(Value{}).text);
    }
}

Setting setting_for(const Field& field, const Value* written, const KeyPath& table) {
    Setting setting{std::visit(TypeOf{}, field.target),
                    std::string{field.name},
                    table / (written != nullptr ? written->key : std::string{field.name}),
                    field.limits,
                    field.unit,
                    field.help,
                    written != nullptr};
    if (const auto* inner = std::get_if<Field::Table>(&field.target)) {
        if (inner->present || written != nullptr) fill_table(setting, inner->open(), written);
    } else if (const auto* tables = std::get_if<Field::Tables>(&field.target)) {
        fill_tables(setting, *tables, written);
    } else if (written != nullptr && !read_form(Form{.fields = {field}}, Value{.items = {*written}}, "")) {
        take_refused(setting, *written);
    } else {
        setting.value = field_value(field);
        if (const auto* choice = std::get_if<Field::Choice>(&field.target)) {
            setting.choices = choice->names;
            if (written != nullptr)
                setting.value =
                    text_value(std::string{choice->names[*read_choice(*written, choice->names, "")]});
        }
    }
    return setting;
}

/// All that the forms need of a recipe that cannot be read: the kind of each step.
Recipe::Data bare_recipe(const Value& root) {
    std::vector<std::string_view> names;
    for (const StepKind& kind : step_kinds()) names.push_back(kind.name);
    Recipe::Data recipe;
    for (const Value& table : tables_in(root.find("height"))) {
        const Value* name = table.find("step");
        const Result<int> index = name != nullptr ? read_choice(*name, names, "") : 0;
        const StepKind& kind = step_kinds()[index ? *index : 0];
        recipe.steps.push_back({.kind = &kind, .settings = kind.make(), .blend = kind.blend});
    }
    return recipe;
}

const Setting* setting_at(const Setting& setting, const KeyPath& path) {
    if (setting.path == path && setting.type != Setting::Type::tables) return &setting;
    for (const Setting& item : setting.items) {
        if (const Setting* found = setting_at(item, path)) return found;
    }
    return nullptr;
}

}  // namespace

std::optional<Value> field_value(const Field& field) {
    return std::visit(
        Overloaded{[](const auto* value) { return held(*value); },
                   [](const Field::Size& size) {
                       return held(size.value != nullptr ? *size.value : *size.optional);
                   },
                   [](const Field::Choice& choice) { return held(std::string{choice.names[choice.chosen]}); },
                   [](const Field::Table&) { return std::optional<Value>{}; },
                   [](const Field::Tables&) { return std::optional<Value>{}; }},
        field.target);
}

const Setting* Setting::find(std::string_view key) const {
    const auto found =
        std::find_if(items.begin(), items.end(), [key](const Setting& item) { return item.name == key; });
    return found == items.end() ? nullptr : &*found;
}

Settings Settings::of(std::string_view text) {
    Settings settings;
    Result<Recipe::Data> read = read_recipe(text, "recipe", step_kinds());
    if (!read) settings.error = read.error().message.substr(std::string_view{"recipe: "}.size());
    const Result<Value> root = parse_toml(text);
    if (!root) return settings;
    Recipe::Data recipe = read ? std::move(*read) : bare_recipe(*root);
    fill_table(settings.top, recipe_form(recipe), &*root);
    return settings;
}

Result<std::string> change_setting(std::string_view text, const KeyPath& path, const Value& value) {
    const Result<Value> root = parse_toml(text);
    ESKER_TRY(root);
    const KeyPath above{path.begin(), path.end() - 1};
    const Value* shorthand = value_at(*root, above);
    if (shorthand == nullptr || shorthand->kind != Value::Kind::text) return set_value(text, path, value);
    const Settings settings = Settings::of(text);
    const Setting* table = setting_at(settings.top, above);
    if (table == nullptr || table->items.empty()) return set_value(text, path, value);
    if (table->items[0].path == path) return set_value(text, above, value);
    return set_value(text, above,
                     Value{.items = {keyed(table->items[0].name, *shorthand),
                                     keyed(std::get<std::string>(path.back()), value)}});
}

}  // namespace esker::editor
