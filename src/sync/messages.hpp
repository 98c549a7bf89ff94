// The messages of proto/esker.proto, which says what their fields mean.
#pragma once

#include <variant>

#include "codec/bytes.hpp"
#include "codec/recipe_codec.hpp"
#include "esker/sync.hpp"
#include "world/edits/page.hpp"

namespace esker::sync {

inline constexpr std::uint32_t protocol_version = 1;

struct PageHash {
    PageKey key;
    std::uint64_t hash = 0;
    std::uint64_t revision = 0;
};

struct Hello {
    std::uint32_t version = protocol_version;
    std::string token;
    std::uint64_t session = 0;
};

struct FetchGrid {
    std::uint64_t hash = 0;
    std::uint32_t block = 0;
};

struct Ready {
    std::optional<std::uint64_t> probe;
};

struct Subscribe {
    std::uint32_t number = 0;
    std::vector<Rect> areas;
    double horizon = 0;
    std::vector<PageHash> held;
};

struct Request {
    std::uint64_t number = 0;
    std::vector<Edit> edits;
    bool undo = false;
    bool redo = false;
    bool joins_stroke = false;
    /// No field, but what a later version has put into its edits, in words. If any, `edits` is empty.
    std::string unknown;
};

struct Repair {
    std::vector<PageKey> pages;
    bool all = false;
    std::vector<PageHash> held;
};

using ClientMessage = std::variant<Hello, FetchGrid, Ready, Subscribe, Request, Repair>;

struct Welcome {
    std::uint32_t version = protocol_version;
    std::string user;
    Role role = Role::viewer;
    RecipeRow recipe;
    std::uint64_t probe = 0;
    SyncLimits limits;  ///< Without `connections` and `backlog_bytes`.
    std::vector<Rect> protected_areas;
};

struct GridBlock {
    std::uint64_t hash = 0;
    std::uint32_t block = 0;
    Bytes contents;
};

struct Reads {
    std::int64_t x = 0;
    std::int64_t z = 0;
    std::uint32_t columns = 0;
    std::vector<std::uint64_t> ages;  ///< Whole rows, once decoded.
};

struct Applied {
    std::uint64_t age = 0;
    std::vector<Edit> edits;
    std::vector<Reads> reads;
    std::uint32_t check = 0;
    std::string author;
    std::string unknown;  ///< As in a request.
};

struct PageState {
    PageKey key;
    std::uint64_t revision = 0;
    std::uint64_t hash = 0;
    Bytes contents;
    std::string author;
    std::int64_t time = 0;
};

struct Answer {
    std::uint64_t request = 0;
    Refusal refusal = Refusal::none;
    std::string reason;
};

struct Update {
    std::uint64_t revision = 0;
    std::vector<Applied> applied;
    std::vector<PageState> pages;
    std::vector<Answer> answers;
    std::uint32_t synced = 0;
    bool more = false;
    std::optional<std::uint64_t> audit;
};

struct Goodbye {
    Refusal refusal = Refusal::none;
    std::string reason;
};

using ServerMessage = std::variant<Welcome, GridBlock, Update, Goodbye>;

Bytes encode(const ClientMessage& message);
Bytes encode(const ServerMessage& message);
/// For the log that authorities share.
Bytes encode(const Applied& applied);

// These take fields in any order, and allocate no more than a fixed multiple of the bytes. Every page key is
// within reach, and all text is UTF-8. A message of a kind that this version does not know gives nothing.
Result<std::optional<ClientMessage>> decode_client_message(ByteView bytes);
Result<std::optional<ServerMessage>> decode_server_message(ByteView bytes);
Result<Applied> decode_applied(ByteView bytes);

}  // namespace esker::sync
