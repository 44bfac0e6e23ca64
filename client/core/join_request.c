#include "client/core/join_request.h"

#include "proto/encryption.h"
#include "proto/names.h"
#include "shared/daily.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

static const char *or_empty(const char *text)
{
    return text == NULL ? "" : text;
}

const char *join_problem(const JoinDef *join)
{
    char name[NAME_BYTES_MAX + 1];
    Mode mode = MODE_CAMPAIGN;

    if (!name_normalise(or_empty(join->name), name) ||
        !name_normalise(or_empty(join->room), name)) {
        return disconnect_sentence(DISCONNECT_BAD_NAME);
    }
    if (or_empty(join->room_password)[0] != '\0' && name[0] == '\0') {
        return "Only a named room can have a password.";
    }
    if (strcasecmp(or_empty(join->mode), DAILY_NAME) == 0) {
        mode = MODE_ENDLESS;
    } else if (or_empty(join->mode)[0] != '\0' && !mode_from_name(join->mode, &mode)) {
        return "The modes are endless, rhythm, survival, campaign, classic and daily.";
    }
    if (strlen(or_empty(join->level)) > LEVEL_NAME_BYTES_MAX) {
        return "A level's name is at most 255 bytes.";
    }
    if (strlen(or_empty(join->question)) >= HELLO_TEXT_SIZE) {
        return "A question is at most 255 bytes.";
    }
    return or_empty(join->level)[0] != '\0' && mode != MODE_CAMPAIGN
               ? "Choose a mode or a level, not both."
               : NULL;
}

static Key seed_of(const char *password, const char *room)
{
    return or_empty(password)[0] == '\0' ? (Key){0} : password_seed(password, room);
}

void join_request_prepare(JoinRequest *request, const JoinDef *join)
{
    Hello *hello = &request->hello;

    *hello = (Hello){
        .capabilities = CAPABILITY_ALL | (join->is_bot ? CAPABILITY_IS_BOT : 0),
        .intent = join->question != NULL ? INTENT_ASK
                  : join->spectate       ? INTENT_WATCH
                                         : INTENT_PLAY,
    };
    name_normalise(or_empty(join->name), hello->name);
    name_normalise(or_empty(join->room), hello->room);
    (void)snprintf(hello->mode, sizeof hello->mode, "%s", or_empty(join->mode));
    (void)snprintf(hello->level, sizeof hello->level, "%s", or_empty(join->level));
    (void)snprintf(hello->question, sizeof hello->question, "%s", or_empty(join->question));
    request->takes_any_room = hello->room[0] == '\0';
    request->has_fallback = join->protocol == 0 && join->server_name != NULL;
    request->identity = key_is_set(&join->identity) ? join->identity : key_random();
    request->plain_identity = join->server_name == NULL
                                  ? request->identity
                                  : seed_for_server(&request->identity, join->server_name);
    request->password = seed_of(join->password, "");
    request->room_password = seed_of(join->room_password, hello->room);
}

static Proof prove(const Key *seed, const Challenge *challenge)
{
    return key_is_set(seed) ? proof_make(seed, challenge) : (Proof){0};
}

void join_request_send(const JoinRequest *request, Challenge challenge, Uplink uplink)
{
    uint8_t packet[CLIENT_PACKET_MAX - ENCRYPTION_OVERHEAD_BYTES];
    Wire wire = wire_writer(packet, sizeof packet);
    Hello hello = request->hello;
    bool is_plain = challenge.protocol == PROTOCOL_PLAIN;

    if (!is_plain) {
        challenge = hello_challenge(&challenge.value, hello, (Bytes){0});
    }
    hello.identity = prove(is_plain ? &request->plain_identity : &request->identity, &challenge);
    hello.password = prove(&request->password, &challenge);
    hello.room_password = prove(&request->room_password, &challenge);
    wire_message_kind(&wire, MESSAGE_HELLO);
    wire_hello(&wire, &hello);
    uplink.send(uplink.context, CHANNEL_CONTROL, wire_written(&wire));
}
