/* Replays that release 0.1.0 made. No change to the rules may alter one tick of them. */
#include "client/core/playback.h"
#include "server/rooms/replay.h"
#include "tests/support/scratch.h"

#include <stdio.h>
#include <stdlib.h>

#define FIXTURES SOURCE_DIR "/tests/fixtures/"

typedef struct OldReplay {
    const char *name;
    uint64_t score, wave; /* these three as the release's `verify` prints them */
    uint32_t ticks;
    Phase phase;      /* at the end */
    uint64_t figures; /* Viewing's hash, from the release's client */
} OldReplay;

static const OldReplay old_replays[] = {
    {"release-0.1.0/replays/campaign", 1620, 2, 6909, PHASE_PLAYING, 0xff4783760955313c},
    {"release-0.1.0/replays/crownfire", 3035, 1, 5406, PHASE_VICTORY, 0x6892f5f8edcecdff},
    {"release-0.1.0/replays/dawn", 1240, 1, 4941, PHASE_VICTORY, 0xee1429ad585b1b64},
    {"release-0.1.0/replays/endless", 1590, 37, 6896, PHASE_PLAYING, 0x90e9539bfbab1fe3},
    {"release-0.1.0/replays/halo", 2115, 1, 5191, PHASE_VICTORY, 0xbc994397f2d12e2a},
    {"release-0.1.0/replays/reef", 1735, 1, 5131, PHASE_VICTORY, 0xb4010a1076128823},
    {"release-0.1.0/replays/rhythm", 1825, 43, 6909, PHASE_PLAYING, 0x71ba51669a2dbc9d},
    {"release-0.1.0/replays/skyline", 1985, 1, 5010, PHASE_VICTORY, 0xaa3e599c457962df},
    {"release-0.1.0/replays/survival", 2350, 10, 6902, PHASE_PLAYING, 0x5aaee7eead8fb9e1},
    {"release-0.1.0/replays/vault", 1530, 1, 6456, PHASE_VICTORY, 0x4bd8c7bdcc2b3fef},
    {"replay-1", 540, 11, 2778, PHASE_DEFEAT, 0x7792e3f56ae5f70a},
};

/* What a spectator sees of a whole replay. */
typedef struct Viewing {
    uint64_t figures; /* a hash of where they are at every tick */
    uint64_t score, wave;
    Phase phase;
    bool has_named_crew;
} Viewing;

/* In any order, and without what is only for show. */
static uint64_t hash_of_figures(const View *view)
{
    uint64_t hash = 0;

    for (const Figure *figure = view->figures; figure < view->figures + view->figure_count;
         figure++) {
        int place = figure->box.x * GRID_HEIGHT + figure->box.y;
        hash += figure->arriving ? 0 : splitmix(view->threat_tick, (uint64_t)place);
    }
    return hash;
}

static void note_view(Viewing *viewing, const View *view)
{
    viewing->figures += hash_of_figures(view);
    viewing->wave = view->scene->run.wave;
    viewing->phase = view->scene->run.phase;
    viewing->has_named_crew = view->ships[0].name[0] != 0 && view->ships[1].name[0] != 0;
    viewing->score = 0;
    for (int seat = 0; seat < SEAT_MAX; seat++) {
        const SeatStatus *status = &view->scene->seats[seat];
        viewing->score += status->state == SEAT_EMPTY ? 0 : status->score;
    }
}

static Viewing watch(const ReplayFile *file, uint32_t ticks)
{
    Playback *playback = playback_create(file);
    Viewing viewing = {0};

    for (uint32_t tick = 0; tick <= ticks; tick++) {
        assert_true(playback_seek(playback, tick));
        if (playback_view(playback) != NULL) {
            note_view(&viewing, playback_view(playback));
        }
    }
    playback_destroy(playback);
    return viewing;
}

/* free() the result's data, which `file` points into. */
static Bytes read_replay(const OldReplay *old, ReplayFile *file)
{
    char path[sizeof FIXTURES + 64];

    (void)snprintf(path, sizeof path, FIXTURES "%s.replay", old->name);
    Bytes bytes = scratch_read(path);
    assert_null(replay_file_read(bytes, file));
    return bytes;
}

static void it_plays_verifies_and_films_as_it_did(void **state)
{
    const OldReplay *old = *state;
    ReplayFile file;
    ReplayFile filmed;
    Bytes filmed_bytes;
    Bytes bytes = read_replay(old, &file);

    Viewing viewing = watch(&file, file.ticks);
    assert_int_equal(viewing.figures, old->figures);
    assert_int_equal(viewing.wave, old->wave);
    assert_int_equal(viewing.phase, old->phase);
    assert_int_equal(viewing.score, old->score);
    assert_true(viewing.has_named_crew);

    Verdict verdict = replay_film(file.content, file.journal, &filmed_bytes);
    if (verdict.kind != VERDICT_CONFIRMED) {
        fail_msg("Verdict %d at tick %u. A new rule must be off for content that does not name it.",
                 verdict.kind, verdict.standing.ticks);
    }
    assert_int_equal(verdict.standing.score, old->score);
    assert_int_equal(verdict.standing.wave, old->wave);
    assert_int_equal(verdict.standing.ticks, old->ticks);

    assert_null(replay_file_read(filmed_bytes, &filmed));
    Viewing again = watch(&filmed, file.ticks);
    assert_int_equal(again.figures, old->figures);
    assert_int_equal(again.score, old->score);
    free((void *)filmed_bytes.data);
    free((void *)bytes.data);
}

int main(void)
{
    struct CMUnitTest tests[COUNT_OF(old_replays)];

    for (size_t i = 0; i < COUNT_OF(tests); i++) {
        tests[i] = (struct CMUnitTest){.name = old_replays[i].name,
                                       .test_func = it_plays_verifies_and_films_as_it_did,
                                       .initial_state = (void *)&old_replays[i]};
    }
    return cmocka_run_group_tests(tests, NULL, NULL);
}
