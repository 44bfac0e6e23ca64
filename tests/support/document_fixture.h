/* document_fixture.h: opens levels in the editor's model, works its forms, and checks the text. */
#pragma once

#include "tests/support/level_fixture.h"
#include "tools/editor/model/form.h"

#define AT(time) "{'type':'SpawnEnemy','timestamp':" #time ",'enemyId':'basic'," AT_84_20 "}"
#define WAIT(time) "{'type':'WaitUntilClear','timestamp':" #time "}"
#define WAVE                                                   \
    "{'startTime':4,'enemies':[{'type':'fast','x':84,'y':10}," \
    "{'type':'tank','x':84,'y':30,'delayAfterPrevious':0.75}]}"

Document *open_json(LevelFixture *files, const char *json);
/* Selects the entry with this number in level_json_selectable(). */
void pick(Document *document, guint number);
/* `place` is as a problem's, such as "$.enemies.fort". */
void inspect(Document *document, const char *place);

/* NULL for none. */
const Row *row_in(const GArray *rows, const char *place);
/* False if the text is refused. */
bool type_in(LevelFixture *files, Document *document, const char *place, const char *text);
void press_plus(LevelFixture *files, Document *document, const char *place);

void assert_reads(LevelFixture *files, const Document *document, const char *json);
void assert_loads(LevelFixture *files, const Document *document);
