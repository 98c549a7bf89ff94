#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string_view>

#include "esker/result.hpp"

namespace esker {

/// A file that appears whole or not at all. It is written under a hidden name beside its place, and is
/// removed again unless `commit` succeeds. Errors name the file and the system's reason.
class OutputFile {
public:
    /// The folder must exist. Fails at once if `path` is a folder.
    static Result<OutputFile> create(const std::filesystem::path& path);
    /// The same, with its first bytes.
    static Result<OutputFile> create(const std::filesystem::path& path, std::string_view bytes);

    OutputFile(OutputFile&&) noexcept;
    OutputFile& operator=(OutputFile&&) noexcept;
    ~OutputFile();

    Status append(std::span<const std::byte> bytes);
    /// These two may be called from several threads at once.
    Status write_at(std::uint64_t offset, std::span<const std::byte> bytes);
    Status read_at(std::uint64_t offset, std::span<std::byte> bytes) const;

    /// Closes the file and moves it into place, replacing what was there.
    Status commit();

private:
    struct State;
    explicit OutputFile(std::unique_ptr<State> state);
    std::unique_ptr<State> state_;
};

/// Creates, fills and commits an `OutputFile`.
Status write_whole_file(const std::filesystem::path& path, std::string_view bytes);

}  // namespace esker
