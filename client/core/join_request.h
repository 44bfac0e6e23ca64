/* join_request.h: what a client says on arriving, kept so that it can say it again. */
#pragma once

#include "client/core/client.h"
#include "proto/control.h"

typedef struct JoinRequest {
    Hello hello;
    bool takes_any_room;                   /* any that the hello names is only where it last was */
    Key identity, password, room_password; /* secret seeds; the passwords' may be unset */
} JoinRequest;

/* The JoinDef has no problem. */
void join_request_prepare(JoinRequest *request, const JoinDef *join);
void join_request_send(const JoinRequest *request, const Key *challenge, Uplink uplink);
