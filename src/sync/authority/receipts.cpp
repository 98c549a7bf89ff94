#include "sync/authority/receipts.hpp"

#include "base/errors.hpp"
#include "sync/authority/packing.hpp"

namespace esker::sync::serving {
namespace {

constexpr std::uint64_t ledger_version = 1;
constexpr std::size_t most_runs = 256;
/// Older refusals keep their kind alone.
constexpr std::size_t most_reasons = 16;
constexpr std::size_t generation_bytes = std::size_t{8} << 20;

}  // namespace

std::string session_name(std::string_view user, std::uint64_t session) {
    std::string name = hex_text(session) + ':';
    for (const char letter : user) {
        const bool plain = letter > ' ' && letter <= '~' && letter != '%';
        name += plain ? std::string{letter} : '%' + hex_text(static_cast<unsigned char>(letter)).substr(14);
    }
    return name;
}

Result<Ledger> Ledger::from_bytes(ByteView bytes) {
    Ledger ledger;
    if (bytes.empty()) return ledger;
    Unpacker in{bytes};
    in.sound = in.number() == ledger_version;
    ledger.last_ = in.number();
    ledger.forgotten_ = in.number();
    while (in.sound && !in.rest.empty()) {
        Run& run = ledger.refusals_.emplace_back();
        run.first = in.number();
        run.last = run.first + in.number();
        const std::uint64_t refusal = in.number();
        const ByteView reason = in.sized();
        in.sound = in.sound && refusal <= static_cast<std::uint64_t>(Refusal::stopping);
        if (in.sound) run.refusal = static_cast<Refusal>(refusal);
        run.reason = wire_text(std::string(reason.begin(), reason.end()));
    }
    if (!in.sound) return io_error("the record of this session's requests is damaged; start a new session");
    return ledger;
}

Bytes Ledger::to_bytes() const {
    Bytes out;
    for (const std::uint64_t number : {ledger_version, last_, forgotten_}) put_number(out, number);
    for (const Run& run : refusals_) {
        put_number(out, run.first);
        put_number(out, run.last - run.first);
        put_number(out, static_cast<std::uint64_t>(run.refusal));
        put_text(out, run.reason);
    }
    return out;
}

Answer Ledger::answer_to(std::uint64_t number) const {
    if (number <= forgotten_)
        return {number, Refusal::malformed, "this request was answered too long ago to say how"};
    for (const Run& run : refusals_) {
        if (number >= run.first && number <= run.last)
            return {number, run.refusal, run.reason.empty() ? "this request was refused before" : run.reason};
    }
    return {number};
}

void Ledger::add_run(Run run) {
    if (!refusals_.empty()) {
        Run& latest = refusals_.back();
        if (latest.last + 1 == run.first && latest.refusal == run.refusal && latest.reason == run.reason) {
            latest.last = run.last;
            return;
        }
    }
    refusals_.push_back(std::move(run));
    if (refusals_.size() > most_reasons)
        std::string{}.swap(refusals_[refusals_.size() - 1 - most_reasons].reason);
    if (refusals_.size() <= most_runs) return;
    forgotten_ = refusals_.front().last;
    refusals_.erase(refusals_.begin());
}

void Ledger::add(const Answer& answer) {
    // A number that was skipped must not pass for one that was carried out.
    if (answer.request > last_ + 1)
        add_run({last_ + 1, answer.request - 1, Refusal::malformed, "the numbers of requests have to rise"});
    if (answer.refusal != Refusal::none)
        add_run({answer.request, answer.request, answer.refusal, answer.reason});
    last_ = answer.request;
}

std::size_t Ledger::bytes() const {
    std::size_t all = refusals_.size() * sizeof(Run);
    for (const Run& run : refusals_) all += run.reason.size();
    return all;
}

const Ledger* Ledgers::find(const std::string& session) const {
    for (const auto* generation : {&young_, &old_}) {
        if (const auto found = generation->find(session); found != generation->end()) return &found->second;
    }
    return nullptr;
}

void Ledgers::put(const std::string& session, Ledger ledger) {
    constexpr std::size_t entry_bytes = 128;
    const auto [entry, is_new] = young_.try_emplace(session);
    young_bytes_ += (is_new ? entry_bytes + session.size() : 0) + ledger.bytes();
    young_bytes_ -= entry->second.bytes();
    entry->second = std::move(ledger);
    if (young_bytes_ <= generation_bytes) return;
    old_ = std::exchange(young_, {});
    young_bytes_ = 0;
}

}  // namespace esker::sync::serving
