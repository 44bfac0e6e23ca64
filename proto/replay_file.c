#include "proto/replay_file.h"

#include <string.h>

static const char magic[] = "CROWNFIRE REPLAY";

/* Later releases may append to this, and keep the version. */
static void wire_body(Wire *wire, ReplayFile *file)
{
    wire_text(wire, file->mode, sizeof file->mode);
    wire_text(wire, file->level, sizeof file->level);
    file->seed = wire_number(wire, file->seed);
    file->score = wire_number(wire, file->score);
    file->wave = wire_number(wire, file->wave);
    file->ticks = wire_bits(wire, file->ticks, 32);
    file->stream = wire_bytes(wire, file->stream);
    file->content = wire_bytes(wire, file->content);
    file->journal = wire_bytes(wire, file->journal);
    /* There is a frame for every other tick, so the file's size bounds its duration. */
    wire_require(wire, file->ticks <= file->stream.size);
}

const char *replay_file_read(Bytes bytes, ReplayFile *file)
{
    *file = (ReplayFile){0};
    if (bytes.size < strlen(magic) || memcmp(bytes.data, magic, strlen(magic)) != 0) {
        return "This is not a Crownfire replay.";
    }
    if (bytes.size > REPLAY_BYTES_MAX) {
        return "This replay is larger than the limit of 1 GiB.";
    }
    Wire wire = wire_reader((Bytes){bytes.data + strlen(magic), bytes.size - strlen(magic)});
    if (wire_number(&wire, 0) > REPLAY_VERSION) {
        return "This replay is from a newer Crownfire; update to play it.";
    }
    wire_body(&wire, file);
    return wire.failed ? "This replay is cut off or damaged." : NULL;
}

Bytes replay_file_write(const ReplayFile *file)
{
    ReplayFile copy = *file;
    Wire wire = wire_growing();

    for (const char *letter = magic; *letter != '\0'; letter++) {
        wire_bits(&wire, (uint8_t)*letter, 8);
    }
    wire_number(&wire, REPLAY_VERSION);
    wire_body(&wire, &copy);
    return wire_written(&wire);
}

void wire_replay_frame(Wire *wire, ReplayFrame *frame)
{
    frame->channel = wire_bits(wire, frame->channel, 1);
    frame->wait_ticks = (uint32_t)wire_range(wire, (int)frame->wait_ticks, 0, INT8_MAX);
    frame->packet = wire_bytes(wire, frame->packet);
}
