/* dial_plan.h: which server a session dials: the one its player chose, or one it was sent to. */
#pragma once

#include "client/session/client_transport.h"

enum { REDIRECTS_MAX = 4 }; /* in a row, without getting into a room */

typedef struct DialTarget {
    Address address;
    void *dialler; /* what dial() is given: the transport's context, if it has no diallers */
} DialTarget;

typedef struct DialPlan {
    const ClientTransport *transport;
    DialTarget chosen;
    DialTarget redirected; /* its address has `is_redirect` while there is one */
    bool is_redirected;    /* that is the target in use */
    bool has_played_redirected;
    int redirects; /* since it last played or started over */
} DialPlan;

void dial_plan_open(DialPlan *plan, const ClientTransport *transport, const Address *chosen);
void dial_plan_close(DialPlan *plan);

const Address *dial_plan_address(const DialPlan *plan);
/* See ClientTransport.dial(). */
void *dial_plan_connect(const DialPlan *plan, uint32_t connect_data,
                        char problem[static SENTENCE_BYTES]);

/* With no connection open. False, changing nothing, after REDIRECTS_MAX. */
bool dial_plan_follow(DialPlan *plan, Address address);
/* The server in use has let the player in. */
void dial_plan_note_playing(DialPlan *plan);
/*
 * The server in use has not. Goes back to the chosen one, or from there to the one that last had
 * the player's room, which may outlive it.
 */
void dial_plan_start_over(DialPlan *plan);
