#include "server/rooms/recorder.h"

#include "server/journal/reader.h"
#include "server/rooms/ranking.h"
#include "server/rooms/room.h"
#include "server/rooms/seats.h"
#include "server/sim/checkpoint.h"

#include <string.h>

enum { CHECKPOINT_EVERY_TICKS = 60 * TICKS_PER_SECOND };

static const Archive *archive_of(const Room *room)
{
    return &room->context->def.archive;
}

static void wire_room_config(Wire *wire, RoomConfig *config)
{
    wire_name(wire, config->name);
    wire_key(wire, &config->password);
    wire_text(wire, config->selection.level, sizeof config->selection.level);
    config->is_public = wire_flag(wire, config->is_public);
}

/* The room config is here and not in the journal, since journals are published in replays. */
static void take_checkpoint(Room *room)
{
    Run *run = &room->run;
    Wire wire = wire_growing();

    wire_rules_version(&wire);
    wire_run_def(&wire, &run->def, &run->bundle->hash);
    wire_room_config(&wire, &room->config);
    wire_run_state(&wire, run);
    wire_moderation(&wire, room);
    wire_seat_protocols(&wire, room);
    if (room->recorder.is_frozen) {
        wire_align(&wire);
        wire_absent_seats(&wire, room);
    }

    Key checksum = key_of_bytes(wire_written(&wire));
    wire_key(&wire, &checksum);
    archive_of(room)->checkpoint(archive_of(room)->context, room->recorder.id, wire_written(&wire));
    room->recorder.checkpoint_ticks = run->ticks;
    room->recorder.needs_checkpoint = false;
    wire_free(&wire);
}

static void write_record(Room *room, Record *record)
{
    Recorder *recorder = &room->recorder;

    record->wait_ticks = room->run.ticks - recorder->recorded_ticks;
    recorder->recorded_ticks = room->run.ticks;
    wire_record(&recorder->unsent, record);
}

static uint8_t unranked_reasons(const Room *room)
{
    return ranking_unranked_reasons(&room->context->def, &room->run.def,
                                    room->config.selection.is_daily);
}

static void append(Room *room)
{
    Recorder *recorder = &room->recorder;
    Standing standing;

    if (recorder->unsent.used == 0 && recorder->recorded_ticks == room->run.ticks &&
        !recorder->needs_checkpoint) {
        return;
    }
    write_record(room, &(Record){RECORD_CHECK, .check = run_check(&room->run)});
    run_standing(&room->run, &standing);
    standing.generation = recorder->generation;
    standing.has_bots = recorder->has_bots;
    standing.is_private = moderation_hides_runs(room);
    standing.unranked_reasons = unranked_reasons(room);
    archive_of(room)->append(archive_of(room)->context, recorder->id,
                             wire_written(&recorder->unsent), &standing);
    recorder->unsent.used = 0;
}

void recorder_resume(Room *room, RunId id)
{
    wire_free(&room->recorder.unsent);
    if (archive_of(room)->append != NULL) {
        room->recorder.id = id;
        room->recorder.recorded_ticks = room->run.ticks;
    }
}

void recorder_open(Room *room)
{
    Run *run = &room->run;

    room->recorder.has_bots = room->recorder.was_restored = room->recorder.is_frozen = false;
    room->recorder.generation = 0;
    recorder_resume(room, random_number() % INT64_MAX + 1);
    if (room->recorder.id == 0) {
        return;
    }
    RunFacts facts = {
        .id = room->recorder.id,
        .room = room->config.name,
        .mode = run->def.mode,
        .level = room->config.selection.level[0] == '\0' ? "" : run->def.stages->id,
        .seed = ranking_seed(&room->context->def, &run->def, room->config.selection.is_daily),
        .rules_version = RULES_VERSION,
        .ranked = unranked_reasons(room) == 0,
        .content_hash = run->bundle->hash,
        .content = run->bundle->bytes,
    };
    archive_of(room)->open(archive_of(room)->context, &facts);
    wire_rules_version(&room->recorder.unsent);
    wire_run_def(&room->recorder.unsent, &run->def, &facts.content_hash);
    append(room);
    take_checkpoint(room);
}

void recorder_apply(Room *room, Record record)
{
    run_apply(&room->run, &record);
    if (room->recorder.id != 0) {
        write_record(room, &record);
    }
}

void recorder_flush(Room *room)
{
    if (room->recorder.id == 0) {
        return;
    }
    append(room);
    if (room->recorder.needs_checkpoint ||
        room->run.ticks - room->recorder.checkpoint_ticks >= CHECKPOINT_EVERY_TICKS) {
        take_checkpoint(room);
    }
}

void recorder_suspend(Room *room)
{
    if (room->recorder.id != 0) {
        append(room);
        room->recorder.id = 0;
    }
}

bool recorder_has_score(const Room *room)
{
    Standing standing;

    run_standing(&room->run, &standing);
    return standing_has_score(&standing);
}

void recorder_close(Room *room)
{
    RunId id = room->recorder.id;

    recorder_suspend(room);
    if (id != 0) {
        const Archive *archive = archive_of(room);
        bool was_played = run_is_over(&room->run) || recorder_has_score(room);

        (was_played ? archive->close : archive->discard)(archive->context, id);
    }
}

/* A reader of the checkpoint, which has failed unless the checksum holds. */
static Wire open_checkpoint(Bytes checkpoint)
{
    if (checkpoint.size <= KEY_BYTES) {
        return (Wire){.reading = true, .failed = true};
    }
    Bytes body = {checkpoint.data, checkpoint.size - KEY_BYTES};
    Key checksum = key_of_bytes(body);
    Wire wire = wire_reader(body);

    wire_require(&wire, memcmp(checksum.bytes, body.data + body.size, KEY_BYTES) == 0);
    return wire;
}

Room *recorder_rebuild(LobbyContext *context, const SavedRun *saved)
{
    Wire wire = open_checkpoint(saved->checkpoint);
    RunDef def = {0};
    Key content_hash = {0};
    RoomConfig config = {0};

    wire_rules_version(&wire);
    wire_run_def(&wire, &def, &content_hash);
    wire_room_config(&wire, &config);
    ContentBundle *bundle =
        wire.failed ? NULL : content_cache_read(&context->content_cache, saved->content);
    if (bundle == NULL || !key_equal(&bundle->hash, &content_hash)) {
        return NULL;
    }
    config.selection.mode = def.mode;
    config.selection.is_daily = seed_is_daily(def.seed);

    Room *room = room_create(context, &config);
    run_begin(&room->run, def, bundle, context->events);
    wire_run_state(&wire, &room->run);
    wire_moderation(&wire, room);
    wire_seat_protocols(&wire, room);
    wire_align(&wire);
    /* A journal does not tell when such a seat is given up. */
    if (saved->tail.size == 0 && wire_rest(&wire).size > 0) {
        wire_absent_seats(&wire, room);
    }
    room->recorder.checkpoint_ticks = room->run.ticks;
    if (wire.failed ||
        journal_play(&(JournalReader){.wire = wire_reader(saved->tail)}, &room->run) !=
            READING_ENDED ||
        run_is_over(&room->run)) {
        room_destroy(room);
        return NULL;
    }
    room->tick = world_tick(room->run.world);
    moderation_restore(room);
    return room;
}
