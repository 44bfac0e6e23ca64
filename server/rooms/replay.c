#include "server/rooms/replay.h"

#include "proto/replay_file.h"
#include "server/journal/reader.h"
#include "server/rooms/broadcast.h"
#include "server/rooms/seats.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Lets the last explosion fade, and the results show. */
enum { EPILOGUE_TICKS = 2 * TICKS_PER_SECOND };

/* A room of its own, with one spectator who writes down all that it is sent. */
typedef struct Studio {
    House house;
    Room *room;
    JournalReader reader;
    Guest camera;
    Wire stream;
    uint32_t filmed_ticks, framed_ticks;
} Studio;

static void keep_frame(void *context, void *peer, Channel channel, Bytes packet)
{
    Studio *studio = context;
    ReplayFrame frame = {studio->filmed_ticks - studio->framed_ticks, channel, packet};

    (void)peer;
    wire_replay_frame(&studio->stream, &frame);
    studio->framed_ticks = studio->filmed_ticks;
}

/* VERDICT_CONFIRMED if there is a run to play. */
static VerdictKind studio_open(Studio *studio, Bytes content, Bytes journal)
{
    Wire *wire = &studio->reader.wire;
    RunDef def = {0};
    Key content_hash = {0};

    *wire = wire_reader(journal);
    if (!wire_rules_version(wire)) {
        return journal.size == 0 ? VERDICT_DAMAGED : VERDICT_OTHER_RULES;
    }
    wire_run_def(wire, &def, &content_hash);
    Repertoire *repertoire = wire->failed ? NULL : shelf_read(&studio->house.shelf, content);
    if (repertoire == NULL || !key_equal(&repertoire->hash, &content_hash)) {
        return VERDICT_DAMAGED;
    }
    studio->house.def.transport = (Transport){.context = studio, .send = keep_frame};
    studio->house.def.first_tick = def.first_tick;
    studio->house.events = allocate(1, sizeof(Events));
    studio->room = room_create(&studio->house, &(Charter){0});
    studio->reader.is_unchecked = true;
    run_begin(&studio->room->run, def, repertoire, studio->house.events);
    return VERDICT_CONFIRMED;
}

static void studio_close(Studio *studio)
{
    if (studio->room != NULL) {
        room_destroy(studio->room);
    }
    shelf_clear(&studio->house.shelf);
    free(studio->house.events);
    wire_free(&studio->stream);
}

static Verdict judge(const Studio *studio, Reading reading)
{
    Verdict verdict = {.kind = reading == READING_ENDED     ? VERDICT_CONFIRMED
                               : reading == READING_DIFFERS ? VERDICT_DIFFERS
                                                            : VERDICT_DAMAGED};
    run_standing(&studio->room->run, &verdict.standing);
    return verdict;
}

Verdict replay_verify(Bytes content, Bytes journal)
{
    Studio studio = {0};
    Verdict verdict = {.kind = studio_open(&studio, content, journal)};

    if (verdict.kind == VERDICT_CONFIRMED) {
        verdict = judge(&studio, journal_play(&studio.reader, &studio.room->run));
    }
    studio_close(&studio);
    return verdict;
}

static void film_record(Studio *studio, const Record *record)
{
    Seat *seat = &studio->room->seats[record->seat];

    if (record->kind == RECORD_JOIN || record->kind == RECORD_LEAVE) {
        seat->is_held = record->kind == RECORD_JOIN;
        memcpy(seat->news.name, record->name, sizeof record->name);
        broadcast_seat(studio->room, record->seat);
    }
}

/* The wait for everyone to be ready is left out. */
static void film_step(Studio *studio)
{
    const Events *events = studio->house.events;
    Room *room = studio->room;
    Guest *camera = &studio->camera;

    room->tick++;
    if (camera->room == NULL) {
        if (room_scene(room)->run.phase == PHASE_WAITING) {
            return;
        }
        camera->transport = &studio->house.def.transport;
        camera->snapshot_bytes = SNAPSHOT_BYTES_MAX;
        seats_add_spectator(room, camera);
    }
    for (int i = 0; i < events->count; i++) {
        broadcast_event(room, &events->items[i]);
    }
    studio->filmed_ticks++;
    if (++room->beat % TICKS_PER_PACKET == 0) {
        broadcast_snapshots(room);
        camera->next_batch = camera->unsent_batch;
    }
}

static Reading film(Studio *studio)
{
    for (;;) {
        Reading reading = journal_advance(&studio->reader, &studio->room->run);
        if (reading == READING_STEPPED) {
            film_step(studio);
        } else if (reading == READING_APPLIED) {
            film_record(studio, &studio->reader.record);
        } else {
            return reading;
        }
    }
}

static Bytes finish_film(Studio *studio, const Standing *standing, ReplayFile file)
{
    Run *run = &studio->room->run;
    bool is_one_level = run->def.mode == MODE_CAMPAIGN && run->def.stage_count == 1;

    for (int tick = 0; run_is_over(run) && tick < EPILOGUE_TICKS; tick++) {
        run_step(run);
        film_step(studio);
    }
    (void)snprintf(file.mode, sizeof file.mode, "%s", mode_name(run->def.mode));
    (void)snprintf(file.level, sizeof file.level, "%s", is_one_level ? run->def.stages->id : "");
    file.seed = run->def.seed;
    file.score = standing->score;
    file.wave = standing->wave;
    file.ticks = studio->framed_ticks;
    file.stream = wire_written(&studio->stream);
    return replay_file_write(&file);
}

Verdict replay_film(Bytes content, Bytes journal, Bytes *file)
{
    Studio studio = {.stream = wire_growing()};
    Verdict verdict = {.kind = studio_open(&studio, content, journal)};

    *file = (Bytes){0};
    if (verdict.kind == VERDICT_CONFIRMED) {
        verdict = judge(&studio, film(&studio));
    }
    if (verdict.kind == VERDICT_CONFIRMED) {
        *file = finish_film(&studio, &verdict.standing,
                            (ReplayFile){.content = content, .journal = journal});
    }
    studio_close(&studio);
    return verdict;
}
