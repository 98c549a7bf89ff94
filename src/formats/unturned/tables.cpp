#include "formats/unturned/tables.hpp"

#include "formats/file.hpp"
#include "recipe/value.hpp"

namespace esker::unturned {
namespace {

Error wrong_value(const Value& value, std::string_view wanted) {
    return bad_input("line ", value.line, ": ", in_quotes(value.key), " must be ", wanted);
}

bool is_name(const Value& value) {
    return value.kind == Value::Kind::text && !value.text.empty() && value.text.size() <= 255;
}

bool is_hex(std::string_view text, std::size_t digits) {
    return text.size() == digits && text.find_first_not_of("0123456789abcdefABCDEF") == text.npos;
}

Result<Tables::Row> read_row(const Value& table, bool of_tree) {
    Tables::Row row;
    const std::string_view name_key = of_tree ? "kind" : "name";
    for (const Value& value : table.items) {
        if (value.key == name_key) {
            if (!is_name(value)) return wrong_value(value, "text of 1 to 255 bytes");
            row.name = value.text;
        } else if (value.key == "guid") {
            const std::optional<Guid> guid = Guid::parse(value.text);
            if (!guid) return wrong_value(value, "32 hexadecimal digits in quotes");
            row.guid = *guid;
        } else if (of_tree && value.key == "id") {
            if (value.kind != Value::Kind::integer || value.integer < 1 || value.integer > 65535)
                return wrong_value(value, "a whole number from 1 to 65535");
            row.id = static_cast<std::uint16_t>(value.integer);
        } else if (!of_tree && value.key == "color") {
            if (!value.text.starts_with('#') || !is_hex(std::string_view{value.text}.substr(1), 6))
                return wrong_value(value, "\"#rrggbb\"");
            row.color = value.text;
        } else {
            return wrong_value(value, of_tree ? "kind, guid or id" : "name, guid or color");
        }
    }
    if (row.name.empty()) return bad_input("line ", table.line, ": this table needs a ", name_key);
    return row;
}

Result<Tables::Bundle> read_bundle(const Value& table) {
    Tables::Bundle bundle;
    for (const Value& value : table.items) {
        if (value.key == "sha1") {
            if (!is_hex(value.text, 40)) return wrong_value(value, "40 hexadecimal digits in quotes");
            bundle.sha1 = lower_case(value.text);
        } else if (value.key == "materials") {
            if (value.items.size() > tile_slots ||
                !std::all_of(value.items.begin(), value.items.end(), is_name))
                return wrong_value(value, "a list of up to 8 names");
            for (const Value& name : value.items) bundle.materials.push_back(name.text);
        } else {
            return wrong_value(value, "sha1 or materials");
        }
    }
    if (bundle.sha1.empty() || bundle.materials.empty())
        return bad_input("line ", table.line, ": a bundle needs a sha1 and a list of materials");
    return bundle;
}

template <class T>
Status put_at(std::vector<T>& list, std::ptrdiff_t place, const Result<T>& item) {
    ESKER_TRY(item);
    list.insert(list.begin() + place, *item);
    return {};
}

template <class Fits>
const Tables::Row* first_row(std::span<const Tables::Row> rows, const Fits& fits) {
    const auto found = std::find_if(rows.begin(), rows.end(), fits);
    return found != rows.end() ? &*found : nullptr;
}

}  // namespace

Status Tables::extend(std::string_view text) {
    const Result<Value> root = parse_toml(text);
    ESKER_TRY(root);
    for (const Value& list : root->items) {
        const bool of_trees = list.key == "tree";
        if (!of_trees && list.key != "material" && list.key != "bundle")
            return wrong_value(list, "material, bundle or tree");
        if (list.kind != Value::Kind::list) return wrong_value(list, concat("written as [[", list.key, "]]"));
        for (const Value& table : list.items) {
            const std::ptrdiff_t place = &table - list.items.data();
            ESKER_TRY(list.key == "bundle"
                          ? put_at(bundles, place, read_bundle(table))
                          : put_at(of_trees ? trees : materials, place, read_row(table, of_trees)));
        }
    }
    return {};
}

Status Tables::extend_from(const std::filesystem::path& path) {
    if (path.empty()) return {};
    const Result<std::optional<std::string>> text = read_if_there(path);
    ESKER_TRY(text);
    const Status status = *text ? extend(**text) : io_error("there is no such file");
    if (!status) return at_place(path_text(path), status.error());
    return {};
}

const Tables::Row* row_with_guid(std::span<const Tables::Row> rows, const Guid& guid) {
    return guid.empty() ? nullptr : first_row(rows, [&](const Tables::Row& row) { return row.guid == guid; });
}

const Tables::Row* row_with_id(std::span<const Tables::Row> rows, int id) {
    return id == 0 ? nullptr : first_row(rows, [&](const Tables::Row& row) { return row.id == id; });
}

const Tables::Row* row_with_name(std::span<const Tables::Row> rows, std::string_view name) {
    return first_row(rows, [&](const Tables::Row& row) { return row.name == name; });
}

Guid guid_of_name(std::span<const Tables::Row> rows, std::string_view name) {
    const Tables::Row* found =
        first_row(rows, [&](const Tables::Row& row) { return row.name == name && !row.guid.empty(); });
    return found != nullptr ? found->guid : Guid{};
}

}  // namespace esker::unturned
