/* form_notes.h: what is said round a form: its title, its help and each row's problem. */
#pragma once

#include "tools/editor/model/row.h"

/* Release these two with g_free(). */
char *form_title(const Document *document);
/* Of the one selected entry, or else the level's. It matches no problem if several are selected. */
char *form_place(const Document *document);

const char *form_note(const GArray *rows);
/* `owner` is form_place(). NULL for none. */
const Problem *form_problem(const Report *report, const char *owner, const Row *row);
