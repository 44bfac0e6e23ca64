#include "server/content/name_table.h"

#include "shared/json/spelling.h"

#include <strings.h>

/* Where the name is, or belongs. */
static uint32_t place_of(const NameTable *names, const char *name)
{
    uint32_t low = 0;
    uint32_t high = names->count;

    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (strcasecmp(names->definitions[middle]->key, name) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static bool is_at(const NameTable *names, uint32_t place, const char *name)
{
    return place < names->count && strcasecmp(names->definitions[place]->key, name) == 0;
}

void name_table_add(NameTable *names, const Value *dictionary, Report *report)
{
    for (uint32_t i = 0; dictionary != NULL && i < dictionary->count; i++) {
        const Value *entry = &dictionary->items[i];
        uint32_t place = place_of(names, entry->key);

        if (!is_at(names, place, entry->key)) {
            if (names->count == NAME_COUNT_MAX) {
                value_error(report, entry, "over the limit of %d, counting the shipped ones",
                            NAME_COUNT_MAX);
                return;
            }
            for (uint32_t later = names->count++; later > place; later--) {
                names->definitions[later] = names->definitions[later - 1];
            }
        }
        names->definitions[place] = entry;
    }
}

Index name_table_require(const NameTable *names, const char *name, const Value *place,
                         Report *report)
{
    uint32_t found = place_of(names, name);
    if (is_at(names, found, name)) {
        return (Index)found;
    }
    Guess guess = {.typed = name};
    for (uint32_t i = 0; i < names->count; i++) {
        guess_consider(&guess, report, names->definitions[i]->key);
    }
    guess_report(&guess, report, place, names->what);
    return NO_INDEX;
}

Index name_table_resolve(const NameTable *names, const Value *name, Report *report)
{
    return name == NULL ? NO_INDEX : name_table_require(names, name->text, name, report);
}
