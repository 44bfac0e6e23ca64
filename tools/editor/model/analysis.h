/* analysis.h: a document's text, loaded, checked and dry-run. Any thread may make one.
 */
#pragma once

#include "tools/authoring/run_summary.h"
#include "tools/editor/model/level_copy.h"
#include "tools/editor/model/preview_player.h"
#include "tools/editor/model/timeline_items.h"

/* What takes the players' place in the dry run, as in a DryRunDef. {0} for nothing. */
typedef struct StandIns {
    bool has_ship;
    Point ship;
    uint32_t boss_health;
    uint32_t watch_ticks; /* 0; or nothing is killed, and the run ends after this long */
} StandIns;

/* One that was made in several places is listed once, at the first. */
typedef struct Mistake {
    const Problem *problem;
    size_t count;
} Mistake;

typedef struct Analysis {
    LevelCopy source;
    Report report; /* all that `crownfire-tool check` would say */
    GArray *mistakes;
    GHashTable *faults; /* from an entry's number to its worst Problem */
    GHashTable *kinds;  /* from a name, in any letter case, to its EnemyKind */
    Level *level;       /* never NULL: the parts that have errors are left out of it */
    RunSummary run_summary;
    GArray *waits; /* for axis_lay_out() */
    PreviewPlayer *preview_player;
} Analysis;

/* Takes `source`. */
Analysis *analysis_create(LevelCopy source, StandIns stand_ins);
/* Of a level in which nothing happens. It takes no time. */
Analysis *analysis_create_empty(const Catalogue *catalogue);
/* Accepts NULL. */
void analysis_destroy(Analysis *analysis);

/* The Motion of the item's first enemy or power-up, and of those that set out along with it. */
GPtrArray *analysis_motions(const Analysis *analysis, const TimelineItem *item);

/* NULL for an item that has none. */
const Sprite *analysis_sprite(const Analysis *analysis, const TimelineItem *item);
