#include "formats/unturned/hierarchy.hpp"

#include <charconv>

#include "formats/unturned/keyed_text.hpp"

namespace esker::unturned {
namespace {

constexpr std::string_view landscape_type = "SDG.Framework.Landscapes.Landscape,";
constexpr std::string_view empty_hierarchy = "\"Available_Instance_ID\" \"1\"\n\"Items\"\n[\n]";

const Entry* entry_in(const Entry* parent, std::string_view name, Entry::Kind kind) {
    return parent != nullptr ? parent->find(name, kind) : nullptr;
}

std::optional<int> whole_number(const Entry* word) {
    if (word == nullptr) return std::nullopt;
    int number = 0;
    const char* last = word->text.data() + word->text.size();
    const auto [end, code] = std::from_chars(word->text.data(), last, number);
    return code == std::errc{} && end == last ? std::optional{number} : std::nullopt;
}

/// Null if there is no landscape.
Result<const Entry*> list_of_tiles(const Entry& root) {
    const Entry* items = root.find("Items", Entry::Kind::list);
    if (items == nullptr) return bad_input("is cut short or damaged: it has no list of Items");
    for (const Entry& item : items->items) {
        const Entry* type = item.find("Type", Entry::Kind::word);
        if (type == nullptr || !type->text.starts_with(landscape_type)) continue;
        const Entry* tiles = entry_in(item.find("Item", Entry::Kind::table), "Tiles", Entry::Kind::list);
        if (tiles == nullptr) return bad_input("its landscape has no list of Tiles");
        return tiles;
    }
    return static_cast<const Entry*>(nullptr);
}

Result<std::pair<Coord, Materials>> read_listed_tile(const Entry& tile) {
    const Entry* coord = tile.find("Coord", Entry::Kind::table);
    const std::optional<int> x = whole_number(entry_in(coord, "X", Entry::Kind::word));
    const std::optional<int> z = whole_number(entry_in(coord, "Y", Entry::Kind::word));
    if (!x || !z || std::min(*x, *z) < -farthest_tile || std::max(*x, *z) > farthest_tile)
        return bad_input("a tile has no Coord of two whole numbers within ", farthest_tile, " of 0");
    Materials materials;
    const Entry* list = tile.find("Materials", Entry::Kind::list);
    for (std::size_t slot = 0; list != nullptr && slot < std::min(list->items.size(), materials.size());
         ++slot) {
        const Entry* word = list->items[slot].find("GUID", Entry::Kind::word);
        if (word == nullptr || word->text.empty()) continue;
        const std::optional<Guid> guid = Guid::parse(word->text);
        if (!guid) return bad_input("in tile ", *x, ", ", *z, ", ", in_quotes(word->text), " is not a GUID");
        materials[slot] = *guid;
    }
    return std::pair{Coord{*x, *z}, materials};
}

std::string tile_entry(const Coord& coord, const Materials& materials) {
    std::string text = concat("{\n\t\"Coord\"\n\t{\n\t\t\"X\" \"", coord.x, "\"\n\t\t\"Y\" \"", coord.z,
                              "\"\n\t}\n\t\"Materials\"\n\t[\n");
    for (const Guid& guid : materials) text += concat("\t\t{\n\t\t\t\"GUID\" \"", guid.text(), "\"\n\t\t}\n");
    return text + "\t]\n}";
}

/// Changes to a text, in any order.
class Splices {
public:
    explicit Splices(std::string_view text)
        : text_(text), line_end_(text.find("\r\n") != text.npos ? "\r\n" : "\n") {}

    /// The lines of `with` get the text's line ending, and those after the first `depth` tabs.
    void replace(std::string_view part, std::string_view with, std::size_t depth) {
        auto& [length, text] = changes_[static_cast<std::size_t>(part.data() - text_.data())];
        length = part.size();
        for (const char letter : with) {
            text += letter == '\n' ? line_end_ + std::string(depth, '\t') : std::string(1, letter);
        }
    }

    void append(const Entry& list, const std::string& item, std::size_t depth) {
        const std::size_t end = list.text.find_last_not_of(" \t\r\n", list.text.size() - 2) + 1;
        replace(list.text.substr(end, 0), '\n' + item, depth);
    }

    std::string result() const {
        std::string all;
        std::size_t next = 0;
        for (const auto& [start, change] : changes_) {
            all.append(text_.substr(next, start - next)).append(change.second);
            next = start + change.first;
        }
        return all.append(text_.substr(next));
    }

private:
    std::string_view text_;
    std::string line_end_;
    std::map<std::size_t, std::pair<std::size_t, std::string>> changes_;
};

std::string with_empty_landscape(std::string_view text, const Entry& root) {
    Splices splices{text};
    const Entry* counter = root.find("Available_Instance_ID", Entry::Kind::word);
    const int instance = whole_number(counter).value_or(1);
    if (counter != nullptr) splices.replace(counter->text, concat(std::int64_t{instance} + 1), 0);
    splices.append(*root.find("Items", Entry::Kind::list),
                   concat("{\n\t\"Type\" \"", landscape_type,
                          " Assembly-CSharp, Version=0.0.0.0, Culture=neutral, PublicKeyToken=null\"\n"
                          "\t\"Instance_ID\" \"",
                          instance, "\"\n\t\"Item\"\n\t{\n\t\t\"Tiles\"\n\t\t[\n\t\t]\n\t}\n}"),
                   1);
    return splices.result();
}

Result<std::string> with_tiles(std::string_view text, const Entry& list, const TileList& tiles) {
    Splices splices{text};
    TileList unlisted = tiles;
    for (const Entry& item : list.items) {
        const Result<std::pair<Coord, Materials>> tile = read_listed_tile(item);
        ESKER_TRY(tile);
        const auto wanted = tiles.find(tile->first);
        if (wanted == tiles.end()) {
            splices.replace(item.text, "", 0);
        } else if (unlisted.erase(tile->first) != 0 && wanted->second != tile->second) {
            splices.replace(item.text, tile_entry(wanted->first, wanted->second), 4);
        }
    }
    for (const auto& [coord, materials] : unlisted) splices.append(list, tile_entry(coord, materials), 4);
    return splices.result();
}

}  // namespace

Result<TileList> parse_hierarchy(std::string_view text) {
    const Result<Entry> root = parse_keyed_text(text);
    ESKER_TRY(root);
    const Result<const Entry*> list = list_of_tiles(*root);
    ESKER_TRY(list);
    TileList tiles;
    if (*list == nullptr) return tiles;
    for (const Entry& item : (*list)->items) {
        const Result<std::pair<Coord, Materials>> tile = read_listed_tile(item);
        ESKER_TRY(tile);
        tiles.insert(*tile);
    }
    return tiles;
}

Result<std::string> hierarchy_with(std::string_view text, const TileList& tiles) {
    std::string whole{text.empty() ? empty_hierarchy : text};
    // A second look finds the landscape that the first has added.
    for (int look = 0; look < 2; ++look) {
        const Result<Entry> root = parse_keyed_text(whole);
        ESKER_TRY(root);
        const Result<const Entry*> list = list_of_tiles(*root);
        ESKER_TRY(list);
        if (*list != nullptr) return with_tiles(whole, **list, tiles);
        whole = with_empty_landscape(whole, *root);
    }
    return bad_input("no landscape can be added to it");
}

}  // namespace esker::unturned
