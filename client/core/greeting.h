/* greeting.h: what a client says on arriving, kept so that it can say it again. */
#pragma once

#include "client/core/client.h"
#include "proto/control.h"

typedef struct Greeting {
    Hello hello;
    bool takes_any_room;                   /* any that the hello names is only where it last was */
    Key identity, password, room_password; /* secret seeds; the passwords' may be unset */
} Greeting;

/* The JoinDef has no problem. */
void greeting_prepare(Greeting *greeting, const JoinDef *join);
void greeting_send(const Greeting *greeting, const Key *challenge, Uplink uplink);
