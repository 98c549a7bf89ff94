#include "harness.hpp"
#include "sync/authority/receipts.hpp"

namespace esker::fuzz {
namespace {

using sync::serving::Ledger;

bool parse_receipt(std::string_view bytes) {
    const Result<Ledger> ledger = Ledger::from_bytes(bytes_of(bytes));
    if (!accepted(ledger)) return false;
    const sync::Update update{.answers = {ledger->answer_to(ledger->last())}};
    require(sync::decode_server_message(sync::encode(sync::ServerMessage{update})).ok(),
            "an answer cannot be sent");
    const Result<Ledger> again = Ledger::from_bytes(ledger->to_bytes());
    require(again && again->to_bytes() == ledger->to_bytes(), "a receipt does not come back");
    return true;
}

Seeds receipt_seeds() {
    Ledger ledger;
    ledger.add({1});
    ledger.add({4, Refusal::forbidden, "no"});
    return {text_of(ledger.to_bytes())};
}

const Target receipt_target{"receipt", parse_receipt, receipt_seeds};

}  // namespace
}  // namespace esker::fuzz
