// A connection that the game carries.
#pragma once

#include "capi/boundary.hpp"
#include "esker/sync.hpp"

namespace esker::capi {

inline Link link_from(const EskerLink* given) {
    const EskerLink link = read_sized(given, "link");
    if (link.send == nullptr) refuse("the link's send is NULL");
    return {[link](std::span<const std::uint8_t> message) {
                link.send(link.user, message.data(), message.size());
            },
            [link] {
                if (link.close != nullptr) link.close(link.user);
            }};
}

}  // namespace esker::capi
