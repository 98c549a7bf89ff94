#include "codec/page_codec.hpp"
#include "sealed.hpp"

namespace esker::fuzz {
namespace {

bool parse_page(std::string_view body) {
    constexpr PageRules rules{2, 1, 4};
    const Result<Page> page = decode_page(sealed(body), rules);
    if (!accepted(page)) return false;
    const Result<Page> again = decode_page(encode_page(*page), rules);
    require(again && again->hash() == page->hash(), "a page does not come back");
    return true;
}

Seeds page_seeds() {
    Page page{{0, -3, 5}};
    page.heights = std::make_shared<Sparse<float>>(Sparse<float>{{5, 600}, {1, 1.5}});
    page.holes = std::make_shared<Sparse<Opening>>(Sparse<Opening>{{7}, {Opening{1}}});
    page.paint =
        std::make_shared<std::vector<HandPaint>>(std::vector<HandPaint>{{0, {{9}, {100}}}, {3, {{9}, {7}}}});
    page.objects.put({.id = 1, .position = {-384, 0, 640}, .asset = "oak"}, 2);
    return {body_of(encode_page(page))};
}

const Target page_target{"page", parse_page, page_seeds};

}  // namespace
}  // namespace esker::fuzz
