/*
 * mock_sidecar.h: stands in for Agones's sidecar on loopback, and holds its client to the REST
 * SDK's rules. Like the real one, it agrees to a change at once and shows it a second later.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct MockSidecar MockSidecar;

typedef enum SidecarState {
    SIDECAR_ABSENT, /* connections are refused */
    SIDECAR_MUTE,   /* they are taken, and never answered */
    SIDECAR_PRESENT,
} SidecarState;

typedef struct MockStatus {
    char state[16]; /* as the cluster sees it */
    int rooms;
    int rooms_peak;
    int health_pings, readies, allocates, shutdowns, counter_changes;
    char violation[160]; /* the last rule that was broken, or "" */
} MockStatus;

/* Absent, on a port that stays its own. A `capacity` of 0 leaves the counter undeclared. */
MockSidecar *mock_sidecar_create(int capacity);
void mock_sidecar_destroy(MockSidecar *mock);
uint16_t mock_sidecar_port(const MockSidecar *mock);
void mock_sidecar_set_state(MockSidecar *mock, SidecarState sidecar_state);

/* What docker/agones/allocation.yaml does. False if this server cannot be allocated. */
bool mock_sidecar_allocate(MockSidecar *mock);
/* The next change to the counter is made, but its answer never arrives. */
void mock_sidecar_lose_an_answer(MockSidecar *mock);
MockStatus mock_sidecar_status(MockSidecar *mock);
