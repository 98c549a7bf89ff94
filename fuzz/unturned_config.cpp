#include "formats/unturned/keyed_text.hpp"
#include "harness.hpp"

namespace esker::fuzz {
namespace {

bool parse_unturned_config(std::string_view bytes) {
    return accepted(unturned::parse_config(bytes));
}

Seeds unturned_config_seeds() {
    return {R"({ /* a */ "Trains": [{"ID": 1}, "\""], "Use_Legacy_Ground": false, } // b)"};
}

const Target unturned_config_target{"unturned_config", parse_unturned_config, unturned_config_seeds};

}  // namespace
}  // namespace esker::fuzz
