#include "server/journal/content_bundle.h"

#include "server/journal/record.h"
#include "server/journal/stage_codec.h"

#include <stdlib.h>

enum { STAGE_MAX = 1024 };

ContentBundle *content_bundle_from_stages(const Stage *stages, uint32_t count)
{
    Wire wire = wire_growing();

    wire_rules_version(&wire);
    wire_range(&wire, (int)count, 1, STAGE_MAX);
    for (uint32_t i = 0; i < count; i++) {
        Stage copy = stages[i];
        copy.is_rules_1 = false;
        wire_stage(&wire, &copy, NULL);
    }
    ContentBundle *bundle = wire.failed ? NULL : content_bundle_from_bytes(wire_written(&wire));
    wire_free(&wire);
    return bundle;
}

ContentBundle *content_bundle_from_bytes(Bytes bytes)
{
    ContentBundle *bundle = content_bundle_retain(allocate(1, sizeof *bundle));
    Arena *arena = &bundle->arena;
    Wire wire = wire_reader(bytes);
    uint32_t version = wire_rules_version(&wire);

    bundle->stage_count = (uint32_t)wire_range(&wire, 0, 1, STAGE_MAX);
    Stage *stages = arena_allocate(arena, bundle->stage_count, sizeof *stages);
    for (uint32_t i = 0; i < bundle->stage_count && !wire.failed; i++) {
        stages[i].is_rules_1 = version == 1;
        wire_stage(&wire, &stages[i], arena);
    }
    if (wire.failed) {
        content_bundle_release(bundle);
        return NULL;
    }
    bundle->stages = stages;
    bundle->bytes = (Bytes){arena_copy(arena, bytes.data, bytes.size, 1), bytes.size};
    bundle->hash = key_of_bytes(bytes);
    return bundle;
}

ContentBundle *content_bundle_retain(ContentBundle *bundle)
{
    bundle->references++;
    return bundle;
}

void content_bundle_release(ContentBundle *bundle)
{
    if (bundle != NULL && --bundle->references == 0) {
        arena_free(&bundle->arena);
        free(bundle);
    }
}
