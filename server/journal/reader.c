#include "server/journal/reader.h"

Reading journal_advance(JournalReader *reader, Run *run)
{
    Record *record = &reader->record;

    if (!reader->is_pending) {
        if (wire_rest(&reader->wire).size == 0) {
            return reader->is_unchecked ? READING_DAMAGED : READING_ENDED;
        }
        *record = (Record){0};
        wire_record(&reader->wire, record);
        reader->is_pending = true;
    }
    if (reader->wire.failed) {
        return READING_DAMAGED;
    }
    if (record->wait_ticks > 0) {
        record->wait_ticks--;
        run_step(run);
        return READING_STEPPED;
    }
    reader->is_pending = false;
    reader->is_unchecked = record->kind != RECORD_CHECK;
    return run_apply(run, record) ? READING_APPLIED : READING_DIFFERS;
}

Reading journal_play(JournalReader *reader, Run *run)
{
    Reading reading = READING_APPLIED;

    while (reading < READING_ENDED) {
        reading = journal_advance(reader, run);
    }
    return reading;
}
