/* anonymise.h: replaces a player in a run's journal and standing. No check covers who played. */
#pragma once

#include "server/journal/standing.h"

#define ANONYMOUS_NAME "Erased"

typedef struct Anonymisation {
    Key identity;
    Key replacement; /* the same throughout a run, so that a player who returned still does */
} Anonymisation;

/* Appends the new journal to `out`. False if it is damaged, or of later rules. */
bool anonymise_journal(const Anonymisation *change, Bytes journal, Wire *out);
void anonymise_standing(const Anonymisation *change, Standing *standing);
