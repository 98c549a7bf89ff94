#include "messages.hpp"

namespace esker::fuzz {
namespace {

bool parse_messages(std::string_view text) {
    return for_each_message(text, [](ByteView /*message*/, bool /*from_server*/) {});
}

const Target message_target{"message", parse_messages, message_seeds};

}  // namespace
}  // namespace esker::fuzz
