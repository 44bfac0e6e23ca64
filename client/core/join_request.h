/* join_request.h: the hello and its secrets, kept so that a redial can send them again. */
#pragma once

#include "client/core/client.h"
#include "proto/control.h"

typedef struct JoinRequest {
    Hello hello;
    bool has_fallback;   /* it speaks protocol 1 only to a server that knows no other */
    bool takes_any_room; /* the hello's room is the last one, and not the player's choice */
    Key identity, password, room_password; /* secret seeds; the passwords' may be unset */
    Key plain_identity;                    /* for protocol 1 */
} JoinRequest;

/* The JoinDef has no problem. */
void join_request_prepare(JoinRequest *request, const JoinDef *join);
/* In protocol 2 the challenge's value is the handshake's hash. */
void join_request_send(const JoinRequest *request, Challenge challenge, Uplink uplink);
