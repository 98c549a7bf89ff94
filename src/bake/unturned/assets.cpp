#include "bake/unturned/assets.hpp"

#include <charconv>

#include "base/toml_string.hpp"

namespace esker::unturned {
namespace {

Guid stand_in(std::string_view table, std::string_view name) {
    return Guid::parse(sha1_of(concat("esker ", table, " ", name)).substr(0, 32)).value_or(Guid{});
}

/// Of a kind such as "12" or "tree_12"; else 0.
int id_in(std::string_view kind) {
    if (kind.starts_with("tree_")) kind.remove_prefix(5);
    std::uint16_t id = 0;
    return std::from_chars(kind.data(), kind.data() + kind.size(), id).ptr == kind.data() + kind.size() ? id
                                                                                                        : 0;
}

}  // namespace

Guid Assets::of_layer(const Layer& layer) {
    const Guid made_up = stand_in("material", layer.name);
    for (const std::string& tag : layer.material.tags) {
        const Guid own =
            tag.starts_with(guid_tag) ? Guid::parse(tag.substr(guid_tag.size())).value_or(made_up) : made_up;
        if (own != made_up) return own;
    }
    const Guid listed = guid_of_name(tables_.materials, layer.name);
    if (!listed.empty() && listed != made_up) return listed;
    if (unmapped_layers.insert(layer.name).second && listed.empty()) {
        const auto rgb = static_cast<std::uint64_t>(layer.color.r << 16 | layer.color.g << 8 | layer.color.b);
        new_rows += concat("\n[[material]]\nname = ", toml_string(layer.name), "\nguid = \"", made_up.text(),
                           "\"  # A stand-in.\ncolor = \"#", hex_text(rgb).substr(10), "\"\n");
    }
    return made_up;
}

Guid Assets::of_kind(std::string_view kind) {
    Guid listed = guid_of_name(tables_.trees, kind);
    if (listed.empty()) listed = Guid::parse(kind).value_or(Guid{});
    if (const Tables::Row* row = row_with_id(tables_.trees, id_in(kind));
        row != nullptr && row->name != kind) {
        if (const Guid by_id = guid_of_name(tables_.trees, row->name); !by_id.empty()) listed = by_id;
    }
    const Guid made_up = stand_in("tree", kind);
    if (!listed.empty() && listed != made_up) return listed;
    if (unmapped_kinds.emplace(kind).second && listed.empty())
        new_rows += concat("\n[[tree]]\nkind = ", toml_string(kind), "\nguid = \"", made_up.text(),
                           "\"  # A stand-in.\n");
    return made_up;
}

}  // namespace esker::unturned
