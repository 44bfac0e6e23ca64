/* join_request.h: the hello and its secrets, kept so that a redial can send them again. */
#pragma once

#include "client/core/client.h"
#include "proto/control.h"

typedef struct JoinRequest {
    Hello hello;
    bool takes_any_room; /* the hello's room is the last one, and not the player's choice */
    Key identity, password, room_password; /* secret seeds; the passwords' may be unset */
} JoinRequest;

/* The JoinDef has no problem. */
void join_request_prepare(JoinRequest *request, const JoinDef *join);
void join_request_send(const JoinRequest *request, const Key *challenge, Uplink uplink);
