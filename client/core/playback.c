#include "client/core/playback.h"

#include "client/core/client.h"
#include "shared/memory.h"

#include <stdlib.h>

/* Only so many ticks before a seek's end are drawn: long enough for a shot to cross the field. */
enum { RUN_UP_TICKS = 3 * TICKS_PER_SECOND };

struct Playback {
    ReplayFile file;
    Client *client;
    Wire stream;
    uint32_t tick;       /* the last that has been played */
    uint32_t frame_tick; /* of the last frame that has been played */
    bool is_damaged;
};

static void send_nowhere(void *context, Channel channel, Bytes packet)
{
    (void)context;
    (void)channel;
    (void)packet;
}

static void go_to_start(Playback *playback)
{
    client_restart(playback->client);
    playback->stream = wire_reader(playback->file.stream);
    playback->tick = playback->frame_tick = 0;
    playback->is_damaged = false;
}

Playback *playback_create(const ReplayFile *file)
{
    Playback *playback = allocate(1, sizeof *playback);

    playback->file = *file;
    playback->client = client_create(&(JoinDef){.spectate = true}, (Uplink){NULL, send_nowhere});
    go_to_start(playback);
    return playback;
}

void playback_destroy(Playback *playback)
{
    if (playback != NULL) {
        client_destroy(playback->client);
        free(playback);
    }
}

static Microseconds time_of(int64_t half_ticks)
{
    return half_ticks * 1000000 / (2 * (int64_t)TICKS_PER_SECOND);
}

static bool play_frames(Playback *playback)
{
    while (wire_rest(&playback->stream).size > 0) {
        Wire ahead = playback->stream;
        ReplayFrame frame = {0};

        wire_replay_frame(&ahead, &frame);
        if (ahead.failed) {
            return false;
        }
        if (playback->frame_tick + frame.wait_ticks > playback->tick) {
            break;
        }
        playback->stream = ahead;
        playback->frame_tick += frame.wait_ticks;
        if (!client_receive(playback->client, frame.channel, frame.packet,
                            time_of(2 * (int64_t)playback->tick))) {
            return false;
        }
    }
    return true;
}

bool playback_seek(Playback *playback, uint32_t tick)
{
    tick = tick < playback->file.ticks ? tick : playback->file.ticks;
    if (tick < playback->tick) {
        go_to_start(playback);
    }
    while (playback->tick < tick && !playback->is_damaged) {
        playback->tick++;
        playback->is_damaged = !play_frames(playback);
        if (tick - playback->tick < RUN_UP_TICKS) {
            client_update(playback->client, (Pilot){0}, time_of(2 * (int64_t)playback->tick + 1));
        }
    }
    return !playback->is_damaged;
}

const View *playback_view(const Playback *playback)
{
    return client_view(playback->client);
}
