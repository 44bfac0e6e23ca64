/*
 * document.h: a level being edited, its selection and its history. The JSON is the only model, so
 * whatever no edit touches stays as it was. A step of history is the change in the formatted text,
 * so no edit needs an inverse of its own, and in any map that was painted.
 */
#pragma once

#include "tools/editor/model/level_json.h"

typedef struct Document {
    cJSON *level;          /* a list or an object; change it only between begin and commit */
    char *text;            /* the same, formatted */
    guint revision;        /* goes up whenever the level changes, or is made anew */
    GHashTable *selection; /* a set of the level's entries, and of commands within them */
    char **inspected;      /* in place of a selection, the path of an outline's line; or NULL */
    /* From a map's file name to its unsaved PNG, as GBytes. It is replaced, and never changed. */
    GHashTable *paintings;

    GArray *steps;
    guint steps_done;
    GArray *selected_at_begin;
    char **inspected_at_begin;
    GArray *painted; /* since the last commit */
} Document;

/* Takes `level`. With NULL, the level is an empty one. */
Document *document_create(cJSON *level);
void document_destroy(Document *document);

void document_begin(Document *document);
/* Makes one step of what has changed since document_begin(). False if nothing has. */
bool document_commit(Document *document);
/* Joins the next step. `before` is NULL for a map that had no file. */
void document_paint(Document *document, const char *name, GBytes *before, GBytes *after);
/* Outside the history, for a PNG that is on disk as well. NULL leaves the map to the disk. */
void document_set_painting(Document *document, const char *name, GBytes *png);
/* As one step. Takes `level`. */
void document_replace(Document *document, cJSON *level);

/* Each also brings back the selection of that moment. False if there is no such step. */
bool document_undo(Document *document);
bool document_redo(Document *document);
/* For a caller that has itself put `level` back as it was before the last step. */
void document_forget_step(Document *document);

bool document_is_selected(const Document *document, const cJSON *level_entry);
void document_select(Document *document, cJSON *level_entry, bool selected);
void document_select_none(Document *document);
void document_select_all(Document *document);
/* Accepts NULL. */
void document_inspect(Document *document, const cJSON *json);
/* In the file's order, without any command whose Repeat or Random is selected too. */
GPtrArray *document_selected(const Document *document);
/* A set of those and all that they hold. */
GHashTable *document_selected_with_held(const Document *document);
