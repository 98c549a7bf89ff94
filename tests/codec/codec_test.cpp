#include "esker/codec.hpp"

#include <cmath>
#include <random>

#include "codec/page_codec.hpp"
#include "support/checks.hpp"

namespace esker::test {
namespace {

using testing::HasSubstr;

const BrushBox turned{{3, 4}, 30};

/// One of each kind, in order, with no member at its default.
std::vector<Edit> every_edit() {
    return {Raise{{1, 2}, 3, 4, turned},
            Lower{{1e9, -1e-9}, 3, 4, turned},
            Flatten{{1, 2}, 3, 4, 0.5, turned},
            Smooth{{1, 2}, 3, 0.25, turned},
            Paint{{1, 2}, 3, 31, 0.5, turned},
            ErasePaint{{1, 2}, 3, 0, 0.5, turned},
            Hole{{1, 2}, 3, turned},
            Fill{{1, 2}, 3, turned},
            Stamp{{1, 2}, {3, 4}, 5, 2, {0, 1, 256, 65535}, 6, 7, Stamp::Mode::min, 8},
            Erode{{1, 2}, 3, 0.5, Erode::Kind::thermal, 40, UINT32_MAX, turned},
            LayRoad{{{1, 2}, {3, 4}, {0, 0}}, 7, 8, 9, -1, false},
            AddObject{std::string{"a\0'\xff", 4}, {1, 2, 3}, {0.1F, 0.2F, 0.3F, 0.4F}, 2, {5, 6}, 0.5F, 9},
            RemoveObject{UINT64_MAX, {1, 2}, "stump"},
            RemoveObjects{{1, 2}, 3, 0, "stump", turned},
            Rebake{{1, 2, 3, 4}},
            Splat{{1, 2, 3, 4}, 2, {31, 0}, {0, 1, 128, 255}, true}};
}

Bytes from_hex(const std::string& text) {
    Bytes bytes;
    std::istringstream words{text};
    for (unsigned byte = 0; words >> std::hex >> byte;) bytes.push_back(byte);
    return bytes;
}

Bytes body_of(const Bytes& sealed) {
    return {sealed.begin() + 1, sealed.end() - 8};
}

/// Damage with a good checksum may decode, but must do no harm.
template <class Decode>
void expect_damage_to_be_caught(const Bytes& good, const Decode& decodes) {
    for (std::size_t i = 0; i < good.size(); ++i) {
        Bytes flipped = good;
        flipped[i] ^= 1 << i % 8;
        ASSERT_FALSE(decodes(Bytes(good.begin(), good.begin() + i))) << i;
        ASSERT_FALSE(decodes(flipped)) << i;
    }
    const Bytes body = body_of(good);
    for (std::size_t i = 0; i < body.size(); ++i) {
        decodes(seal(1, ByteView{body}.first(i)));
        for (const int change : {1, 0x80, 0xFF}) {
            Bytes changed = body;
            changed[i] ^= change;
            decodes(seal(1, changed));
        }
    }
}

TEST(EditBytes, EveryKindComesBack) {
    const std::vector<Edit> edits = every_edit();
    ASSERT_EQ(edits.size(), std::variant_size_v<Edit>);
    for (std::size_t i = 0; i < edits.size(); ++i) {
        EXPECT_EQ(edits[i].index(), i);
        EXPECT_TRUE(must(decode_edit(encode(edits[i]))) == edits[i]) << i;
    }
    for (const Edit& bare :
         std::vector<Edit>{Raise{}, ErasePaint{}, Stamp{}, LayRoad{}, AddObject{}, RemoveObjects{}})
        EXPECT_TRUE(must(decode_edit(encode(bare))) == bare) << bare.index();
}

TEST(EditBytes, NumbersKeepTheirBits) {
    const auto raise = std::get<Raise>(must(decode_edit(encode(Raise{{-0.0, 5e-324}, NAN, -INFINITY}))));
    EXPECT_TRUE(std::signbit(raise.centre.x));
    EXPECT_EQ(raise.centre.z, 5e-324);
    EXPECT_TRUE(std::isnan(raise.radius));
    EXPECT_EQ(raise.metres, -INFINITY);
}

TEST(EditBytes, AreThoseOfTheManual) {
    EXPECT_EQ(encode(Raise{{1, 2}, 16, -0.5}),
              from_hex("01  0a 26  0a 12  09 00 00 00 00 00 00 f0 3f  11 00 00 00 00 00 00 00 40 "
                       "11 00 00 00 00 00 00 30 40  19 00 00 00 00 00 00 e0 bf  89 a1 98 6f a8 3e f0 cb"));
    Bytes all;
    for (const Edit& edit : every_edit()) {
        for (const std::uint8_t byte : encode(edit)) all.push_back(byte);
    }
    const Bytes sealed = seal(1, all);
    EXPECT_EQ(Bytes(sealed.end() - 8, sealed.end()), from_hex("4c 18 a1 40 39 ac 08 4a"));
}

TEST(EditBytes, EveryTruncationAndFlipIsRefused) {
    for (const Edit& edit : every_edit())
        expect_damage_to_be_caught(encode(edit), [](const Bytes& bytes) { return decode_edit(bytes).ok(); });
}

TEST(EditBytes, WhatIsNewerIsRefused) {
    Bytes body = body_of(encode(Rebake{}));
    EXPECT_THAT(error_of(decode_edit(seal(2, body))), HasSubstr("it is version 2"));
    EXPECT_THAT(error_of(decode_edit(seal(1, from_hex("fa 01 00")))), HasSubstr("its kind, 31, is unknown"));
    EXPECT_THAT(error_of(decode_edit(seal(1, from_hex("7a 00")))), HasSubstr("field 1 is missing"));
    body[1] += 2;
    body.insert(body.end(), {0x10, 1});
    EXPECT_THAT(error_of(decode_edit(seal(1, body))), HasSubstr("field 2 is unknown"));
    EXPECT_THAT(error_of(decode_edit(encode(Erode{.kind = Erode::Kind{2}}))), HasSubstr("out of range"));
}

TEST(GridBytes, EveryTruncationAndFlipIsRefused) {
    std::vector<float> block(64, 2.5F);
    expect_damage_to_be_caught(encode_floats(block),
                               [&](const Bytes& bytes) { return decode_floats(bytes, block).ok(); });
}

constexpr PageRules rules{2, 1, 4};
constexpr PageKey key{0, -3, 5};

template <class T>
std::shared_ptr<const T> shared(T value) {
    return std::make_shared<const T>(std::move(value));
}

template <class T, class Value>
Sparse<T> random_sparse(std::mt19937& random, std::uint32_t samples, std::uint32_t widest_step, Value value) {
    Sparse<T> sparse;
    for (std::uint32_t place = random() % widest_step; place < samples; place += 1 + random() % widest_step) {
        sparse.places.push_back(place);
        sparse.values.push_back(static_cast<T>(value()));
    }
    return sparse;
}

Page random_page(std::mt19937& random, std::uint32_t step, int objects) {
    Page page{key};
    page.heights = shared(random_sparse<float>(random, 4096, step, [&] { return int(random()) / 4096.0; }));
    page.holes = shared(random_sparse<Opening>(random, 4096, step, [&] { return 1 + random() % 2; }));
    const auto shares = [&] {
        return random_sparse<std::uint16_t>(random, 128 * 128, step * 4 - 3,
                                            [&] { return 1 + random() % 32767; });
    };
    page.paint = shared(std::vector<HandPaint>{{0, shares()}, {3, shares()}});
    for (int i = 0; i < objects; ++i) {
        const Position at{-384 + random() % 1280 / 10.0, 7, 640 + random() % 1280 / 10.0};
        page.objects.put(
            {ObjectChange::Kind(i % 4), random(), at, "oak", {0, 1, 0, 0}, 1, 2, {3, 4}, 0.5, 6, true, 8}, 2);
    }
    return page;
}

std::vector<ObjectChange> objects_of(const Page& page) {
    std::vector<ObjectChange> all;
    page.objects.for_each_in(page.key, page.key.area(), [&](const ObjectChange& one) { all.push_back(one); });
    return all;
}

TEST(PageBytes, RandomPagesComeBack) {
    std::mt19937 random{1};
    for (const std::uint32_t step : {1, 2, 3, 200, 4000}) {
        const Page page = random_page(random, step, step % 97);
        const Page back = must(decode_page(encode_page(page), rules));
        EXPECT_TRUE(back.key == key && *back.heights == *page.heights && *back.holes == *page.holes);
        EXPECT_TRUE(*back.paint == *page.paint && objects_of(back) == objects_of(page));
        EXPECT_EQ(back.hash(), page.hash());
    }
    EXPECT_TRUE(must(decode_page(encode_page({key}), rules)).empty());
}

TEST(PageBytes, AreThoseOfTheManual) {
    const Page page{{0, -1, 2}, shared(Sparse<float>{{5, 6}, {1, 1.5}})};
    EXPECT_EQ(body_of(encode_page(page)),
              from_hex("08 00  10 01  18 04  22 0c  00  02 05 00  00 00 00 00 80 40 3f 00"));
}

TEST(PageBytes, ObjectsThatCompressVeryWellComeBack) {
    Page page{key};
    for (std::uint64_t id = 0; id < 300; ++id)
        page.objects.put({.id = id, .position = {-384, 0, 640}, .asset = std::string(255, 'a')}, 2);
    EXPECT_EQ(must(decode_page(encode_page(page), rules)).hash(), page.hash());
}

TEST(PageBytes, EveryTruncationAndFlipIsRefused) {
    std::mt19937 random{2};
    expect_damage_to_be_caught(encode_page(random_page(random, 1000, 3)),
                               [](const Bytes& bytes) { return decode_page(bytes, rules).ok(); });
}

TEST(PageBytes, WhatTheCoreReliesOnIsChecked) {
    const auto fault = [](const Page& page) { return error_of(decode_page(encode_page(page), rules)); };
    const auto painted = [&](const std::vector<HandPaint>& paint) {
        return fault({.key = key, .paint = shared(paint)});
    };
    const auto with_object = [&](const ObjectChange& change) {
        Page page{key};
        page.objects.put(change, 2);
        return fault(page);
    };
    EXPECT_THAT(fault({{21, 0, 0}}), HasSubstr("outside any world"));
    EXPECT_THAT(fault({{0, INT64_MIN, 0}}), HasSubstr("outside any world"));
    EXPECT_THAT(fault({key, shared(Sparse<float>{{4096}, {1}})}), HasSubstr("outside the page"));
    EXPECT_THAT(fault({key, shared(Sparse<float>{{7, 7}, {1, 1}})}), HasSubstr("outside the page"));
    EXPECT_THAT(fault({key, shared(Sparse<float>{{7}, {1, 1}})}), HasSubstr("do not fit 1 places"));
    EXPECT_THAT(fault({key, shared(Sparse<float>{})}), HasSubstr("do not fit 0 places"));
    EXPECT_THAT(fault({key, shared(Sparse<float>{{0}, {NAN}})}), HasSubstr("a height is nan"));
    EXPECT_THAT(fault({key, shared(Sparse<float>{{0}, std::vector<float>(1 << 16)})}),
                HasSubstr("does not unpack within"));
    EXPECT_THAT(fault({key, nullptr, shared(Sparse<Opening>{{0}, {Opening{3}}})}), HasSubstr("neither"));
    EXPECT_THAT(painted({{4, {{0}, {1}}}}), HasSubstr("layer 4"));
    EXPECT_THAT(painted({{-1, {{0}, {1}}}}), HasSubstr("layer -1"));
    EXPECT_THAT(painted({{1, {{0}, {1}}}, {1, {{2}, {1}}}}), HasSubstr("out of order"));
    EXPECT_THAT(painted({{1, {{0}, {0}}}}), HasSubstr("is 0"));
    EXPECT_THAT(painted({{1, {{128 * 128}, {1}}}}), HasSubstr("outside the page"));
    EXPECT_THAT(painted({{1, {{9}, {65535}}}, {2, {{9}, {1}}}}), HasSubstr("more than all"));
    EXPECT_THAT(with_object({.position = {-256, 0, 640}}), HasSubstr("outside the page"));
    EXPECT_THAT(with_object({.position = {-384, NAN, 640}}), HasSubstr("outside the page"));
    EXPECT_THAT(with_object({.position = {-384, 0, 640}, .scale = INFINITY}), HasSubstr("the value inf"));
}

}  // namespace
}  // namespace esker::test
