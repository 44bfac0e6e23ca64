#include "server/rooms/visitors.h"

#include "server/rooms/ban.h"
#include "server/rooms/throttle.h"
#include "shared/log.h"
#include "shared/memory.h"
#include "shared/numbers.h"
#include "shared/tick.h"

#include <inttypes.h>
#include <string.h>

enum {
    ADDRESS_LINE_TICKS = TICKS_PER_SECOND,
    ADDRESS_LINE_BURST = 50,
    ALL_LINE_TICKS = TICKS_PER_SECOND / 10,
    ALL_LINE_BURST = 1000,
    ADDRESS_SHARE = 16, /* of a full list, before an address displaces only its own visitors */
    QUOTED_BYTES = 2 * NAME_BYTES_MAX + 1,
};

/* Each kind of event has its own, so that a flood of joins hides no refusal. */
typedef struct LineLimits {
    Throttle each_address, all;
} LineLimits;

struct Visitors {
    LineLimits limits[VISIT_REFUSAL + 1];
    uint64_t skipped_lines;
    int count;
    int order[VISITOR_MAX]; /* every index of `visits`: those in use first, newest first */
    Visit visits[VISITOR_MAX];
};

Visitors *visitors_create(void)
{
    Visitors *visitors = allocate(1, sizeof *visitors);

    for (size_t i = 0; i < COUNT_OF(visitors->limits); i++) {
        throttle_start(&visitors->limits[i].each_address, ADDRESS_LINE_TICKS, ADDRESS_LINE_BURST);
        throttle_start(&visitors->limits[i].all, ALL_LINE_TICKS, ALL_LINE_BURST);
    }
    for (int i = 0; i < VISITOR_MAX; i++) {
        visitors->order[i] = i;
    }
    return visitors;
}

const Visit *visitors_at(const Visitors *visitors, int index)
{
    return visitors != NULL && index < visitors->count ? &visitors->visits[visitors->order[index]]
                                                       : NULL;
}

static void remove_at(Visitors *visitors, int index)
{
    int freed = visitors->order[index];

    visitors->count--;
    memmove(&visitors->order[index], &visitors->order[index + 1],
            (size_t)(visitors->count - index) * sizeof(int));
    visitors->order[visitors->count] = freed;
    visitors->visits[freed] = (Visit){0};
}

void visitors_forget(Visitors *visitors, const Key *identity)
{
    for (int i = 0; visitors != NULL && i < visitors->count; i++) {
        if (memcmp(&visitors_at(visitors, i)->identity, identity, sizeof *identity) == 0) {
            remove_at(visitors, i);
            return;
        }
    }
}

static int choose_displaced(const Visitors *visitors, IpAddress address)
{
    Ban same = {.address = address};
    int share = 0;
    int oldest = 0;

    for (int i = 0; i < visitors->count; i++) {
        if (ban_covers(&same, &same.identity, visitors_at(visitors, i)->address)) {
            share++;
            oldest = i;
        }
    }
    return share >= ADDRESS_SHARE ? oldest : visitors->count - 1;
}

static void remember(Visitors *visitors, const Visit *visit)
{
    visitors_forget(visitors, &visit->identity);
    if (visitors->count == VISITOR_MAX) {
        remove_at(visitors, choose_displaced(visitors, visit->address));
    }
    int unused = visitors->order[visitors->count];
    memmove(&visitors->order[1], &visitors->order[0], (size_t)visitors->count++ * sizeof(int));
    visitors->order[0] = unused;
    visitors->visits[unused] = *visit;
}

static const char *escape(const char *text, char escaped[static QUOTED_BYTES])
{
    char *end = escaped;

    for (; *text != '\0'; text++) {
        if (*text == '"' || *text == '\\') {
            *end++ = '\\';
        }
        *end++ = *text;
    }
    *end = '\0';
    return escaped;
}

/* What a visitor typed comes last, so that no pattern can take it for an address. */
static void write_line(const Visit *visit)
{
    char address[IP_ADDRESS_TEXT_BYTES];
    char identity[KEY_TEXT_SIZE] = "-";
    char room[QUOTED_BYTES];
    char name[QUOTED_BYTES];

    if (key_is_set(&visit->identity)) {
        key_to_text(&visit->identity, identity);
    }
    log_line(LOG_INFO, "%s: address=%s reason=%s identity=%s room=\"%s\" name=\"%s\"",
             visit_event_name(visit->event), ip_address_format(visit->address, address),
             visit->reason, identity, escape(visit->room, room), escape(visit->name, name));
}

void visitors_record(Visitors *visitors, const Visit *visit, uint64_t now)
{
    if (visitors == NULL) {
        return;
    }
    if (key_is_set(&visit->identity)) {
        remember(visitors, visit);
    }
    LineLimits *limits = &visitors->limits[visit->event];
    if (throttle_allows(&limits->each_address, visit->address, now) &&
        throttle_allows(&limits->all, (IpAddress){0}, now)) {
        throttle_charge(&limits->each_address, visit->address, now);
        throttle_charge(&limits->all, (IpAddress){0}, now);
        write_line(visit);
    } else {
        visitors->skipped_lines++;
    }
}

void visitors_report_skipped(Visitors *visitors)
{
    if (visitors != NULL && visitors->skipped_lines > 0) {
        log_line(LOG_INFO, "too many visits to log: %" PRIu64 " lines left out",
                 visitors->skipped_lines);
        visitors->skipped_lines = 0;
    }
}

const char *visit_event_name(VisitEvent event)
{
    static const char *const names[] = {
        [VISIT_JOIN] = "join", [VISIT_LEAVE] = "leave", [VISIT_REFUSAL] = "refusal"};
    return names[event];
}

const char *visit_reason_name(DisconnectReason reason)
{
    static const char *const names[DISCONNECT_COUNT] = {
        [DISCONNECT_LOST] = "lost",
        [DISCONNECT_LEFT] = "left",
        [DISCONNECT_SERVER_STOPPING] = "server_stopping",
        [DISCONNECT_WRONG_VERSION] = "wrong_version",
        [DISCONNECT_SERVER_FULL] = "server_full",
        [DISCONNECT_ROOM_FULL] = "room_full",
        [DISCONNECT_BAD_PACKET] = "bad_packet",
        [DISCONNECT_BAD_NAME] = "bad_name",
        [DISCONNECT_UNKNOWN_MODE] = "unknown_mode",
        [DISCONNECT_UNKNOWN_LEVEL] = "unknown_level",
        [DISCONNECT_ROOM_PLAYS_OTHER] = "room_plays_other",
        [DISCONNECT_CLIENT_LACKS_FEATURE] = "old_client",
        [DISCONNECT_NO_HELLO] = "no_hello",
        [DISCONNECT_TOO_SLOW] = "too_slow",
        [DISCONNECT_PASSWORD] = "password",
        [DISCONNECT_ROOM_PASSWORD] = "room_password",
        [DISCONNECT_TOO_MANY_TRIES] = "too_many_tries",
        [DISCONNECT_BANNED] = "banned",
        [DISCONNECT_KICKED] = "kicked",
        [DISCONNECT_ROOM_CLOSED] = "room_closed",
        [DISCONNECT_REPLACED] = "replaced",
        [DISCONNECT_NO_SUCH_ROOM] = "no_such_room",
        [DISCONNECT_DRAINING] = "draining",
        [DISCONNECT_KICKED_BY_OWNER] = "kicked_by_owner",
        [DISCONNECT_VOTED_OUT] = "voted_out",
        [DISCONNECT_ROOM_LOCKED] = "room_locked",
        [DISCONNECT_ROOM_IS_OPEN] = "room_is_open",
        [DISCONNECT_BLOCKED_WORD] = "blocked_word",
        [DISCONNECT_REDIRECTED] = "redirected",
    };
    return (size_t)reason < COUNT_OF(names) && names[reason] != NULL ? names[reason] : "other";
}
