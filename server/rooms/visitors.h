/* visitors.h: who has joined, left or been refused: a line in the log, and a list in memory. */
#pragma once

#include "proto/identity.h"
#include "server/rooms/ip_address.h"

enum { VISITOR_MAX = 1000 };

typedef enum VisitEvent { VISIT_JOIN, VISIT_LEAVE, VISIT_REFUSAL } VisitEvent;

/* What is not known of a refused client is unset or "". */
typedef struct Visit {
    VisitEvent event;
    const char *reason; /* one word that lasts for ever */
    Key identity;
    IpAddress address;
    char name[NAME_BYTES_MAX + 1];
    char room[NAME_BYTES_MAX + 1];
    int64_t unix_seconds;
} Visit;

typedef struct Visitors Visitors;

/* free() it. Each function below does nothing with NULL, or finds nothing. */
Visitors *visitors_create(void);
/* `now` is in ticks. */
void visitors_record(Visitors *visitors, const Visit *visit, uint64_t now);
/* Now and then: says how many lines a flood has kept out of the log. */
void visitors_report_skipped(Visitors *visitors);
void visitors_forget(Visitors *visitors, const Key *identity);
/* The last visit of each identity, newest first. NULL past the end. */
const Visit *visitors_at(const Visitors *visitors, int index);

const char *visit_event_name(VisitEvent event);
const char *visit_reason_name(DisconnectReason reason);
