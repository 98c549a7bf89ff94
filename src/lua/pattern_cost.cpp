#include "lua/pattern_cost.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <optional>

namespace esker::scripting {
namespace {

/// Whether `%name` matches a byte.
bool in_class(unsigned char name, unsigned char byte) {
    const auto is = [name](int belongs) { return (belongs != 0) == (std::islower(name) != 0); };
    switch (std::tolower(name)) {
        case 'a': return is(std::isalpha(byte));
        case 'c': return is(std::iscntrl(byte));
        case 'd': return is(std::isdigit(byte));
        case 'g': return is(std::isgraph(byte));
        case 'l': return is(std::islower(byte));
        case 'p': return is(std::ispunct(byte));
        case 's': return is(std::isspace(byte));
        case 'u': return is(std::isupper(byte));
        case 'w': return is(std::isalnum(byte));
        case 'x': return is(std::isxdigit(byte));
        case 'z': return is(byte == 0 ? 1 : 0);
        default: return name == byte;
    }
}

/// `item` is a byte, a dot, a class or a set in brackets.
bool item_matches(std::string_view item, unsigned char byte) {
    const auto at = [item](std::size_t i) { return static_cast<unsigned char>(item[i]); };
    if (item[0] == '%') return in_class(at(1), byte);
    if (item[0] != '[') return item[0] == '.' || at(0) == byte;
    const bool inverse = item[1] == '^';
    for (std::size_t i = inverse ? 2 : 1; i + 1 < item.size(); ++i) {
        if (item[i] == '%') {
            if (in_class(at(++i), byte)) return !inverse;
        } else if (item[i + 1] == '-' && i + 3 < item.size()) {
            if (at(i) <= byte && byte <= at(i + 2)) return !inverse;
            i += 2;
        } else if (at(i) == byte) {
            return !inverse;
        }
    }
    return inverse;
}

/// The item that a pattern starts with. Empty if it is malformed.
std::string_view first_item(std::string_view pattern) {
    if (pattern[0] == '%') return pattern.substr(0, pattern.size() > 1 ? 2 : 0);
    if (pattern[0] != '[') return pattern.substr(0, 1);
    const std::size_t first = pattern.starts_with("[^") ? 2 : 1;
    for (std::size_t i = first; i < pattern.size(); i += pattern[i] == '%' ? 2 : 1) {
        if (pattern[i] == ']' && i > first) return pattern.substr(0, i + 1);
    }
    return {};
}

class Rehearsal {
public:
    /// Where a match ends.
    using End = std::optional<std::size_t>;
    /// The end of a search that Lua gives up with an error of its own.
    static constexpr std::size_t abandoned = std::string_view::npos;

    Rehearsal(std::string_view text, const std::function<void(std::size_t)>& spend)
        : text_(text), spend_(spend) {}

    End match(std::size_t at, std::string_view rest, int depth) {
        constexpr int deepest = 250;  // More than Lua allows.
        if (depth > deepest) return abandoned;
        for (step(1); !rest.empty(); step(1)) {
            if (rest[0] == '(' || rest[0] == ')') return capture(at, rest, depth + 1);
            if (rest == "$") return at == text_.size() ? End{at} : End{};
            if (rest.size() > 1 && rest[0] == '%' &&
                std::string_view{"bf0123456789"}.find(rest[1]) != std::string_view::npos) {
                const End next = special(at, rest);
                if (!next || *next == abandoned) return next;
                at = *next;
                continue;
            }
            const std::string_view item = first_item(rest);
            if (item.empty()) return abandoned;
            rest.remove_prefix(item.size());
            const char repeat = rest.empty() ? '\0' : rest[0];
            const bool here = matches(item, at);
            if (repeat != '*' && repeat != '+' && repeat != '-' && repeat != '?') {
                if (!here) return {};
                ++at;
                continue;
            }
            rest.remove_prefix(1);
            if (!here && repeat == '+') return {};
            if (!here) continue;
            if (repeat != '?') return repeated(item, repeat, at, rest, depth + 1);
            if (const End end = match(at + 1, rest, depth + 1)) return end;
        }
        return at;
    }

    void forget_captures() { count_ = 0; }
    void settle() {
        spend_(steps_);
        steps_ = 0;
    }

private:
    struct Capture {
        std::size_t start = 0;
        End end;
        bool position = false;
    };

    void step(std::size_t steps) {
        if ((steps_ += steps) > 4096) settle();
    }

    bool matches(std::string_view item, std::size_t at) {
        step(item.size());
        return at < text_.size() && item_matches(item, static_cast<unsigned char>(text_[at]));
    }

    End repeated(std::string_view item, char repeat, std::size_t at, std::string_view rest, int depth) {
        if (repeat == '-') {
            for (;; ++at) {
                if (const End end = match(at, rest, depth)) return end;
                if (!matches(item, at)) return {};
            }
        }
        const std::size_t least = repeat == '+' ? at + 1 : at;
        while (matches(item, at)) ++at;
        for (;; --at) {
            if (const End end = match(at, rest, depth)) return end;
            if (at == least) return {};
        }
    }

    End capture(std::size_t at, std::string_view rest, int depth) {
        if (rest[0] == '(') {
            if (count_ == captures_.size()) return abandoned;
            const bool position = rest.starts_with("()");
            captures_[count_++] = {at, position ? End{at} : End{}, position};
            const End end = match(at, rest.substr(position ? 2 : 1), depth);
            if (!end) --count_;
            return end;
        }
        for (std::size_t i = count_; i-- > 0;) {
            if (captures_[i].end) continue;
            captures_[i].end = at;
            const End end = match(at, rest.substr(1), depth);
            if (!end) captures_[i].end.reset();
            return end;
        }
        return abandoned;
    }

    /// Takes `%b`, `%f` or an earlier capture off the front of the pattern.
    End special(std::size_t at, std::string_view& rest) {
        const char kind = rest[1];
        rest.remove_prefix(2);
        if (kind == 'b') {
            if (rest.size() < 2) return abandoned;
            const std::string_view pair = rest.substr(0, 2);
            rest.remove_prefix(2);
            if (at == text_.size() || text_[at] != pair[0]) return {};
            for (std::size_t open = 1; ++at < text_.size(); step(1)) {
                if (text_[at] == pair[1] && --open == 0) return at + 1;
                if (text_[at] != pair[1] && text_[at] == pair[0]) ++open;
            }
            return {};
        }
        if (kind == 'f') {
            const std::string_view set = rest.starts_with('[') ? first_item(rest) : "";
            if (set.empty()) return abandoned;
            rest.remove_prefix(set.size());
            step(set.size());
            const auto in_set = [&](std::size_t i) {
                return item_matches(set, i < text_.size() ? static_cast<unsigned char>(text_[i]) : 0);
            };
            return !in_set(at - 1) && in_set(at) ? End{at} : End{};
        }
        const auto number = static_cast<std::size_t>(kind - '1');
        if (number >= count_) return abandoned;
        const Capture earlier = captures_[number];
        if (!earlier.end) return abandoned;
        const std::string_view again = text_.substr(earlier.start, *earlier.end - earlier.start);
        step(again.size() / 16);
        return !earlier.position && text_.substr(at).starts_with(again) ? End{at + again.size()} : End{};
    }

    std::string_view text_;
    const std::function<void(std::size_t)>& spend_;
    std::array<Capture, 32> captures_;
    std::size_t count_ = 0;
    std::size_t steps_ = 0;
};

}  // namespace

std::size_t rehearse_search(std::string_view text, std::string_view pattern, bool anchored, std::size_t start,
                            std::size_t matches, const std::function<void(std::size_t steps)>& spend) {
    Rehearsal rehearsal{text, spend};
    Rehearsal::End last;
    std::size_t found = 0;
    for (std::size_t at = start; at <= text.size() && found < matches;) {
        rehearsal.forget_captures();
        const Rehearsal::End end = rehearsal.match(at, pattern, 0);
        if (end == Rehearsal::abandoned) break;
        if (end && end != last) {
            at = *end;
            last = end;
            ++found;
        } else {
            ++at;
        }
        if (anchored) break;
    }
    rehearsal.settle();
    return found;
}

}  // namespace esker::scripting
