#include "formats/file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <random>
#include <system_error>
#include <utility>

#include "base/errors.hpp"

namespace esker {
namespace {

Error system_failure(std::string_view action) {
    const int code = errno;
    return io_error("cannot ", action, ": ", std::generic_category().message(code));
}

}  // namespace

std::string path_text(const std::filesystem::path& path) {
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
}

Result<File> File::open(const std::filesystem::path& path) {
    // Without O_NONBLOCK, opening a named pipe would wait for a writer.
    const int descriptor = ::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0) return system_failure("open");
    File file{descriptor, path};
    struct stat facts {};
    if (fstat(descriptor, &facts) != 0) return system_failure("open");
    if (S_ISDIR(facts.st_mode)) return bad_input("is a folder, not a file");
    if (!S_ISREG(facts.st_mode)) return bad_input("is a pipe or a device, not a file");
    file.size_ = facts.st_size;
    return file;
}

Result<File> File::create_unique(const std::filesystem::path& prefix) {
    std::random_device random;
    while (true) {
        std::filesystem::path path = prefix;
        path += hex_text(random()).substr(8);
        const int descriptor = ::open(path.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (descriptor >= 0) return File{descriptor, path};
        if (errno != EEXIST) return system_failure("create");
    }
}

Result<File> File::temporary() {
    std::error_code failure;
    const std::filesystem::path folder = std::filesystem::temp_directory_path(failure);
    if (failure) return io_error("cannot use the temporary folder (TMPDIR): ", failure.message());
    std::string name = folder / "esker-XXXXXX";
    const int descriptor = mkostemp(name.data(), O_CLOEXEC);
    if (descriptor < 0) return system_failure(concat("create a temporary file in ", path_text(folder)));
    unlink(name.c_str());
    return File{descriptor, name};
}

File::File(File&& other) noexcept
    : descriptor_(std::exchange(other.descriptor_, -1)), path_(std::move(other.path_)), size_(other.size_) {}

File& File::operator=(File&& other) noexcept {
    std::swap(descriptor_, other.descriptor_);
    std::swap(path_, other.path_);
    std::swap(size_, other.size_);
    return *this;
}

File::~File() {
    if (descriptor_ >= 0) ::close(descriptor_);
}

Status File::read_at(std::uint64_t offset, std::span<std::byte> bytes) const {
    while (!bytes.empty()) {
        const ssize_t count = pread(descriptor_, bytes.data(), bytes.size(), static_cast<off_t>(offset));
        if (count < 0 && errno == EINTR) continue;
        if (count < 0) return system_failure("read");
        if (count == 0) return bad_input("the file is cut short");
        offset += count;
        bytes = bytes.subspan(count);
    }
    return {};
}

Result<std::string> File::read_up_to(std::uint64_t offset, std::size_t count) const {
    std::string bytes(std::min<std::uint64_t>(count, size_ - std::min(offset, size_)), '\0');
    ESKER_TRY(read_at(offset, std::as_writable_bytes(std::span{bytes})));
    return bytes;
}

Status File::write_at(std::uint64_t offset, std::span<const std::byte> bytes) const {
    while (!bytes.empty()) {
        const ssize_t count = pwrite(descriptor_, bytes.data(), bytes.size(), static_cast<off_t>(offset));
        if (count < 0 && errno == EINTR) continue;
        if (count < 0) return system_failure("write");
        offset += count;
        bytes = bytes.subspan(count);
    }
    return {};
}

Status File::close() {
    if (::close(std::exchange(descriptor_, -1)) != 0) return system_failure("write");
    return {};
}

}  // namespace esker
