/* drafts.h: texts that were typed for a field and refused, kept until mended or discarded. */
#pragma once

#include "tools/editor/model/form.h"

typedef struct Draft {
    char *owners; /* a line for each selected entry, or for each step to the inspected after an @;
                     or "" */
    char *place;  /* of the field's row */
    char *text;
    char *problem;
} Draft;

/* A list that owns its drafts. */
GPtrArray *drafts_create(void);
/* The selection, as a draft's `owners`. Release it with g_free(). */
char *drafts_owners(const Document *document);
/* Copies the texts. */
Draft *drafts_add(GPtrArray *drafts, const Draft *draft);

/*
 * Selects the draft's owners and sets their field. If they have changed since, it goes to the
 * present selection. False, with the draft's `problem` renewed, if it is refused again.
 */
bool draft_apply(Draft *draft, Document *document, const Catalogue *catalogue);
