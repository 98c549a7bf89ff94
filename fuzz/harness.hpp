// To add a target, write NAME.cpp with one `Target` whose name is "NAME"; netpbm.cpp is the shortest example.
#pragma once

#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "esker/formats.hpp"

namespace esker::fuzz {

using namespace std::string_literals;
using Seeds = std::vector<std::string>;

/// Making one lists it.
struct Target {
    /// Says whether the parser accepted the bytes.
    using Parse = bool (*)(std::string_view bytes);

    /// Every seed must be accepted.
    Target(std::string_view name, Parse parse, Seeds (*seeds)()) noexcept;
};

/// Stops the program, which makes libFuzzer keep the input.
void require(bool condition, std::string_view what);

/// Whether it holds a value. An error must have a message.
template <class Outcome>
bool accepted(const Outcome& outcome) {
    require(outcome || !outcome.error().message.empty(), "an error has no message");
    return static_cast<bool>(outcome);
}

/// A folder that lasts as long as the program.
const std::filesystem::path& scratch();
/// Writes a file there, and its folders.
std::filesystem::path write_file(const std::string& name, std::string_view bytes);
std::string read_file(const std::filesystem::path& path);

std::span<const std::uint8_t> bytes_of(std::string_view text);
std::string text_of(std::span<const std::uint8_t> bytes);

/// Imports the bytes as a height file of that name. A large one is only opened.
bool imports(const std::string& name, std::string_view bytes, const ImportSettings& settings = {});
/// A small SRTM tile with a void.
std::string small_hgt();
/// That tile, as Esker writes it under this extension.
std::string converted(const std::string& extension);

}  // namespace esker::fuzz
