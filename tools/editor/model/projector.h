/* projector.h: any moment of a rehearsal, in any order, as the game's own renderer draws it. */
#pragma once

#include "client/render/frame.h"
#include "tools/authoring/rehearsal.h"

typedef struct Projector Projector;

/* Plays the rehearsal through once, to leave bookmarks in it. Its stage outlives the projector. */
Projector *projector_create(const RehearsalDef *def, Tick length_ticks);
void projector_destroy(Projector *projector);

/* Past the end, it shows the last moment of play. The frame lasts until the next call. */
const Frame *projector_show(Projector *projector, Tick tick);
/* Of the moment last shown. */
const World *projector_world(const Projector *projector);
