/* threats.h: the enemies and bullets on the grid at recent ticks, each tick worked out once. */
#pragma once

#include "shared/scene.h"

enum { THREAT_HISTORY_TICKS = 32 };

typedef struct Threat {
    Box trail;
    Sweep sweep;
    BodyId id;
    bool is_entering;
} Threat;

/* In the order of their ids. Some may have ended since it was made. */
typedef struct ThreatList {
    Threat *items;
    int count, capacity;
    int enemy_count;
    Tick tick;
    bool is_known;
} ThreatList;

/* Starts as {0}. Ticks are the world's. */
typedef struct Threats {
    ThreatList lists[THREAT_HISTORY_TICKS];
} Threats;

void threats_free(Threats *threats);
/* Valid until the next call. */
const ThreatList *threats_at(Threats *threats, const Scene *scene, const Assets *assets, Tick tick);
void threats_forget_all(Threats *threats);
/* Call when a threat is added or steered with effect from `tick`. */
void threats_forget_from(Threats *threats, Tick tick);
