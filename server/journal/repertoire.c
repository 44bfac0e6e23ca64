#include "server/journal/repertoire.h"

#include "server/journal/record.h"
#include "server/journal/stage_codec.h"

#include <stdlib.h>

enum { STAGE_MAX = 1024 };

Repertoire *repertoire_from_stages(const Stage *stages, uint32_t count)
{
    Wire wire = wire_growing();

    wire_rules_version(&wire);
    wire_range(&wire, (int)count, 1, STAGE_MAX);
    for (uint32_t i = 0; i < count; i++) {
        Stage copy = stages[i];
        wire_stage(&wire, &copy, NULL);
    }
    Repertoire *repertoire = wire.failed ? NULL : repertoire_from_bytes(wire_written(&wire));
    wire_free(&wire);
    return repertoire;
}

Repertoire *repertoire_from_bytes(Bytes bytes)
{
    Repertoire *repertoire = repertoire_retain(allocate(1, sizeof *repertoire));
    Arena *arena = &repertoire->arena;
    Wire wire = wire_reader(bytes);

    wire_rules_version(&wire);
    repertoire->stage_count = (uint32_t)wire_range(&wire, 0, 1, STAGE_MAX);
    Stage *stages = arena_allocate(arena, repertoire->stage_count, sizeof *stages);
    for (uint32_t i = 0; i < repertoire->stage_count && !wire.failed; i++) {
        wire_stage(&wire, &stages[i], arena);
    }
    if (wire.failed) {
        repertoire_release(repertoire);
        return NULL;
    }
    repertoire->stages = stages;
    repertoire->bytes = (Bytes){arena_copy(arena, bytes.data, bytes.size, 1), bytes.size};
    repertoire->hash = key_of_bytes(bytes);
    return repertoire;
}

Repertoire *repertoire_retain(Repertoire *repertoire)
{
    repertoire->references++;
    return repertoire;
}

void repertoire_release(Repertoire *repertoire)
{
    if (repertoire != NULL && --repertoire->references == 0) {
        arena_free(&repertoire->arena);
        free(repertoire);
    }
}
