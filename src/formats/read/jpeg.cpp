// JPEG through libjpeg: stb_image overruns its tables on a damaged file, and makes up missing pixels.
#include <cstdio>  // Before jpeglib.h, which needs it.

#include <jpeglib.h>
// After jpeglib.h, which configures it.
#include <jerror.h>

#include <csetjmp>
#include <memory>
#include <vector>

#include "formats/file_stream.hpp"
#include "formats/height_formats.hpp"
#include "formats/read/samples.hpp"

namespace esker {
namespace {

constexpr std::size_t jpeg_piece_bytes = std::size_t{64} << 10;
constexpr std::int64_t most_pixels_per_byte = 512;  ///< A block of 64 takes at least one bit.
constexpr std::int64_t most_progressive_pixels = std::int64_t{1} << 27;  ///< It is held whole.
constexpr int most_scans = 100;

/// The bytes from `first` to the end marker. Shows a truncated file up before any pixel is decoded.
Result<std::int64_t> scan_bytes(const File& file, std::uint64_t first) {
    for (std::uint64_t offset = first; offset < file.size(); offset += jpeg_piece_bytes) {
        const Result<std::string> piece = file.read_up_to(offset, jpeg_piece_bytes + 1);
        ESKER_TRY(piece);
        const std::size_t end = piece->find("\xFF\xD9");
        if (end != std::string::npos) return static_cast<std::int64_t>(offset + end - first);
    }
    return bad_input("the file is cut short");
}

/// One run of libjpeg through the file.
class JpegDecoder {
public:
    explicit JpegDecoder(const File& file) : stream_(file), piece_(jpeg_piece_bytes) {
        jpeg_.err = jpeg_std_error(&errors_);
        jpeg_.client_data = this;
        errors_.error_exit = on_error;
        errors_.emit_message = on_message;
        source_.init_source = source_.term_source = [](j_decompress_ptr) {};
        source_.fill_input_buffer = on_read;
        source_.skip_input_data = on_skip;
        source_.resync_to_restart = jpeg_resync_to_restart;
        monitor_.progress_monitor = on_progress;
    }
    JpegDecoder(const JpegDecoder&) = delete;
    JpegDecoder& operator=(const JpegDecoder&) = delete;
    ~JpegDecoder() { jpeg_destroy_decompress(&jpeg_); }

    Status read_header() {
        return guarded([this] {
            jpeg_create_decompress(&jpeg_);
            jpeg_.src = &source_;
            jpeg_.progress = &monitor_;
            jpeg_read_header(&jpeg_, TRUE);
            held_whole_ = jpeg_has_multiple_scans(&jpeg_) != FALSE;
        });
    }
    Status start() {
        return guarded([this] { jpeg_start_decompress(&jpeg_); });
    }
    Status read_row(JSAMPLE* row) {
        return guarded([&] { jpeg_read_scanlines(&jpeg_, &row, 1); });
    }

    std::int64_t columns() const { return jpeg_.image_width; }
    std::int64_t rows() const { return jpeg_.image_height; }
    /// Not marked as RGB, since lossy colours cannot encode heights.
    PixelLayout layout() const { return {.bits = 8, .channels = jpeg_.num_components}; }
    bool held_whole() const { return held_whole_; }
    std::uint64_t position() const { return stream_.position() - source_.bytes_in_buffer; }

private:
    /// libjpeg leaves `call` by longjmp, so nothing in it may need a destructor.
    template <class Call>
    Status guarded(const Call& call) {
        if (setjmp(escape_) != 0) return failure_;
        call();
        return {};
    }

    static JpegDecoder& of(void* client_data) { return *static_cast<JpegDecoder*>(client_data); }

    static void on_error(j_common_ptr jpeg) {
        char message[JMSG_LENGTH_MAX];
        jpeg->err->format_message(jpeg, message);
        of(jpeg->client_data).failure_ =
            jpeg->err->msg_code == JERR_OUT_OF_MEMORY
                ? Error{Error::Kind::memory, "no memory is left to read a JPEG"}
                : bad_input("is not a valid JPEG: ", static_cast<const char*>(message));
        std::longjmp(of(jpeg->client_data).escape_, 1);
    }

    /// libjpeg only warns when it makes pixels up.
    static void on_message(j_common_ptr jpeg, int /*level*/) {
        const int code = jpeg->err->msg_code;
        if (code == JWRN_HIT_MARKER || code == JWRN_HUFF_BAD_CODE || code == JWRN_MUST_RESYNC) on_error(jpeg);
    }

    static void on_progress(j_common_ptr jpeg) {
        JpegDecoder& decoder = of(jpeg->client_data);
        if (decoder.jpeg_.input_scan_number <= most_scans) return;
        decoder.failure_ = bad_input("has more than the limit of ", most_scans, " scans");
        std::longjmp(decoder.escape_, 1);
    }

    static boolean on_read(j_decompress_ptr jpeg) {
        JpegDecoder& decoder = of(jpeg->client_data);
        const std::size_t count = std::clamp<std::uint64_t>(decoder.stream_.remaining(), 1, jpeg_piece_bytes);
        decoder.failure_ = decoder.stream_.read(decoder.piece_.data(), count);
        if (!decoder.failure_) std::longjmp(decoder.escape_, 1);
        decoder.source_.next_input_byte = decoder.piece_.data();
        decoder.source_.bytes_in_buffer = count;
        return TRUE;
    }

    static void on_skip(j_decompress_ptr jpeg, long count) {
        JpegDecoder& decoder = of(jpeg->client_data);
        decoder.stream_.seek(decoder.position() + std::max(count, 0L));
        decoder.source_.bytes_in_buffer = 0;
    }

    FileStream stream_;
    std::vector<JOCTET> piece_;
    Status failure_;
    bool held_whole_ = false;
    std::jmp_buf escape_{};
    jpeg_error_mgr errors_{};
    jpeg_source_mgr source_{};
    jpeg_progress_mgr monitor_{};
    jpeg_decompress_struct jpeg_{};
};

class JpegRows {
public:
    explicit JpegRows(const File& file) : file_(file) {}

    Status read(int row, std::span<float> values) {
        if (row == 0) {
            decoder_ = std::make_unique<JpegDecoder>(file_);
            ESKER_TRY(decoder_->read_header());
            if (decoder_->columns() != std::ssize(values)) {
                return io_error("the file changed while it was being read");
            }
            ESKER_TRY(decoder_->start());
            bytes_.resize(decoder_->layout().row_bytes(values.size()));
        }
        ESKER_TRY(decoder_->read_row(bytes_.data()));
        decoder_->layout().decode(bytes_.data(), values);
        return {};
    }

private:
    const File& file_;
    std::unique_ptr<JpegDecoder> decoder_;
    std::vector<JSAMPLE> bytes_;
};

}  // namespace

Result<Raster> open_jpeg(const Input& input) {
    JpegDecoder header{input.file};
    ESKER_TRY(header.read_header());
    if (header.layout().channels > 3) return bad_input("its colours are neither grey nor RGB");
    Result<Raster> raster = make_raster("JPEG", input.file, header.columns(), header.rows(), header.layout());
    ESKER_TRY(raster);
    const Result<std::int64_t> bytes = scan_bytes(input.file, header.position());
    ESKER_TRY(bytes);
    const std::int64_t pixels = header.columns() * header.rows();
    if (pixels > *bytes * most_pixels_per_byte) {
        return bad_input("claims ", header.columns(), " x ", header.rows(), " samples, which its ", *bytes,
                         " bytes of image data cannot hold");
    }
    if (header.held_whole() && pixels > most_progressive_pixels) {
        return bad_input("a progressive JPEG of ", header.columns(), " x ", header.rows(),
                         " pixels is over the limit of ", most_progressive_pixels, "; use PNG or TIFF");
    }
    raster->read_row = std::bind_front(&JpegRows::read, std::make_shared<JpegRows>(input.file));
    return raster;
}

}  // namespace esker
