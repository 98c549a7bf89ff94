#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string>

#include "esker/result.hpp"

namespace esker {

/// A path as UTF-8, for messages.
std::string path_text(const std::filesystem::path& path);

/// An open file, read and written by position, from any number of threads. This is the library's only use of
/// the system's file calls. Errors give the reason; the caller adds the file's name.
class File {
public:
    /// Opens a regular file for reading.
    static Result<File> open(const std::filesystem::path& path);
    /// Only a name, for what is no single file. It cannot be read.
    static File unopened(const std::filesystem::path& path) { return {-1, path}; }
    /// Makes a new file whose name is `prefix` and a unique ending.
    static Result<File> create_unique(const std::filesystem::path& prefix);
    /// Makes a nameless file in the system's temporary folder, which is gone once it is closed.
    static Result<File> temporary();

    File(File&& other) noexcept;
    File& operator=(File&& other) noexcept;
    ~File();

    const std::filesystem::path& path() const { return path_; }
    /// In bytes, at the time of `open`.
    std::uint64_t size() const { return size_; }

    /// Fails if the file ends before `bytes` is full.
    Status read_at(std::uint64_t offset, std::span<std::byte> bytes) const;
    /// At most `count` bytes from `offset` on.
    Result<std::string> read_up_to(std::uint64_t offset, std::size_t count) const;
    Status write_at(std::uint64_t offset, std::span<const std::byte> bytes) const;
    /// Some file systems report a failed write only here.
    Status close();

private:
    File(int descriptor, std::filesystem::path path) : descriptor_(descriptor), path_(std::move(path)) {}

    int descriptor_;
    std::filesystem::path path_;
    std::uint64_t size_ = 0;
};

}  // namespace esker
