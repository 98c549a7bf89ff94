#include "codec/bytes.hpp"

#include <cstring>

#include "base/errors.hpp"
#include "base/hash.hpp"
#include "codec/compression.hpp"

namespace esker {
namespace {

enum Packing : std::uint8_t { as_it_is = 0, zstd_frame = 1 };

constexpr std::uint8_t floats_version = 1;

std::uint64_t checksum_of(ByteView bytes) {
    Hasher hasher;
    hasher.add_bytes(bytes);
    return hasher.value();
}

}  // namespace

Bytes seal(std::uint8_t version, ByteView body) {
    Bytes sealed(1 + body.size() + sizeof(std::uint64_t), version);
    std::copy(body.begin(), body.end(), sealed.begin() + 1);
    const std::uint64_t checksum = checksum_of(ByteView{sealed}.first(1 + body.size()));
    std::memcpy(&sealed[1 + body.size()], &checksum, sizeof checksum);
    return sealed;
}

Result<ByteView> unseal(std::uint8_t version, ByteView sealed) {
    std::uint64_t checksum = 0;
    if (sealed.size() <= sizeof checksum) return bad_input("it is cut short");
    const ByteView covered = sealed.first(sealed.size() - sizeof checksum);
    std::memcpy(&checksum, &sealed[covered.size()], sizeof checksum);
    if (checksum != checksum_of(covered)) return bad_input("its checksum does not match");
    if (sealed[0] != version)
        return bad_input("it is version ", sealed[0], ", but this Esker reads version ", version);
    return covered.subspan(1);
}

Bytes pack(ByteView plain, std::size_t most_ratio) {
    Bytes packed(1 + plain.size(), zstd_frame);
    // With no more room than the plain bytes take, it fails wherever it would not help.
    const std::optional<std::size_t> size = compress_frame(plain, std::span{packed}.subspan(1));
    if (!size || (most_ratio != 0 && plain.size() / most_ratio >= *size)) {
        packed[0] = as_it_is;
        std::copy(plain.begin(), plain.end(), packed.begin() + 1);
    } else {
        packed.resize(1 + *size);
    }
    return packed;
}

Result<Bytes> unpack(ByteView packed, std::size_t most) {
    if (packed.empty() || packed[0] > zstd_frame) return bad_input("it is packed in an unknown way");
    const ByteView rest = packed.subspan(1);
    if (packed[0] == zstd_frame) return decompress_frame(rest, most);
    if (rest.size() > most) return bad_input("it does not unpack within ", most, " bytes");
    return Bytes(rest.begin(), rest.end());
}

Bytes encode_floats(std::span<const float> values) {
    Bytes planes;
    append_planes(values, planes);
    return seal(floats_version, pack(planes));
}

Status decode_floats(ByteView bytes, std::span<float> values) {
    const Result<ByteView> body = unseal(floats_version, bytes);
    ESKER_TRY(body);
    const Result<Bytes> planes = unpack(*body, values.size_bytes());
    ESKER_TRY(planes);
    if (planes->size() != values.size_bytes()) return bad_input("it has too few samples");
    read_planes(*planes, values);
    return {};
}

}  // namespace esker
