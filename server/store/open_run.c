#include "server/store/open_run.h"

#include <string.h>

enum { ID, ROOM, MODE, LEVEL, SEED, RULES, CONTENT_HASH, IS_RANKED };

RunFacts run_facts_from_row(const SqlRow *row)
{
    const SqlValue *values = row->values;
    RunFacts facts = {
        .id = (RunId)values[ID].integer,
        .room = sql_value_text(values[ROOM]),
        .level = sql_value_text(values[LEVEL]),
        .seed = (uint64_t)values[SEED].integer,
        .rules_version = (uint32_t)values[RULES].integer,
        .ranked = values[IS_RANKED].integer != 0,
        .content_hash = sql_value_key(values[CONTENT_HASH]),
    };

    mode_from_name(sql_value_text(values[MODE]), &facts.mode);
    return facts;
}

void run_facts_to_values(const RunFacts *facts, SqlValue values[static RUN_FACTS_COLUMN_COUNT])
{
    values[ID] = sql_unsigned(facts->id);
    values[ROOM] = sql_text(facts->room);
    values[MODE] = sql_text(mode_name(facts->mode));
    values[LEVEL] = sql_text(facts->level);
    values[SEED] = sql_unsigned(facts->seed);
    values[RULES] = sql_integer(facts->rules_version);
    values[CONTENT_HASH] = sql_key(&facts->content_hash);
    values[IS_RANKED] = sql_integer(facts->ranked);
}

Bytes journal_from_rows(Sql *sql, const SqlRow *pieces)
{
    size_t size = 0;

    for (const SqlRow *piece = pieces; piece != NULL; piece = piece->next) {
        size += piece->values[0].bytes.size;
    }
    uint8_t *journal = arena_allocate(sql_arena(sql), size, 1);
    uint8_t *end = journal;
    for (const SqlRow *piece = pieces; piece != NULL; piece = piece->next) {
        end = mempcpy(end, piece->values[0].bytes.data, piece->values[0].bytes.size);
    }
    return (Bytes){journal, size};
}
