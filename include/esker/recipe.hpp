#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "esker/result.hpp"

namespace esker {

/// A checked description of a world. Immutable, and cheap to copy.
class Recipe {
public:
    /// Reads TOML. `path` names the recipe in messages, and the files that it names are relative to its
    /// folder.
    static Result<Recipe> parse(std::string_view text, const std::string& path = "recipe");

    /// The same recipe with another `world.seed`.
    Recipe with_seed(std::int64_t seed) const;

    /// TOML that parses to this recipe: what it was read from, comments included, as UTF-8 with LF, and with
    /// any seed from `with_seed` written in.
    std::string text() const;

    /// Of the resolved settings, defaults included: comments, layout and spelling do not count.
    std::uint64_t hash() const;

    struct Data;
    const Data& data() const { return *data_; }  ///< For Esker's own use.
    explicit Recipe(std::shared_ptr<const Data> data) : data_(std::move(data)) {}

private:
    std::shared_ptr<const Data> data_;
};

/// A commented recipe to start from.
struct Preset {
    std::string_view name;
    std::string_view text;
};

/// The built-in recipes, in order of name.
std::span<const Preset> presets();

}  // namespace esker
