/* dialogs.h: questions to the author. Each waits for its answer. */
#pragma once

#include "shared/json/spelling.h"
#include "tools/editor/ui/editor.h"

#define BUTTONS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define ANSWERS(...) ((const int[]){__VA_ARGS__})

/* Gives the answer of the button that was pressed. The last is the default. */
int dialog_ask(Editor *editor, GtkMessageType type, const char *headline, const char *detail,
               const char *const *buttons, const int *answers);
/* Of an error. */
void dialog_tell(Editor *editor, const char *headline, const char *detail);

typedef struct DialogField {
    const char *label;
    char text[WORD_BYTES_MAX + 1];
} DialogField;

/* A labelled entry for each text, whose edits it writes back. False if cancelled. */
bool dialog_fill_in(Editor *editor, const char *title, const char *verb, DialogField *questions,
                    int count);

bool dialog_may_replace(Editor *editor, const char *path, const char *detail);

/* Both start in the level's folder, and give NULL if cancelled. */
char *dialog_choose_file(Editor *editor, const char *title);
/* Suggests `name`. What it gives ends in `suffix`, without which a server would pass the file by.
 */
char *dialog_choose_new_file(Editor *editor, const char *title, const char *name,
                             const char *suffix);
