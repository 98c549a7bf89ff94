#include "formats/tiff_handle.hpp"

#include <algorithm>
#include <cstdio>

#include "base/errors.hpp"

namespace esker {
namespace {

constexpr tmsize_t largest_allocation = tmsize_t{1} << 30;

TiffHandle& handle_of(thandle_t user) {
    return *static_cast<TiffHandle*>(user);
}

std::string message_of(const char* format, va_list arguments) {
    char text[256];
    std::vsnprintf(text, sizeof text, format, arguments);
    std::string_view message = text;
    if (message.starts_with(": ")) message.remove_prefix(2);  // After the file's name, which is empty.
    return std::string{message};
}

}  // namespace

Result<std::unique_ptr<TiffHandle>> TiffHandle::read(const File& file) {
    auto handle = std::make_unique<TiffHandle>();
    handle->input_ = &file;
    handle->size_ = file.size();
    ESKER_TRY(handle->open("rm"));
    return handle;
}

Result<std::unique_ptr<TiffHandle>> TiffHandle::write(OutputFile& file, bool big) {
    auto handle = std::make_unique<TiffHandle>();
    handle->output_ = &file;
    // In the machine's byte order: in the other, libtiff 4.5 spoils floats under a predictor.
    ESKER_TRY(handle->open(big ? "w8" : "w"));
    return handle;
}

TiffHandle::~TiffHandle() {
    if (tiff_ != nullptr) TIFFClose(tiff_);
}

Error TiffHandle::failure() const {
    if (!io_failure_) return io_failure_.error();
    const std::string reason = message_.empty() ? "it is damaged" : message_;
    return input_ != nullptr ? bad_input("is not a valid TIFF: ", reason)
                             : io_error("cannot write a TIFF: ", reason);
}

tmsize_t TiffHandle::transfer(void* bytes, tmsize_t count, bool writing) {
    const std::span span{static_cast<std::byte*>(bytes), static_cast<std::size_t>(count)};
    Status status;
    if (writing) {
        status = output_->write_at(position_, span);
    } else if (position_ > size_ || span.size() > size_ - position_) {
        status = bad_input("the file is cut short");
    } else {
        status = input_ != nullptr ? input_->read_at(position_, span) : output_->read_at(position_, span);
    }
    if (!status) {
        io_failure_ = status;
        return 0;
    }
    position_ += count;
    size_ = std::max(size_, position_);
    return count;
}

Status TiffHandle::open(const char* mode) {
    const auto on_error = [](TIFF*, void* user, const char*, const char* format, va_list arguments) {
        if (handle_of(user).message_.empty()) handle_of(user).message_ = message_of(format, arguments);
        return 1;
    };
    // A JPEG that is too small leaves part of its block unset, and libjpeg makes up what a damaged one lacks.
    const auto on_warning = [](TIFF*, void* user, const char*, const char* format, va_list arguments) {
        const std::string message = message_of(format, arguments);
        for (const char* sign :
             {"Improper JPEG strip/tile size", "remature end of", "bad Huffman code", "instead of RST"}) {
            if (message.find(sign) == std::string::npos) continue;
            handle_of(user).made_up_samples_ = true;
            handle_of(user).message_ = message;
        }
        return 1;
    };
    const auto on_read = [](thandle_t user, void* bytes, tmsize_t count) {
        return handle_of(user).transfer(bytes, count, false);
    };
    const auto on_write = [](thandle_t user, void* bytes, tmsize_t count) {
        return handle_of(user).transfer(bytes, count, true);
    };
    const auto on_seek = [](thandle_t user, toff_t offset, int origin) -> toff_t {
        TiffHandle& handle = handle_of(user);
        handle.position_ = offset + (origin == SEEK_END   ? handle.size_
                                     : origin == SEEK_CUR ? handle.position_
                                                          : 0);
        return handle.position_;
    };
    const auto on_close = [](thandle_t) { return 0; };
    const auto on_size = [](thandle_t user) -> toff_t { return handle_of(user).size_; };

    const std::unique_ptr<TIFFOpenOptions, decltype(&TIFFOpenOptionsFree)> options{TIFFOpenOptionsAlloc(),
                                                                                   TIFFOpenOptionsFree};
    if (!options) return Error{Error::Kind::memory, "no memory is left to open a TIFF"};
    TIFFOpenOptionsSetMaxSingleMemAlloc(options.get(), largest_allocation);
    TIFFOpenOptionsSetErrorHandlerExtR(options.get(), on_error, this);
    TIFFOpenOptionsSetWarningHandlerExtR(options.get(), on_warning, this);
    tiff_ = TIFFClientOpenExt("", mode, this, on_read, on_write, on_seek, on_close, on_size, nullptr, nullptr,
                              options.get());
    // libtiff passes over a tag that it cannot read, but that tag may have held the scale or the void value.
    if (tiff_ == nullptr || !io_failure_) return failure();
    message_.clear();
    return {};
}

}  // namespace esker
