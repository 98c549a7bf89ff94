#include "formats/unturned/keyed_text.hpp"

#include <algorithm>

#include "base/errors.hpp"
#include "recipe/value.hpp"

namespace esker::unturned {
namespace {

constexpr int deepest_entry = 64;
constexpr std::string_view gaps = " \t\r\n,:";

class EntryReader {
public:
    explicit EntryReader(std::string_view text)
        : text_(text), at_(text.starts_with("\xEF\xBB\xBF") ? 3 : 0) {}

    Result<Entry> document() {
        Entry root;
        if (!skip_gap()) return bad_input("is empty");
        ESKER_TRY(text_[at_] == '{' ? value(root, 0) : items(root, '\0', 0));
        if (skip_gap()) return fault("there is more after the last brace");
        return root;
    }

private:
    Error fault(std::string_view what) const {
        return bad_input("line ", 1 + std::count(text_.begin(), text_.begin() + at_, '\n'), ": ", what);
    }

    /// False at the end of the text.
    bool skip_gap() {
        while (true) {
            at_ = std::min(text_.find_first_not_of(gaps, at_), text_.size());
            const std::string_view start = text_.substr(at_, 2);
            if (start != "//" && start != "/*") return at_ < text_.size();
            const std::string_view end = start == "//" ? "\n" : "*/";
            at_ = std::min(text_.find(end, at_ + 2), text_.size() - end.size()) + end.size();
        }
    }

    Result<std::string_view> word() {
        const std::size_t start = at_;
        const char quote = text_[at_];
        if (quote != '"' && quote != '\'') {
            at_ = std::min(text_.find_first_of(" \t\r\n,:{}[]\"/", at_), text_.size());
            if (at_ == start) return fault(concat(in_quotes(text_.substr(at_, 1)), " does not belong here"));
            return text_.substr(start, at_ - start);
        }
        for (std::size_t end = start + 1; end < text_.size(); end += text_[end] == '\\' ? 2 : 1) {
            if (text_[end] != quote) continue;
            at_ = end + 1;
            return text_.substr(start + 1, end - start - 1);
        }
        return fault("the file is cut short within quotes");
    }

    Status value(Entry& entry, int depth) {
        if (!skip_gap()) return fault("the file is cut short after a key");
        const std::size_t start = at_;
        if (text_[at_] != '{' && text_[at_] != '[') {
            const Result<std::string_view> text = word();
            ESKER_TRY(text);
            entry.kind = Entry::Kind::word;
            entry.text = *text;
            return {};
        }
        if (depth == deepest_entry)
            return fault(concat("brackets are nested more than ", deepest_entry, " deep"));
        entry.kind = text_[at_++] == '{' ? Entry::Kind::table : Entry::Kind::list;
        ESKER_TRY(items(entry, entry.kind == Entry::Kind::table ? '}' : ']', depth + 1));
        entry.text = text_.substr(start, at_ - start);
        return {};
    }

    /// Without a closing bracket they run to the end of the text.
    Status items(Entry& parent, char closing, int depth) {
        while (skip_gap()) {
            if (closing != '\0' && text_[at_] == closing) {
                ++at_;
                return {};
            }
            Entry& item = parent.items.emplace_back();
            if (parent.kind == Entry::Kind::table) {
                const Result<std::string_view> key = word();
                ESKER_TRY(key);
                item.key = *key;
            }
            ESKER_TRY(value(item, depth));
        }
        if (closing == '\0') return {};
        return fault(concat("the file is cut short before a closing ", closing));
    }

    std::string_view text_;
    std::size_t at_;
};

}  // namespace

const Entry* Entry::find(std::string_view name, Kind of_kind) const {
    for (const Entry& item : items) {
        if (item.key == name && item.kind == of_kind) return &item;
    }
    return nullptr;
}

Result<Entry> parse_keyed_text(std::string_view text) {
    return EntryReader{text}.document();
}

Result<bool> parse_config(std::string_view bytes) {
    const Result<std::string> text = plain_text(bytes);
    ESKER_TRY(text);
    const Result<Entry> root = parse_keyed_text(*text);
    ESKER_TRY(root);
    if (root->text.empty()) return bad_input("does not start with a brace");
    for (const Entry& item : root->items) {
        if (lower_case(item.key) != "use_legacy_ground") continue;
        const std::string word = lower_case(item.text);
        if (word == "true" || word == "false") return word == "true";
        return bad_input("Use_Legacy_Ground is ", in_quotes(item.text), ", not true or false");
    }
    return true;
}

}  // namespace esker::unturned
