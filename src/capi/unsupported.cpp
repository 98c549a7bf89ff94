// The same symbols in a build without sync or WebSocket.
#include "capi/boundary.hpp"

namespace esker::capi {

template <class Output>
EskerStatus lacking_for(Output* output, const char* part) {
    if (output != nullptr) *output = {};
    return lacking(part);
}

}  // namespace esker::capi

using namespace esker::capi;

#ifndef ESKER_WITH_NET
EskerStatus esker_client_dial(const char*, const char*, const EskerWorldOptions*, EskerClient** client) {
    return lacking_for(client, "WebSocket");
}
#endif

#ifndef ESKER_WITH_SYNC
EskerStatus esker_client_create(const char*, const EskerWorldOptions*, EskerClient** client) {
    return lacking_for(client, "multiplayer");
}
void esker_client_destroy(EskerClient*) {}
EskerStatus esker_client_connect(EskerClient*, const EskerLink*) {
    return lacking("multiplayer");
}
EskerStatus esker_client_receive(EskerClient*, const uint8_t*, size_t) {
    return lacking("multiplayer");
}
EskerStatus esker_client_disconnect(EskerClient*) {
    return lacking("multiplayer");
}
EskerStatus esker_client_set_token(EskerClient*, const char*) {
    return lacking("multiplayer");
}
EskerStatus esker_client_follow(EskerClient*, const EskerRect*, size_t, double) {
    return lacking("multiplayer");
}
EskerStatus esker_client_poll(EskerClient*, EskerEvent*) {
    return lacking("multiplayer");
}
EskerStatus esker_client_world(const EskerClient*, EskerWorld** world) {
    return lacking_for(world, "multiplayer");
}
EskerStatus esker_client_info(const EskerClient*, EskerClientInfo*) {
    return lacking("multiplayer");
}
EskerStatus esker_authority_create(EskerWorld*, const EskerAuthorityOptions*, EskerAuthority** authority) {
    return lacking_for(authority, "multiplayer");
}
void esker_authority_destroy(EskerAuthority*) {}
EskerStatus esker_authority_connect(EskerAuthority*, const EskerLink*, uint64_t* connection) {
    return lacking_for(connection, "multiplayer");
}
EskerStatus esker_authority_receive(EskerAuthority*, uint64_t, const uint8_t*, size_t) {
    return lacking("multiplayer");
}
EskerStatus esker_authority_disconnect(EskerAuthority*, uint64_t) {
    return lacking("multiplayer");
}
EskerStatus esker_authority_update(EskerAuthority*) {
    return lacking("multiplayer");
}
#endif
