#include "store/rows.hpp"

#include <algorithm>

#include "base/errors.hpp"
#include "base/hash.hpp"

namespace esker {
namespace {

template <class... Integers>
Hasher hasher_of(Integers... integers) {
    Hasher hasher;
    (hasher.add_integer(static_cast<std::int64_t>(integers)), ...);
    return hasher;
}

/// The contents have their own.
std::uint64_t row_checksum(const PageRow& row) {
    const auto& [key, hash, revision] = row.summary;
    Hasher hasher = hasher_of(key.level, key.x, key.z, hash, revision, row.recipe_hash, row.time);
    hasher.add_text(row.author);
    return hasher.value();
}

StateRow sums_of(const Listing& listing) {
    StateRow sums;
    for (const PageSummary& page : listing.pages) add_page(sums, page.key, page.hash);
    return sums;
}

}  // namespace

std::string page_name(const PageKey& key) {
    return concat("the page (", key.x, ", ", key.z, ") of level ", key.level);
}

PageRow row_of(const Page& page, const PageSummary& summary, std::uint64_t recipe_hash) {
    constexpr std::int64_t most_seconds = 200'000'000'000;  // Every database has such dates.
    PageRow row{summary, recipe_hash,      page.author, std::clamp(page.time, -most_seconds, most_seconds),
                0,       encode_page(page)};
    row.checksum = row_checksum(row);
    return row;
}

Result<PagePointer> page_of(const PageRow& row, const PageRules& rules, std::uint64_t recipe_hash) {
    const auto damaged = [&](std::string_view cause) {
        return bad_input(page_name(row.summary.key), " is damaged: ", cause);
    };
    if (row.checksum != row_checksum(row)) return damaged("its row's checksum does not match");
    if (row.recipe_hash != recipe_hash) {
        return bad_input(page_name(row.summary.key), " was made on the recipe ", hex_text(row.recipe_hash),
                         ", not on ", hex_text(recipe_hash));
    }
    Result<Page> page = decode_page(row.contents, rules);
    if (!page) return damaged(page.error().message);
    if (page->key != row.summary.key || page->empty() || page->hash() != row.summary.hash)
        return damaged("its contents do not have its hash");
    page->revision = row.summary.revision;
    page->author = row.author;
    page->time = row.time;
    return PagePointer{std::make_shared<Page>(std::move(*page))};
}

void add_page(StateRow& state, const PageKey& key, std::uint64_t hash) {
    state.key_sum += hasher_of(key.level, key.x, key.z).value();
    state.hash_sum += hash;
}

void remove_page(StateRow& state, const PageKey& key, std::uint64_t hash) {
    state.key_sum -= hasher_of(key.level, key.x, key.z).value();
    state.hash_sum -= hash;
}

std::uint64_t checksum_of(const StateRow& state) {
    return hasher_of(state.revision, state.key_sum, state.hash_sum).value();
}

Status check_keys(const Listing& listing) {
    if (listing.state.checksum != checksum_of(listing.state))
        return bad_input("the save's state is damaged: its checksum does not match");
    if (sums_of(listing).key_sum != listing.state.key_sum)
        return bad_input("the list of pages is damaged: a page is missing, or is not where it was saved");
    return {};
}

Status check_hashes(const Listing& listing) {
    if (sums_of(listing).hash_sum != listing.state.hash_sum)
        return bad_input("a page's hash is not the one that it was last saved with");
    return {};
}

}  // namespace esker
