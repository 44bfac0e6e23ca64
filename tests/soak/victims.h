/* victims.h: a fleet's servers, which the kill soak ends in one way after another and restarts. */
#pragma once

#include "tests/support/postgres.h"
#include "tests/support/server_fixture.h"

#define VICTIM_LEVEL "soak.json"

enum { VICTIM_COUNT = 7, VICTIM_SAVE_SECONDS = 1 };

typedef enum Fate {
    FATE_CRASH,       /* SIGKILL, and a restart at once */
    FATE_LOST_POD,    /* the same, with an empty data folder */
    FATE_LONG_OUTAGE, /* SIGKILL, and a restart when its runs have gone elsewhere */
    FATE_FREEZE,      /* SIGSTOP for as long */
    FATE_DRAIN,       /* SIGTERM, and a restart with an empty data folder */
    FATE_COUNT,
} Fate;

typedef struct Victim {
    Process process;
    const char *data_folder;
    Address address; /* kept over restarts */
    bool is_up;      /* in the directory, and not struck since */
    bool is_starting;
    Fate fate;
    int expected_status;
    Microseconds returns_at;
} Victim;

typedef struct Victims {
    ServerFixture *fixture;
    const Postgres *postgres;
    Victim all[VICTIM_COUNT];
    int taken_runs, dropped_copies; /* as logged by the processes that have ended */
} Victims;

/* Set the first two. Waits until all are up. */
void victims_start(Victims *victims);
/* Brings back those whose time has come, and says how many are up. Fails if one has crashed. */
int victims_tend(Victims *victims);
/* It must be up. */
void victim_strike(Victim *victim, Fate fate);
/* All must be up, and must stop cleanly. */
void victims_stop(Victims *victims);
/* After a failure: kills them, and leaves their logs in the fixture's folder. */
void victims_abandon(Victims *victims);
