// A recipe as the panel shows it: every declared setting, with what the text says or else its default.
#pragma once

#include <optional>

#include "recipe/form.hpp"
#include "recipe_text.hpp"

namespace esker::editor {

struct Setting {
    enum class Type {
        flag,
        whole,
        seed,
        real,
        point,
        size,
        range,
        points,
        text,
        texts,
        color,
        choice,
        table,
        tables,
        stray,  ///< An unknown key, or a value that its setting cannot take.
    };

    Type type = Type::table;
    std::string name;
    KeyPath path;
    Range limits;
    std::string_view unit;
    std::string_view help;
    bool written = false;
    /// What holds, in its plainest spelling; nothing if the setting is off. A table's is what is written.
    std::optional<Value> value;
    std::vector<std::string_view> choices;
    std::vector<Setting> items;  ///< Of a table, or those of a list of tables that are written.
    /// Of a list of tables with names: those of all that count, with those that Esker supplies.
    std::vector<std::string> names;

    const Setting* find(std::string_view key) const;
};

struct Settings {
    /// Of any text. A recipe with a mistake still has all its settings, so that it can be mended.
    static Settings of(std::string_view text);

    Setting top;        ///< Without items if the text is not TOML.
    std::string error;  ///< Empty if the recipe is valid.
};

/// What a field holds now, unless it is a table or a list of them.
std::optional<Value> field_value(const Field& field);

/// Sets a setting, and spells out a table above it that was written as a text alone.
Result<std::string> change_setting(std::string_view text, const KeyPath& path, const Value& value);

}  // namespace esker::editor
