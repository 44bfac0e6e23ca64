#include "server/rooms/anonymise.h"

#include "server/journal/record.h"

#include <string.h>

static bool replace(const Anonymisation *change, Key *identity,
                    char name[static NAME_BYTES_MAX + 1])
{
    if (!key_equal(identity, &change->identity)) {
        return false;
    }
    *identity = change->replacement;
    memcpy(name, ANONYMOUS_NAME, sizeof ANONYMOUS_NAME);
    return true;
}

/* What has been read since `from` was the reader's rest. */
static void copy_read_bytes(const Wire *in, Bytes from, Wire *out)
{
    for (size_t i = 0; i < from.size - wire_rest(in).size; i++) {
        wire_bits(out, from.data[i], 8);
    }
}

bool anonymise_journal(const Anonymisation *change, Bytes journal, Wire *out)
{
    Wire in = wire_reader(journal);

    wire_rules_version(&in);
    wire_run_def(&in, &(RunDef){0}, &(Key){0});
    copy_read_bytes(&in, journal, out);
    while (!in.failed && wire_rest(&in).size > 0) {
        Bytes from = wire_rest(&in);
        Record record = {0};

        wire_record(&in, &record);
        if (record.kind == RECORD_JOIN && replace(change, &record.identity, record.name)) {
            wire_record(out, &record);
        } else {
            copy_read_bytes(&in, from, out);
        }
    }
    return !in.failed && !out->failed;
}

void anonymise_standing(const Anonymisation *change, Standing *standing)
{
    for (int i = 0; i < standing->player_count; i++) {
        replace(change, &standing->players[i].identity, standing->players[i].name);
    }
}
