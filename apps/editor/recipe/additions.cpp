#include "additions.hpp"

#include <algorithm>

#include "base/errors.hpp"
#include "generate/steps/height_step.hpp"
#include "toml_literal.hpp"

namespace esker::editor {
namespace {

std::vector<Value> listed_tables(const Field::Tables& tables);

/// The keys that turn `blank` into `form`.
Value differences(const Form& form, const Form& blank) {
    Value table;
    const std::vector<const Field*> fields = form.all_fields();
    const std::vector<const Field*> blanks = blank.all_fields();
    for (std::size_t i = 0; i < fields.size(); ++i) {
        std::optional<Value> value = field_value(*fields[i]);
        std::optional<Value> usual = field_value(*blanks[i]);
        if (const auto* inner = std::get_if<Field::Table>(&fields[i]->target); inner && inner->present) {
            const auto& blank_inner = std::get<Field::Table>(blanks[i]->target);
            value = differences(inner->open(), blank_inner.open());
            if (blank_inner.present) usual = Value{};
        } else if (const auto* tables = std::get_if<Field::Tables>(&fields[i]->target)) {
            value = list_value(listed_tables(*tables));
            usual = list_value({});
        }
        if (value && !(usual && same_value(*value, *usual)))
            table.items.push_back(keyed(fields[i]->name, *value));
    }
    return table;
}

std::vector<Value> listed_tables(const Field::Tables& tables) {
    std::vector<Value> all;
    const Form blank = tables.open(tables.count);  // First, since lengthening the list moves the others.
    all.reserve(tables.count);
    for (std::size_t i = 0; i < tables.count; ++i) all.push_back(differences(tables.open(i), blank));
    return all;
}

/// The field of the list at `path`, within a form. Null if there is none; `forms` keeps it alive.
const Field::Tables* tables_at(std::vector<Form>& forms, const KeyPath& path) {
    for (std::size_t i = 0; i < path.size(); ++i) {
        const std::vector<const Field*> fields = forms.back().all_fields();
        const auto field = std::find_if(fields.begin(), fields.end(), [&](const Field* one) {
            return one->name == std::get<std::string>(path[i]);
        });
        const auto* tables = field == fields.end() ? nullptr : std::get_if<Field::Tables>(&(*field)->target);
        if (tables == nullptr || i + 1 == path.size()) return tables;
        const auto* index = std::get_if<std::size_t>(&path[i + 1]);
        forms.push_back(tables->open(index != nullptr ? *index : 0));
        i += index != nullptr ? 1 : 0;
    }
    return nullptr;
}

/// The tables that count in a list, each with the keys that would write it.
std::vector<Value> tables_in_effect(std::string_view text, const KeyPath& path) {
    Result<Recipe::Data> recipe = read_recipe(text, "", step_kinds());
    if (!recipe) return {};
    std::vector<Form> forms{recipe_form(*recipe)};
    const Field::Tables* tables = tables_at(forms, path);
    return tables == nullptr || tables->count == 0 ? std::vector<Value>{} : listed_tables(*tables);
}

Result<std::string> append_all(std::string text, const KeyPath& list, const std::vector<Value>& tables) {
    for (Value table : tables) {
        // Lists of tables within would make very long lines, so each gets headers of its own.
        const auto is_list = [](const Value& item) {
            return item.kind == Value::Kind::list && !item.items.empty() &&
                   item.items[0].kind == Value::Kind::table;
        };
        const std::vector<Value> items = table.items;
        std::erase_if(table.items, is_list);
        Result<std::string> longer = append_item(text, list, table);
        for (const Value& item : items) {
            if (!longer || !is_list(item)) continue;
            const std::size_t last = value_at(*parse_toml(*longer), list)->items.size() - 1;
            longer = append_all(*longer, list / last / item.key, item.items);
        }
        ESKER_TRY(longer);
        text = std::move(*longer);
    }
    return text;
}

std::string unused_name(const Setting& list, const std::string& stem, std::size_t number) {
    while (std::find(list.names.begin(), list.names.end(), concat(stem, number)) != list.names.end())
        ++number;
    return concat(stem, number);
}

const Setting* list_at(const Setting& setting, const KeyPath& path) {
    if (setting.type == Setting::Type::tables && setting.path == path) return &setting;
    for (const Setting& item : setting.items) {
        if (const Setting* found = list_at(item, path)) return found;
    }
    return nullptr;
}

}  // namespace

Value starting_value(const Setting& setting, const Setting& top) {
    using Type = Setting::Type;
    const auto within = [&setting](double value) {
        return std::clamp(value, setting.limits.low, setting.limits.high);
    };
    const double number = setting.limits == limits::length ? 1000 : setting.limits.low > 0 ? 1 : 0;
    switch (setting.type) {
        case Type::flag: return flag_value(true);
        case Type::whole:
        case Type::seed: return integer_value(static_cast<std::int64_t>(within(number)));
        case Type::real: return real_value(within(setting.unit.empty() ? 1 : number));
        case Type::size: return real_value(within(number));
        case Type::point: return pair_value(within(0), within(0));
        case Type::range:
            return pair_value(within(0), within(setting.unit == "m"       ? 1000
                                                : setting.unit == "per m" ? 0.05
                                                : setting.unit.empty()    ? 1
                                                                          : 30));
        // As good a road and a polygon as a curve.
        case Type::points:
            return list_value({pair_value(0, 0), pair_value(500, 400), pair_value(1000, 1000)});
        case Type::color: return text_value("#808080");
        case Type::table: return {};
        default: break;
    }
    const Setting* named = top.find(setting.name);
    return text_value(named != nullptr && !named->names.empty() ? named->names[0] : "");
}

Result<std::string> write_out_defaults(std::string_view text, const Setting& list) {
    const Result<Recipe> before = Recipe::parse(text);
    if (!list.items.empty() || list.names.empty() || !before) return std::string{text};
    const std::vector<Value> defaults = tables_in_effect(text, list.path);
    if (defaults.empty()) return std::string{text};

    // Some stay even beside written tables, such as those that a biome brings, and must not count twice.
    const Result<std::string> emptied =
        set_value(text, list.path, list_value({Value{.items = {keyed("name", text_value("?"))}}}));
    ESKER_TRY(emptied);
    const std::vector<Value> staying = tables_in_effect(*emptied, list.path);
    std::vector<Value> names_alone, with_staying, without_staying;
    for (Value table : defaults) {
        const auto same = [&table](const Value& other) { return same_value(table, other); };
        if (const Value* name = table.find("name")) names_alone.push_back({.items = {*name}});
        if (std::any_of(staying.begin(), staying.end(), same)) {
            std::erase_if(table.items, [](const Value& item) { return item.kind == Value::Kind::list; });
        } else {
            without_staying.push_back(table);
        }
        with_staying.push_back(std::move(table));
    }

    // The first spelling that gives the same world, or failing that the first full one that is valid.
    Result<std::string> best = bad_input("the built-in tables of ", list.name, " cannot be written out");
    for (const auto* tables : {&names_alone, &with_staying, &without_staying}) {
        Result<std::string> written = append_all(std::string{text}, list.path, *tables);
        ESKER_TRY(written);
        const Result<Recipe> after = Recipe::parse(*written);
        if (after && after->hash() == before->hash()) return written;
        if (after && !best && tables != &names_alone) best = std::move(written);
    }
    return best;
}

Result<std::string> add_table(std::string_view text, const Setting& list, std::string_view step) {
    Result<std::string> added = write_out_defaults(text, list);
    ESKER_TRY(added);
    Value table;
    if (!step.empty()) table.items.push_back(keyed("step", text_value(std::string{step})));
    added = append_item(*added, list.path, table);
    ESKER_TRY(added);

    const Settings settings = Settings::of(*added);
    const Setting* longer = list_at(settings.top, list.path);
    if (longer == nullptr || longer->items.empty()) return added;
    const Setting& item = longer->items.back();
    if (const Setting* name = item.find("name"))
        return set_value(*added, name->path, text_value(unused_name(list, list.name, longer->items.size())));
    // A road or a curve needs its points. Where they would be a polygon, a circle is the simpler start.
    for (const Setting& missing : item.items) {
        if (missing.value || missing.type != Setting::Type::points) continue;
        const Setting* circle = item.find("circle");
        const Setting& needed = circle != nullptr ? *circle : missing;
        return set_value(*added, needed.path, starting_value(needed, settings.top));
    }
    return added;
}

Result<std::string> copy_table(std::string_view text, const Setting& list, std::size_t index) {
    Result<std::string> copied = duplicate_item(text, list.path, index);
    const Setting* name = list.items[index].find("name");
    if (!copied || name == nullptr || !name->written || !name->value) return copied;
    return set_value(*copied, list.path / (index + 1) / "name",
                     text_value(unused_name(list, name->value->text, 2)));
}

}  // namespace esker::editor
