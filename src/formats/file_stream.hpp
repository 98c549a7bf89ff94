#pragma once

#include <algorithm>
#include <cstring>

#include "base/errors.hpp"
#include "formats/file.hpp"

namespace esker {

/// Reads a file in order through a buffer, for decoders that ask for a few bytes at a time.
class FileStream {
public:
    explicit FileStream(const File& file) : file_(file) {}

    std::uint64_t position() const { return position_; }
    std::uint64_t remaining() const { return file_.size() - std::min(position_, file_.size()); }
    void seek(std::uint64_t position) { position_ = position; }

    /// Fails if the file ends first.
    Status read(void* out, std::size_t count) {
        if (count > remaining()) return bad_input("the file is cut short");
        if (count >= buffer_bytes) {
            ESKER_TRY(file_.read_at(position_, {static_cast<std::byte*>(out), count}));
        } else if (count > 0) {
            if (position_ < start_ || position_ + count > start_ + buffer_.size()) {
                Result<std::string> bytes = file_.read_up_to(position_, buffer_bytes);
                ESKER_TRY(bytes);
                buffer_ = *std::move(bytes);
                start_ = position_;
            }
            std::memcpy(out, &buffer_[position_ - start_], count);
        }
        position_ += count;
        return {};
    }

private:
    static constexpr std::size_t buffer_bytes = std::size_t{32} << 10;

    const File& file_;
    std::uint64_t position_ = 0;
    std::uint64_t start_ = 0;  ///< Of the buffer, in the file.
    std::string buffer_;
};

}  // namespace esker
