// The sandbox rehearses each search with a Lua pattern, to know its cost.
#include "harness.hpp"
#include "lua/pattern_cost.hpp"

namespace esker::fuzz {
namespace {

/// The first line is the pattern, and the rest the text.
bool parse_pattern(std::string_view bytes) {
    struct Spent {};
    const std::string pattern{bytes.substr(0, bytes.find('\n'))};
    const std::string text{bytes.substr(pattern.size())};
    std::size_t steps = 0;
    try {
        scripting::rehearse_search(text, pattern, false, 0, text.size() + 1, [&](std::size_t more) {
            if ((steps += more) > 20'000) throw Spent{};
        });
    } catch (const Spent&) {
        return false;
    }
    return true;
}

const Target pattern_target{"pattern", parse_pattern,
                            [] { return Seeds{"(%a+)[^%d-x]-%b()%f[%w]%1.?()$\nab (c)ab"}; }};

}  // namespace
}  // namespace esker::fuzz
