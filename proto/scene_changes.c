#include "proto/scene_changes.h"

#include "shared/fields.h"

#include <string.h>

typedef struct StateWriter {
    Wire *wire;
    ChangeCoder coder;
} StateWriter;

static void compare(void *known, const void *now, size_t size, Fields fields, Change change,
                    ChangeSink sink)
{
    /* Nearly always equal, and this is far quicker than comparing field by field. */
    if (memcmp(known, now, size) == 0) {
        return;
    }
    for (size_t i = 0; i < fields.count; i++) {
        change.field = (uint8_t)i;
        change.value = field_get(now, fields.items[i]);
        if (change.value != field_get(known, fields.items[i])) {
            sink.take(sink.context, change);
        }
    }
    memcpy(known, now, size);
}

void changes_of_statuses(Statuses *known, const Scene *scene, const Pause *pause, ChangeSink sink)
{
    compare(&known->run, &scene->run, sizeof known->run, run_status_fields,
            (Change){.kind = CHANGE_RUN_FIELD}, sink);
    compare(&known->pause, pause, sizeof known->pause, pause_fields,
            (Change){.kind = CHANGE_PAUSE_FIELD}, sink);
    for (int seat = 0; seat < SEAT_MAX; seat++) {
        if (known->seats[seat].state != SEAT_EMPTY || scene->seats[seat].state != SEAT_EMPTY) {
            compare(&known->seats[seat], &scene->seats[seat], sizeof(SeatStatus),
                    seat_status_fields, (Change){.kind = CHANGE_SEAT_FIELD, .seat = (uint8_t)seat},
                    sink);
        }
    }
}

static void write_change(void *context, Change change)
{
    StateWriter *writer = context;
    wire_change(writer->wire, &writer->coder, &change);
}

static bool has_turned(const Body *body)
{
    return fields_hash(0, &body->course, motion_fields) !=
           fields_hash(0, &body->previous, motion_fields);
}

void changes_write_state(Wire *wire, const Scene *scene, const Pause *pause,
                         const CombatFacts *facts, Tick tick)
{
    StateWriter writer = {wire, change_coder(tick, false)};

    changes_of_statuses(&(Statuses){0}, scene, pause, (ChangeSink){&writer, write_change});
    for (BodyKind kind = 0; kind < BODY_KIND_COUNT; kind++) {
        FOR_EACH_BODY (id, scene, kind) {
            const Body *body = &scene->bodies[id];
            write_change(&writer, (Change){CHANGE_ADD, id, body->sprite, .motion = body->previous});
            if (has_turned(body)) {
                write_change(&writer, (Change){CHANGE_STEER, id, .motion = body->course});
            }
        }
    }
    FOR_EACH_BODY (id, scene, BODY_ENEMY) {
        write_change(&writer, combat_facts_health(id, facts->enemies[id]));
        if (facts->enemies[id].carrier != NO_BODY) {
            write_change(&writer, combat_facts_carrier(id, facts->enemies[id]));
        }
    }
    FOR_EACH_BODY (id, scene, BODY_SPECIAL) {
        write_change(&writer, combat_facts_owner(id, facts->owners[id - FIRST_SPECIAL]));
    }
    write_change(&writer, (Change){.kind = CHANGE_END});
}
