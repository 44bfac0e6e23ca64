#include "tools/editor/model/analysis.h"

#include "server/content/units.h"
#include "tools/authoring/dry_run_warnings.h"

#include <string.h>

/* Leaving out a faulty sprite makes a faulty enemy, and that makes faulty commands. */
enum { SALVAGE_ROUNDS = 6 };
/* Between an item's time and its event's. */
enum { SLACK_TICKS = 3 };

#define IDLE_COMMAND "{\"type\": \"WaitTime\", \"timestamp\": 0, \"duration\": 0}"

/* The key that a place such as ".enemies.tank.speed" begins with. Moves `place` past it. */
static cJSON *member_at(const cJSON *object, const char **place)
{
    if (**place != '.') {
        return NULL;
    }
    size_t length = strcspn(*place + 1, ".[");
    g_autofree char *key = g_strndup(*place + 1, length);
    *place += 1 + length;
    return member(object, key);
}

/* Fills `faults` with each entry, definition or setting that has an error, and its parent. */
static void find_faults(cJSON *level, const Report *report, GHashTable *faults)
{
    g_autoptr(GPtrArray) level_entries = level_json_list(level);
    int command_count = cJSON_GetArraySize(level_json_commands(level));

    for (size_t i = 0; i < report->count; i++) {
        const char *rest = NULL;
        int number = level_json_find(level, report->problems[i].place, &rest);
        cJSON *section = number < 0 ? member_at(level, &rest) : NULL;
        cJSON *entry = member_at(section, &rest);

        if (report->problems[i].severity != SEVERITY_ERROR) {
            continue;
        }
        if (number >= 0 && number < (int)level_entries->len) {
            g_hash_table_insert(faults, level_entries->pdata[number],
                                number < command_count ? level_json_commands(level)
                                                       : level_json_waves(level));
        } else if (section != NULL) {
            g_hash_table_insert(faults, entry != NULL ? entry : section,
                                entry != NULL ? section : level);
        }
    }
}

/* They stay allocated, in `removed`, since timeline items still point at them. */
static void remove_faults(cJSON *level, const Report *report, GHashTable *removed)
{
    g_autoptr(GHashTable) faults = g_hash_table_new(NULL, NULL);
    GHashTableIter each;
    void *fault = NULL;
    void *parent = NULL;

    find_faults(level, report, faults);
    for (g_hash_table_iter_init(&each, faults); g_hash_table_iter_next(&each, &fault, &parent);) {
        g_hash_table_add(removed, cJSON_DetachItemViaPointer(parent, fault));
    }
    /* A level may not be empty. */
    if (level_json_commands(level) == NULL) {
        member_set(level, "commands", cJSON_CreateArray());
    }
    if (level_json_commands(level)->child == NULL) {
        cJSON_AddItemToArray(level_json_commands(level), cJSON_Parse(IDLE_COMMAND));
    }
}

static Level *load_valid_parts(const LevelCopy *source, cJSON *json, const Report *first,
                               GHashTable *removed)
{
    Report report = {0};
    Level *level = NULL;

    for (int round = 0; level == NULL && round < SALVAGE_ROUNDS; round++) {
        remove_faults(json, round == 0 ? first : &report, removed);
        g_autofree char *text = level_text_print(json);
        report_free(&report);
        level = level_copy_load(source, text, &report);
    }
    if (level == NULL) {
        static const char idle[] = "[" IDLE_COMMAND "]";
        level = level_parse(source->catalogue, "level.json", idle, strlen(idle), &report);
    }
    report_free(&report);
    return level;
}

static const SummaryEvent *next_wait(const RunSummary *run_summary, uint32_t *index)
{
    for (; *index < run_summary->event_count; ++*index) {
        if (run_summary->events[*index].kind == EVENT_WAIT_START) {
            return &run_summary->events[*index];
        }
    }
    return NULL;
}

/* A wait that was over at once left no event, so the two are matched by kind and by time. */
static GArray *measure_waits(const GArray *items, GHashTable *removed,
                             const RunSummary *run_summary)
{
    GArray *waits = g_array_new(FALSE, FALSE, sizeof(double));
    uint32_t index = 0;
    Tick clock = 1;
    Tick waited = 0;

    FOR_EACH_TIMELINE_ITEM (item, items) {
        if (!timeline_item_is_wait(item)) {
            continue;
        }
        const SummaryEvent *summary_event = next_wait(run_summary, &index);
        Tick ticks = 0;
        clock = MAX(clock, units_ticks_of(item->seconds));
        if (summary_event != NULL && !item->is_skipped && summary_event->value == item->kind &&
            summary_event->tick <= clock + waited &&
            !g_hash_table_contains(removed, item->level_entry)) {
            ticks = MAX(summary_event->until - summary_event->tick, 1) - 1;
            waited += ticks;
            clock++; /* the step that ends a wait also moves the clock on */
            index++;
        }
        double seconds = (double)ticks / TICKS_PER_SECOND;
        g_array_append_val(waits, seconds);
    }
    return waits;
}

static void index_problems(Analysis *analysis, const cJSON *json)
{
    const Report *report = &analysis->report;

    analysis->mistakes = g_array_new(FALSE, FALSE, sizeof(Mistake));
    analysis->faults = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < report->count; i++) {
        Mistake mistake = {&report->problems[i], report_count_alike(report, i)};
        const char *rest = NULL;
        void *number = GINT_TO_POINTER(level_json_find(json, mistake.problem->place, &rest));
        if (mistake.count != 0) {
            g_array_append_val(analysis->mistakes, mistake);
        }
        if (mistake.problem->severity == SEVERITY_ERROR ||
            !g_hash_table_contains(analysis->faults, number)) {
            g_hash_table_insert(analysis->faults, number, (void *)mistake.problem);
        }
    }
}

static guint hash_name(const void *name)
{
    guint hash = 0;

    for (const char *letter = name; *letter != '\0'; letter++) {
        hash = hash * 31 + (guchar)g_ascii_tolower(*letter);
    }
    return hash;
}

static gboolean names_are_equal(const void *a, const void *b)
{
    return g_ascii_strcasecmp(a, b) == 0;
}

static GHashTable *index_kinds(const Stage *stage)
{
    GHashTable *kinds = g_hash_table_new(hash_name, names_are_equal);

    for (uint32_t i = 0; i < stage->enemy_count; i++) {
        g_hash_table_insert(kinds, (void *)stage->enemies[i].name, (void *)&stage->enemies[i]);
    }
    return kinds;
}

Analysis *analysis_create(LevelCopy source, StandIns stand_ins)
{
    Analysis *analysis = g_new0(Analysis, 1);
    cJSON *json = level_text_parse_own(source.text);
    g_autoptr(GArray) items = timeline_items_list(json);
    g_autoptr(GHashTable) removed =
        g_hash_table_new_full(NULL, NULL, (GDestroyNotify)cJSON_Delete, NULL);
    Level *sound = level_copy_load(&source, source.text, &analysis->report);

    analysis->source = source;
    if (sound == NULL) {
        index_problems(analysis, json); /* while the faulty entries still have their numbers */
    }
    analysis->level =
        sound != NULL ? sound : load_valid_parts(&source, json, &analysis->report, removed);
    analysis->kinds = index_kinds(&analysis->level->stage);

    DryRunDef def = dry_run_for_level(&analysis->level->stage);
    analysis->run_summary = run_summary_make(&def);
    if (sound != NULL) {
        dry_run_warn(&analysis->run_summary, source.path, &analysis->report);
        index_problems(analysis, json);
    }
    /* A run of its own, since the problems are those of `check`. */
    if (stand_ins.has_ship || stand_ins.boss_health != 0 || stand_ins.watch_ticks != 0) {
        def.has_ship = stand_ins.has_ship;
        def.ship = stand_ins.ship;
        def.boss_health = stand_ins.boss_health;
        def.duration_ticks = stand_ins.watch_ticks;
        if (stand_ins.watch_ticks != 0) {
            def.kill_after_ticks = def.boss_kill_after_ticks = NEVER_KILLED;
        }
        run_summary_free(&analysis->run_summary);
        analysis->run_summary = run_summary_make(&def);
    }
    analysis->waits = measure_waits(items, removed, &analysis->run_summary);
    analysis->preview_player = preview_player_create(&def, analysis->run_summary.length_ticks);
    cJSON_Delete(json);
    return analysis;
}

Analysis *analysis_create_empty(const Catalogue *catalogue)
{
    return analysis_create(level_copy_make(catalogue, "level.json", "[" IDLE_COMMAND "]", NULL),
                           (StandIns){0});
}

void analysis_destroy(Analysis *analysis)
{
    if (analysis == NULL) {
        return;
    }
    preview_player_destroy(analysis->preview_player);
    g_array_unref(analysis->waits);
    run_summary_free(&analysis->run_summary);
    level_release(analysis->level);
    report_free(&analysis->report);
    g_array_unref(analysis->mistakes);
    g_hash_table_unref(analysis->faults);
    g_hash_table_unref(analysis->kinds);
    level_copy_free(&analysis->source);
    g_free(analysis);
}

static const Sprite *enemy_sprite(const Analysis *analysis, const char *name)
{
    const EnemyKind *kind = g_hash_table_lookup(analysis->kinds, name);
    return kind != NULL ? &analysis->level->stage.assets.sprites[kind->sprite] : NULL;
}

static const Sprite *pickup_sprite(const Analysis *analysis, const char *name)
{
    const Stage *stage = &analysis->level->stage;

    for (PickupKind kind = 0; kind < PICKUP_KIND_COUNT; kind++) {
        if (name[0] == '\0' || g_ascii_strcasecmp(pickup_name(kind), name) == 0) {
            return &stage->assets.sprites[stage->rules.pickup_sprites[kind]];
        }
    }
    return NULL;
}

const Sprite *analysis_sprite(const Analysis *analysis, const TimelineItem *item)
{
    if (item->position == NULL) {
        return NULL;
    }
    return (item->kind == COMMAND_SPAWN_POWER_UP ? pickup_sprite : enemy_sprite)(analysis,
                                                                                 item->name);
}

static bool is_of(const SummaryEvent *event, const TimelineItem *item)
{
    if (event->kind != (item->kind == COMMAND_SPAWN_POWER_UP ? EVENT_PICKUP : EVENT_SPAWN)) {
        return false;
    }
    /* A formation's enemies stand apart from its position. */
    return item->formation > FORMATION_LINE && event->kind == EVENT_SPAWN
               ? !event->minion &&
                     g_ascii_strcasecmp(event->stage->enemies[event->enemy].name, item->name) == 0
               : event->motion.x == item->at.x && event->motion.y == item->at.y;
}

static uint32_t first_event_after(const RunSummary *run_summary, double tick)
{
    uint32_t low = 0;

    for (uint32_t high = run_summary->event_count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (run_summary->events[middle].tick > tick) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return low;
}

GPtrArray *analysis_motions(const Analysis *analysis, const TimelineItem *item)
{
    const RunSummary *run_summary = &analysis->run_summary;
    GPtrArray *motions = g_ptr_array_new();
    int most = item->formation > FORMATION_LINE ? MIN(item->count, FORMATION_SIZE_MAX) : 1;

    double tick = item->played * TICKS_PER_SECOND;
    uint32_t end = first_event_after(run_summary, tick + SLACK_TICKS);

    for (uint32_t i = first_event_after(run_summary, tick - SLACK_TICKS);
         !item->is_skipped && (int)motions->len < most && i < end; i++) {
        if (is_of(&run_summary->events[i], item)) {
            g_ptr_array_add(motions, (void *)&run_summary->events[i].motion);
        }
    }
    return motions;
}
