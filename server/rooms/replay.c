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

/* A room of its own, with one spectator whose packets become the replay. */
typedef struct FilmingRoom {
    LobbyContext context;
    Room *room;
    JournalReader reader;
    Connection spectator;
    Wire stream;
    uint32_t filmed_ticks, framed_ticks;
} FilmingRoom;

static void write_frame(void *peer, Channel channel, Bytes packet)
{
    FilmingRoom *filming = peer;
    ReplayFrame frame = {filming->filmed_ticks - filming->framed_ticks, channel, packet};

    wire_replay_frame(&filming->stream, &frame);
    filming->framed_ticks = filming->filmed_ticks;
}

static const PeerOps spectator_ops = {.send = write_frame};

/* VERDICT_CONFIRMED if there is a run to play. */
static VerdictKind filming_open(FilmingRoom *filming, Bytes content, Bytes journal)
{
    Wire *wire = &filming->reader.wire;
    RunDef def = {0};
    Key content_hash = {0};

    *wire = wire_reader(journal);
    if (!wire_rules_version(wire)) {
        return journal.size == 0 ? VERDICT_DAMAGED : VERDICT_OTHER_RULES;
    }
    wire_run_def(wire, &def, &content_hash);
    ContentBundle *bundle =
        wire->failed ? NULL : content_cache_read(&filming->context.content_cache, content);
    if (bundle == NULL || !key_equal(&bundle->hash, &content_hash)) {
        return VERDICT_DAMAGED;
    }
    filming->context.def.first_tick = def.first_tick;
    filming->context.events = allocate(1, sizeof(Events));
    filming->room = room_create(&filming->context, &(RoomConfig){0});
    filming->reader.is_unchecked = true;
    run_begin(&filming->room->run, def, bundle, filming->context.events);
    return VERDICT_CONFIRMED;
}

static void filming_close(FilmingRoom *filming)
{
    if (filming->room != NULL) {
        room_destroy(filming->room);
    }
    content_cache_clear(&filming->context.content_cache);
    free(filming->context.events);
    wire_free(&filming->stream);
}

static Verdict make_verdict(const FilmingRoom *filming, Reading reading)
{
    Verdict verdict = {.kind = reading == READING_ENDED     ? VERDICT_CONFIRMED
                               : reading == READING_DIFFERS ? VERDICT_DIFFERS
                                                            : VERDICT_DAMAGED};
    run_standing(&filming->room->run, &verdict.standing);
    return verdict;
}

Verdict replay_verify(Bytes content, Bytes journal)
{
    FilmingRoom filming = {0};
    Verdict verdict = {.kind = filming_open(&filming, content, journal)};

    if (verdict.kind == VERDICT_CONFIRMED) {
        verdict = make_verdict(&filming, journal_play(&filming.reader, &filming.room->run));
    }
    filming_close(&filming);
    return verdict;
}

static void film_record(FilmingRoom *filming, const Record *record)
{
    Seat *seat = &filming->room->seats[record->seat];

    if (record->kind == RECORD_JOIN || record->kind == RECORD_LEAVE) {
        seat->is_held = record->kind == RECORD_JOIN;
        memcpy(seat->news.name, record->name, sizeof record->name);
        broadcast_seat(filming->room, record->seat);
    }
}

/* The wait for everyone to be ready is left out. */
static void film_step(FilmingRoom *filming)
{
    const Events *events = filming->context.events;
    Room *room = filming->room;
    Connection *spectator = &filming->spectator;

    room->tick++;
    if (spectator->room == NULL) {
        if (room_scene(room)->run.phase == PHASE_WAITING) {
            return;
        }
        spectator->ops = &spectator_ops;
        spectator->peer = filming;
        spectator->snapshot_bytes = SNAPSHOT_BYTES_MAX;
        spectator->part_bytes = SERVER_PACKET_MAX;
        seats_add_spectator(room, spectator);
    }
    for (int i = 0; i < events->count; i++) {
        broadcast_event(room, &events->items[i]);
    }
    filming->filmed_ticks++;
    if (++room->work_tick % TICKS_PER_PACKET == 0) {
        broadcast_snapshots(room);
        spectator->next_batch = spectator->unsent_batches[0];
    }
}

static Reading film(FilmingRoom *filming)
{
    for (;;) {
        Reading reading = journal_advance(&filming->reader, &filming->room->run);
        if (reading == READING_STEPPED) {
            film_step(filming);
        } else if (reading == READING_APPLIED) {
            film_record(filming, &filming->reader.record);
        } else {
            return reading;
        }
    }
}

static Bytes finish_film(FilmingRoom *filming, const Standing *standing, ReplayFile file)
{
    Run *run = &filming->room->run;
    bool is_one_level = run->def.mode == MODE_CAMPAIGN && run->def.stage_count == 1;

    for (int tick = 0; run_is_over(run) && tick < EPILOGUE_TICKS; tick++) {
        run_step(run);
        film_step(filming);
    }
    (void)snprintf(file.mode, sizeof file.mode, "%s", mode_name(run->def.mode));
    (void)snprintf(file.level, sizeof file.level, "%s", is_one_level ? run->def.stages->id : "");
    file.seed = run->def.seed;
    file.score = standing->score;
    file.wave = standing->wave;
    file.ticks = filming->framed_ticks;
    file.stream = wire_written(&filming->stream);
    return replay_file_write(&file);
}

Verdict replay_film(Bytes content, Bytes journal, Bytes *file)
{
    FilmingRoom filming = {.stream = wire_growing()};
    Verdict verdict = {.kind = filming_open(&filming, content, journal)};

    *file = (Bytes){0};
    if (verdict.kind == VERDICT_CONFIRMED) {
        verdict = make_verdict(&filming, film(&filming));
    }
    if (verdict.kind == VERDICT_CONFIRMED) {
        *file = finish_film(&filming, &verdict.standing,
                            (ReplayFile){.content = content, .journal = journal});
    }
    filming_close(&filming);
    return verdict;
}
