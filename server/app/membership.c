#include "server/app/membership.h"

#include "server/app/public_names.h"
#include "server/app/server_key.h"

#include <string.h>

static void adopt_key(void *context, const Key *secret)
{
    const Membership *membership = context;

    edge_set_secret_key(membership->edge, secret);
    server_key_replace(membership->settings->data, secret);
}

/* A port that is mapped for the game is taken to be mapped for browsers too. */
static void join_at(const Membership *membership, const char *public_address)
{
    const Invitation *ports = membership->ports;
    const char *relay = membership->settings->relay_address;
    char address[DIRECTORY_ADDRESS_BYTES];
    char relay_address[DIRECTORY_ADDRESS_BYTES] = "";

    public_address_add_port(public_address, ports->port, address, sizeof address);
    if (ports->web_port != 0 && relay != NULL) {
        public_address_add_port(relay, ports->web_port, relay_address, sizeof relay_address);
    } else if (ports->web_port == ports->port) {
        memcpy(relay_address, address, sizeof address);
    } else if (ports->web_port != 0) {
        (void)snprintf(relay_address, sizeof relay_address, "%.*s:%u",
                       (int)strcspn(public_address, ":"), public_address, ports->web_port);
    }
    directory_join(membership->directory, address, relay_address);
}

bool membership_start(Membership *membership, DirectoryDef def)
{
    const ServerSettings *settings = membership->settings;

    if (!server_settings_join_fleet(settings)) {
        return true;
    }
    def.database = settings->database;
    /* Otherwise a load balancer would keep every server in use, and the autoscaler add more. */
    def.packs_named_rooms = settings->agones_port != 0;
    def.context = membership;
    def.adopt_key = adopt_key;
    membership->directory = directory_open(&def);
    if (membership->directory == NULL) {
        return false;
    }
    membership->handover = handover_create(&(HandoverDef){
        membership->directory, membership->store, def.lobby,
        settings->save_seconds.is_word ? 0 : (uint32_t)settings->save_seconds.whole});
    if (settings->public_address != NULL) {
        join_at(membership, settings->public_address);
    }
    return true;
}

Handover *membership_handover(const Membership *membership)
{
    bool has_address =
        membership->directory != NULL && directory_address(membership->directory)[0] != '\0';
    return has_address ? membership->handover : NULL;
}

void membership_learn_address(void *context, const char *address)
{
    const Membership *membership = context;

    if (membership->directory == NULL || membership->settings->public_address != NULL) {
        return;
    }
    if (public_address_is_valid(address)) {
        join_at(membership, address);
    } else {
        log_line(LOG_WARNING,
                 "this server stays out of the fleet's directory: Agones lists it at %s, and "
                 "players need a name or an IPv4 address",
                 address);
    }
}
