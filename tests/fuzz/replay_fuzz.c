/* replay_fuzz.c: replay files, and the content, journals and checkpoints that a store holds. */
#include "client/core/playback.h"
#include "client/render/renderer.h"
#include "server/rooms/replay.h"
#include "tests/fuzz/harness.h"
#include "tools/bots/rig.h"

#include <stdlib.h>

enum { JOURNAL_TICKS_MAX = 20 * TICKS_PER_SECOND, STOPS = 4 };

static ContentBundle *shipped_content_bundle(Mode mode)
{
    static ContentBundle *bundles[MODE_COUNT];

    if (bundles[mode] == NULL) {
        Playlist playlist = content_mode(shipped_lobby().content, mode);
        bundles[mode] = content_bundle_from_stages(playlist.stages, playlist.count);
    }
    return bundles[mode];
}

/* Seeks through it in a few strides, and once back. False if it is damaged. */
static bool watch(const ReplayFile *file)
{
    Playback *playback = playback_create(file);
    Renderer renderer = {0};
    Frame frame;
    bool is_whole = true;

    for (uint32_t stop = 1; stop <= STOPS + 1 && is_whole; stop++) {
        is_whole = playback_seek(playback, file->ticks * (stop > STOPS ? 1 : stop) / STOPS);
        if (playback_view(playback) != NULL) {
            render_view(&renderer, playback_view(playback), (Overlay){0}, &frame);
        }
    }
    playback_destroy(playback);
    return is_whole;
}

static void try_file(Bytes bytes)
{
    ReplayFile file;

    if (replay_file_read(bytes, &file) == NULL) {
        watch(&file);
        replay_verify(file.content, file.journal);
    }
}

static void try_content(Bytes bytes, Mode mode)
{
    ContentBundle *bundle = content_bundle_from_bytes(bytes);

    if (bundle != NULL) {
        play_briefly(bundle, (RunDef){.mode = mode, .start_wave = 1 + bytes.size % 2 * 120});
    }
    content_bundle_release(bundle);
}

/* Copies the records that can apply, with the checks that a server would have written. */
static void fix_record_checks(Wire *reader, Wire *writer, Run *run)
{
    uint32_t waited = 0;

    while (run->ticks < JOURNAL_TICKS_MAX) {
        Record record = {0};
        wire_record(reader, &record);
        if (reader->failed) {
            break;
        }
        for (waited = 0; waited < record.wait_ticks; waited++) {
            run_step(run);
        }
        if (record.kind == RECORD_CHECK || !run_apply(run, &record)) {
            record = (Record){RECORD_CHECK, waited, .check = run_check(run)};
        }
        wire_record(writer, &record);
    }
    wire_record(writer, &(Record){RECORD_CHECK, .check = run_check(run)});
}

/* The journal's own mode need not be the one that its content was made for. */
static void try_journal(Bytes bytes, ContentBundle *bundle)
{
    Wire reader = wire_reader(bytes);
    RunDef def = {0};

    wire_rules_version(&reader);
    wire_run_def(&reader, &def, &(Key){0});
    if (reader.failed) {
        REQUIRE(replay_verify(bundle->bytes, bytes).kind != VERDICT_CONFIRMED);
        return;
    }
    Events *events = allocate(1, sizeof *events);
    Wire writer = wire_growing();
    Run run = {0};
    Bytes film = {0};
    ReplayFile file;

    wire_rules_version(&writer);
    wire_run_def(&writer, &def, &bundle->hash);
    run_begin(&run, def, bundle, events);
    fix_record_checks(&reader, &writer, &run);
    REQUIRE(replay_film(bundle->bytes, wire_written(&writer), &film).kind == VERDICT_CONFIRMED);
    REQUIRE(replay_file_read(film, &file) == NULL && watch(&file));
    free((void *)film.data);
    wire_free(&writer);
    run_free(&run);
    free(events);
}

static void try_checkpoint(Bytes body, Bytes rest, const ContentBundle *bundle)
{
    Key checksum = key_of_bytes(body);
    Wire checkpoint = wire_growing();
    FuzzChunk tail = {0};
    MemoryArchive memory = {0};
    LobbyDef def = shipped_lobby();

    bytes_append(&checkpoint, body);
    bytes_append(&checkpoint, (Bytes){checksum.bytes, KEY_BYTES});
    chunk_next(&tail, &rest);
    def.archive = memory_archive(&memory);

    Rig *rig = rig_create(def, 1);
    SavedRun saved = {1, bundle->bytes, wire_written(&checkpoint), tail.body, .has_bots = false};
    if (lobby_restore(rig_lobby(rig), &saved)) {
        RigPlayer *player =
            rig_join(rig, &(JoinDef){.room = "den", .identity = {{1}}}, SKILL_RANDOM, (LinkDef){0});
        rig_run(rig, 4 * TICKS_PER_SECOND);
        REQUIRE(player->connected || player->reason != DISCONNECT_BAD_PACKET);
    }
    rig_destroy(rig);
    memory_archive_free(&memory);
    chunk_next(&tail, &(Bytes){0});
    wire_free(&checkpoint);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Bytes rest = {data, size};
    FuzzChunk chunk = {0};

    if (!chunk_next(&chunk, &rest)) {
        return 0;
    }
    Mode mode = chunk.mark / FORM_COUNT % MODE_COUNT;
    switch (chunk.mark % FORM_COUNT) {
    case FORM_FILE:
        try_file(chunk.body);
        break;
    case FORM_CONTENT:
        try_content(chunk.body, mode);
        break;
    case FORM_JOURNAL:
        try_journal(chunk.body, shipped_content_bundle(mode));
        break;
    default:
        try_checkpoint(chunk.body, rest, shipped_content_bundle(mode));
    }
    chunk_next(&chunk, &(Bytes){0});
    return 0;
}
