// What the maker of a release's fixtures and their tests agree on.
#pragma once

#include <sstream>

#include "base/text.hpp"
#include "esker/world.hpp"
#include "support/checks.hpp"
#include "support/files.hpp"

namespace esker::test::released {

using Message = std::vector<std::uint8_t>;

inline std::string whole_hash(const World& world) {
    return hex_text(must(world.hash(world.info().bounds.value())));
}

inline std::string hex_line(std::span<const std::uint8_t> message) {
    std::string line;
    for (const std::uint8_t byte : message) line += hex_text(byte).substr(14);
    return line + "\n";
}

inline std::vector<Message> messages_in(const std::filesystem::path& file) {
    std::vector<Message> messages;
    std::istringstream text{read_file(file)};
    for (std::string line; text >> line;) {
        Message& message = messages.emplace_back();
        for (std::size_t i = 0; i < line.size(); i += 2)
            message.push_back(std::stoi(line.substr(i, 2), nullptr, 16));
    }
    return messages;
}

}  // namespace esker::test::released
