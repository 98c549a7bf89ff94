// BMP, TGA, GIF, Radiance HDR and Softimage PIC, through stb_image, which decodes a picture whole.
#include <cstdlib>
#include <memory>
#include <set>

#include "formats/file_stream.hpp"
#include "formats/height_formats.hpp"
#include "formats/read/samples.hpp"

namespace esker {
namespace {

/// Owns what stb_image allocates on this thread, so that decoding can be abandoned half way. Left to itself,
/// stb_image makes up zeros for whatever a truncated file lacks.
class Allocations {
public:
    Allocations() { current = this; }
    Allocations(const Allocations&) = delete;
    Allocations& operator=(const Allocations&) = delete;
    ~Allocations() {
        for (void* block : blocks_) std::free(block);
        current = nullptr;
    }

    static void* allocate(std::size_t bytes) { return own(std::calloc(std::max<std::size_t>(bytes, 1), 1)); }
    static void* resize(void* block, std::size_t bytes) {
        auto owned = current->blocks_.extract(block);
        void* const moved = std::realloc(block, std::max<std::size_t>(bytes, 1));
        if (moved == nullptr) current->blocks_.insert(std::move(owned));
        return own(moved);
    }
    static void release(void* block) { std::free(disown(block)); }
    static void* disown(void* block) {
        current->blocks_.erase(block);
        return block;
    }

private:
    static void* own(void* block) {
        if (block == nullptr) throw std::bad_alloc{};  // stb_image would blame the file.
        current->blocks_.insert(block);
        return block;
    }

    static inline thread_local Allocations* current = nullptr;
    std::set<void*> blocks_;
};

}  // namespace
}  // namespace esker

// A private copy, which shares neither symbols nor switches with the host's.
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_NO_STDIO
#define STBI_NO_JPEG
#define STBI_NO_PNG
#define STBI_NO_PNM
#define STBI_NO_PSD
#define STBI_NO_ZLIB
#define STBI_FAILURE_USERMSG
#define STBI_ASSERT(condition) ((condition) ? void() : throw esker::bad_input("the picture is damaged"))
#define STBI_MALLOC esker::Allocations::allocate
#define STBI_REALLOC esker::Allocations::resize
#define STBI_FREE esker::Allocations::release
#include <stb/stb_image.h>

namespace esker {
namespace {

constexpr std::int64_t most_pixels = std::int64_t{1} << 27;
constexpr std::int64_t most_gif_pixels = std::int64_t{1} << 24;  ///< Its canvas needs no data behind it.

/// Feeds stb_image from the start of a file. Throws an Error when it reads past the end.
class Feed {
public:
    explicit Feed(const File& file) : stream_(file) {}

    static int read(void* self, char* bytes, int wanted) {
        Feed& feed = *static_cast<Feed*>(self);
        // The first read is into stb_image's own buffer, which it fills ahead of need. Other reads are exact.
        if (feed.buffer_ == nullptr) feed.buffer_ = bytes;
        std::uint64_t count = wanted;
        if (bytes == feed.buffer_) count = std::clamp<std::uint64_t>(feed.stream_.remaining(), 1, count);
        if (const Status status = feed.stream_.read(bytes, count); !status) throw Error{status.error()};
        return static_cast<int>(count);
    }
    static void skip(void* self, int count) {
        FileStream& stream = static_cast<Feed*>(self)->stream_;
        stream.seek(stream.position() + count);
    }
    static int at_end(void* /*self*/) { return 0; }  // So that it reads on, and is stopped there.

private:
    FileStream stream_;
    const char* buffer_ = nullptr;
};

template <class Function, class... Arguments>
auto run_on(const File& file, Function function, Arguments... arguments) {
    const stbi_io_callbacks callbacks{Feed::read, Feed::skip, Feed::at_end};
    Feed feed{file};
    return function(&callbacks, &feed, arguments...);
}

std::string_view format_name(std::string_view start) {
    constexpr std::pair<std::string_view, std::string_view> names[] = {
        {"BM", "BMP"}, {"GIF", "GIF"}, {"#?", "Radiance HDR"}, {"S\x80", "PIC"}};
    for (const auto& [signature, name] : names) {
        if (start.starts_with(signature)) return name;
    }
    return "TGA";  // It has no signature.
}

Result<Raster> decode(const File& file, std::string_view format) {
    int columns = 0;
    int rows = 0;
    int channels = 0;
    if (run_on(file, stbi_info_from_callbacks, &columns, &rows, &channels) == 0) {
        return bad_input("is not a picture that Esker reads, or its header is damaged");
    }
    PixelLayout layout{.bits = 8, .rgb = true};
    if (format == "Radiance HDR") layout = {.kind = PixelLayout::Kind::real, .bits = 32};
    // Asked for other than four channels, stb_image goes on to convert a PIC that it has failed to decode.
    layout.channels = format == "PIC" ? 4 : channels;
    // A BMP that starts with its top row states a negative height.
    Result<Raster> raster = make_raster(format, file, columns, std::abs(std::int64_t{rows}), layout);
    ESKER_TRY(raster);
    const std::int64_t limit = format == "GIF" ? most_gif_pixels : most_pixels;
    if (std::int64_t{raster->columns} * raster->rows > limit) {
        return bad_input("a ", format, " of ", raster->columns, " x ", raster->rows,
                         " pixels is over the limit of ", limit, " for this format; use PNG or TIFF");
    }

    void* pixels = nullptr;
    if (layout.bits == 32) {
        pixels = run_on(file, stbi_loadf_from_callbacks, &columns, &rows, &channels, layout.channels);
    } else {
        pixels = run_on(file, stbi_load_from_callbacks, &columns, &rows, &channels, layout.channels);
    }
    if (pixels == nullptr || columns != raster->columns || rows != raster->rows) {
        const char* reason = stbi_failure_reason();
        return bad_input("is not a valid ", format, ": ", reason != nullptr ? reason : "it is damaged");
    }
    const std::shared_ptr<std::byte> picture{static_cast<std::byte*>(Allocations::disown(pixels)), std::free};
    raster->read_row = [picture, layout](int row, std::span<float> values) {
        layout.decode(picture.get() + row * layout.row_bytes(values.size()), values);
        return Status{};
    };
    return raster;
}

}  // namespace

Result<Raster> open_picture(const Input& input) {
    const Result<std::string> start = input.file.read_up_to(0, 4);
    ESKER_TRY(start);
    const Allocations allocations;
    try {
        return decode(input.file, format_name(*start));
    } catch (const Error& error) {
        return error;
    }
}

}  // namespace esker
