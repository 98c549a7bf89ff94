// The GUIDs by which the game knows a world's layers and kinds.
#pragma once

#include "formats/unturned/map.hpp"

namespace esker::unturned {

/// What no table maps gets a stand-in, made from its name, so that its weights or its place are not lost.
class Assets {
public:
    explicit Assets(Tables tables) : tables_(std::move(tables)) {}

    Guid of_layer(const Layer& layer);
    /// `kind` may itself be a GUID or an id.
    Guid of_kind(std::string_view kind);

    std::set<std::string> unmapped_layers;
    std::set<std::string> unmapped_kinds;
    std::string new_rows;  ///< TOML for the stand-ins that the tables do not have yet.

private:
    Tables tables_;
};

}  // namespace esker::unturned
