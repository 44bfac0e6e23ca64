#include "tools/editor/model/study.h"

#include "server/content/units.h"
#include "tools/authoring/review.h"

#include <math.h>
#include <string.h>

/* Leaving out a faulty sprite makes a faulty enemy, and that makes faulty commands. */
enum { SALVAGE_ROUNDS = 6 };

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

/* Fills `faults` with each record, definition or setting that has an error, and its parent. */
static void find_faults(cJSON *level, const Report *report, GHashTable *faults)
{
    g_autoptr(GPtrArray) records = records_list(level);
    int command_count = cJSON_GetArraySize(records_commands(level));

    for (size_t i = 0; i < report->count; i++) {
        const char *rest = NULL;
        int number = records_find(level, report->problems[i].place, &rest);
        cJSON *section = number < 0 ? member_at(level, &rest) : NULL;
        cJSON *entry = member_at(section, &rest);

        if (report->problems[i].severity != SEVERITY_ERROR) {
            continue;
        }
        if (number >= 0 && number < (int)records->len) {
            g_hash_table_insert(faults, records->pdata[number],
                                number < command_count ? records_commands(level)
                                                       : records_waves(level));
        } else if (section != NULL) {
            g_hash_table_insert(faults, entry != NULL ? entry : section,
                                entry != NULL ? section : level);
        }
    }
}

/* They stay allocated, in `bin`, since pieces still point at them. */
static void remove_faults(cJSON *level, const Report *report, GHashTable *bin)
{
    g_autoptr(GHashTable) faults = g_hash_table_new(NULL, NULL);
    GHashTableIter each;
    void *fault = NULL;
    void *parent = NULL;

    find_faults(level, report, faults);
    for (g_hash_table_iter_init(&each, faults); g_hash_table_iter_next(&each, &fault, &parent);) {
        g_hash_table_add(bin, cJSON_DetachItemViaPointer(parent, fault));
    }
    /* A level may not be empty. */
    if (records_commands(level) == NULL) {
        member_set(level, "commands", cJSON_CreateArray());
    }
    if (records_commands(level)->child == NULL) {
        cJSON_AddItemToArray(records_commands(level), cJSON_Parse(IDLE_COMMAND));
    }
}

static Level *salvage(const Catalogue *catalogue, const char *path, cJSON *json,
                      const Report *first, GHashTable *bin)
{
    Report report = {0};
    Level *level = NULL;

    for (int round = 0; level == NULL && round < SALVAGE_ROUNDS; round++) {
        remove_faults(json, round == 0 ? first : &report, bin);
        g_autofree char *text = tidy_print(json);
        report_free(&report);
        level = level_parse(catalogue, path, text, strlen(text), &report);
    }
    if (level == NULL) {
        static const char idle[] = "[" IDLE_COMMAND "]";
        level = level_parse(catalogue, "level.json", idle, strlen(idle), &report);
    }
    report_free(&report);
    return level;
}

static const Mark *next_wait(const Outline *outline, uint32_t *index)
{
    for (; *index < outline->mark_count; ++*index) {
        if (outline->marks[*index].kind == EVENT_WAIT_START) {
            return &outline->marks[*index];
        }
    }
    return NULL;
}

/* A wait that was over at once left no mark, so the two are matched by kind and by time. */
static GArray *measure_waits(const GArray *pieces, GHashTable *bin, const Outline *outline)
{
    GArray *waits = g_array_new(FALSE, FALSE, sizeof(double));
    uint32_t index = 0;
    Tick clock = 1;
    Tick stalled = 0;

    FOR_EACH_PIECE (piece, pieces) {
        if (!piece_is_wait(piece)) {
            continue;
        }
        const Mark *mark = next_wait(outline, &index);
        Tick ticks = 0;
        clock = MAX(clock, units_ticks_of(piece->seconds));
        if (mark != NULL && mark->value == piece->kind && mark->tick <= clock + stalled &&
            !g_hash_table_contains(bin, piece->record)) {
            ticks = MAX(mark->until - mark->tick, 1) - 1;
            stalled += ticks;
            clock++; /* the step that ends a wait also moves the clock on */
            index++;
        }
        double seconds = (double)ticks / TICKS_PER_SECOND;
        g_array_append_val(waits, seconds);
    }
    return waits;
}

Study *study_create(const Catalogue *catalogue, const char *path, const char *text)
{
    Study *study = g_new0(Study, 1);
    cJSON *json = tidy_parse_own(text);
    g_autoptr(GArray) pieces = pieces_list(json);
    g_autoptr(GHashTable) bin =
        g_hash_table_new_full(NULL, NULL, (GDestroyNotify)cJSON_Delete, NULL);
    Level *sound = level_parse(catalogue, path, text, strlen(text), &study->report);

    study->text = g_strdup(text);
    study->level = sound != NULL ? sound : salvage(catalogue, path, json, &study->report, bin);

    RehearsalDef def = rehearsal_for_level(&study->level->stage);
    study->outline = outline_record(&def);
    if (sound != NULL) {
        review_level(&study->outline, path, &study->report);
    }
    study->waits = measure_waits(pieces, bin, &study->outline);
    study->projector = projector_create(&def, study->outline.length_ticks);
    cJSON_Delete(json);
    return study;
}

void study_destroy(Study *study)
{
    if (study == NULL) {
        return;
    }
    projector_destroy(study->projector);
    g_array_unref(study->waits);
    outline_free(&study->outline);
    level_release(study->level);
    report_free(&study->report);
    g_free(study->text);
    g_free(study);
}

static const Sprite *enemy_sprite(const Study *study, const char *name)
{
    const Stage *stage = &study->level->stage;

    for (uint32_t i = 0; i < stage->enemy_count; i++) {
        if (g_ascii_strcasecmp(stage->enemies[i].name, name) == 0) {
            return &stage->assets.sprites[stage->enemies[i].sprite];
        }
    }
    return NULL;
}

static const Sprite *pickup_sprite(const Study *study, const char *name)
{
    const Stage *stage = &study->level->stage;

    for (PickupKind kind = 0; kind < PICKUP_KIND_COUNT; kind++) {
        if (name[0] == '\0' || g_ascii_strcasecmp(pickup_name(kind), name) == 0) {
            return &stage->assets.sprites[stage->rules.pickup_sprites[kind]];
        }
    }
    return NULL;
}

const Sprite *study_sprite(const Study *study, const Piece *piece)
{
    if (piece->position == NULL) {
        return NULL;
    }
    return (piece->kind == COMMAND_SPAWN_POWER_UP ? pickup_sprite : enemy_sprite)(study,
                                                                                  piece->name);
}

const Motion *study_first_motion(const Study *study, const Piece *piece)
{
    const Outline *outline = &study->outline;
    EventKind kind = piece->kind == COMMAND_SPAWN_POWER_UP ? EVENT_PICKUP : EVENT_SPAWN;

    for (uint32_t i = 0; i < outline->mark_count; i++) {
        const Mark *mark = &outline->marks[i];
        if (mark->kind == kind && fabs(mark->tick - piece->played * TICKS_PER_SECOND) < 3 &&
            mark->motion.x == piece->at.x && mark->motion.y == piece->at.y) {
            return &mark->motion;
        }
    }
    return NULL;
}
