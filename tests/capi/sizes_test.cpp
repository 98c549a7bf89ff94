// Callers that were built against an older or a newer header.
#include "capi/handles.hpp"

namespace esker::test {
namespace {

/// On the heap, so that ASan sees any access past an older struct's end.
template <class T>
class Resized {
public:
    Resized(T value, std::uint32_t size, std::uint8_t tail = 0) : bytes_(size, tail) {
        value.size = size;
        std::memcpy(bytes_.data(), &value, std::min<std::size_t>(size, sizeof value));
    }
    T* get() { return reinterpret_cast<T*>(bytes_.data()); }

private:
    std::vector<std::uint8_t> bytes_;
};

template <class T>
void expect_filled_to_any_size(const std::function<EskerStatus(T*)>& fill) {
    const auto bytes_at = [&](std::uint32_t size) {
        std::vector<std::uint8_t> bytes(sizeof(T) + 64, 0xAB);
        std::memcpy(bytes.data(), &size, sizeof size);
        ok(fill(reinterpret_cast<T*>(bytes.data())));
        return bytes;
    };
    const std::vector<std::uint8_t> whole = bytes_at(sizeof(T));
    for (std::uint32_t size = 16; size <= sizeof(T) + 32; size += 8) {
        const std::vector<std::uint8_t> bytes = bytes_at(size);
        const std::size_t known = std::min<std::size_t>(size, sizeof(T));
        EXPECT_EQ(std::memcmp(bytes.data(), &size, sizeof size), 0);
        EXPECT_EQ(std::memcmp(&bytes[4], &whole[4], 4), 0) << size;
        EXPECT_EQ(std::memcmp(&bytes[known - 4], &whole[known - 4], 4), 0) << size;
        EXPECT_THAT(std::span(bytes).subspan(known), testing::Each(0xAB)) << size;
    }
}

TEST(CSizes, AnOutputIsFilledAsFarAsBothSidesKnow) {
    const OwnedWorld world = c_world();
    OwnedCollider collider;
    ok(esker_collider_build(world, 1, 1, 1, collider.out()));
    expect_filled_to_any_size<EskerLayer>([&](auto* layer) { return esker_world_layer(world, 0, layer); });
    expect_filled_to_any_size<EskerWorldInfo>([&](auto* info) { return esker_world_info(world, info); });
    expect_filled_to_any_size<EskerColliderData>(
        [&](auto* data) { return esker_collider_data(collider, data); });
}

TEST(CSizes, OptionsBeyondAnOlderSizeAreDefaults) {
    EskerWorldOptions options{.size = offsetof(EskerWorldOptions, path), .threads = 1, .path = "named.toml"};
    OwnedWorld world;
    const auto complaint = [&](const EskerWorldOptions* given) {
        return refusal(esker_world_create("no TOML", given, world.out()));
    };
    EXPECT_THAT(complaint(&options), testing::StartsWith("recipe:"));
    EXPECT_THAT(complaint(Resized(options, 16).get()), testing::StartsWith("recipe:"));
    EXPECT_THAT(complaint(Resized(options, 24).get()), testing::StartsWith("named.toml:"));
    EXPECT_EQ(esker_world_create(meadow.c_str(), Resized(options, 200, 0xFF).get(), world.out()), ESKER_OK);
}

TEST(CSizes, APointersSizeIsRefused) {
    EskerEdit edit;
    EXPECT_THAT(refusal(esker_edit_init(&edit, sizeof(void*), ESKER_RAISE)), testing::HasSubstr("sizeof"));
}

TEST(CSizes, EditsLieTheirOwnSizeApartAndKeepTheDefaultsOfWhatTheyLack) {
    World twin = world_of(meadow);
    must(twin.apply(std::vector<Edit>{Flatten{{0, 0}, 9, 2}, Flatten{{30, 0}, 9, 2}}));
    for (const std::size_t size :
         {offsetof(EskerEdit, strength), sizeof(EskerEdit), sizeof(EskerEdit) + 24}) {
        std::vector<std::uint8_t> bytes(2 * size, 0xAB);
        for (const int i : {0, 1}) {
            ok(esker_edit_init(reinterpret_cast<EskerEdit*>(&bytes[i * size]), size, ESKER_FLATTEN));
            const double numbers[] = {30.0 * i, 0, 9, 0, 2};  // From centre to height.
            std::memcpy(&bytes[i * size + offsetof(EskerEdit, centre)], numbers, sizeof numbers);
        }
        if (size > sizeof(EskerEdit)) EXPECT_EQ(bytes.back(), 0);
        const OwnedWorld world = c_world();
        const auto* edits = reinterpret_cast<const EskerEdit*>(bytes.data());
        ok(esker_apply(world, edits, 2, 0, nullptr));
        EXPECT_EQ(info_of(world).edits_hash, twin.edits_hash()) << size;

        bytes[size] ^= 8;
        EXPECT_THAT(refusal(esker_apply(world, edits, 2, 0, nullptr)),
                    testing::HasSubstr("the size of edit 1"));
    }
}

}  // namespace
}  // namespace esker::test
