/* add_definition.h: adds to a level's own "enemies", "sprites" and "behaviors". */
#pragma once

#include "server/content/catalogue.h"
#include "tools/editor/model/document.h"

/*
 * As one step. One that takes a shipped name starts as a copy of that. Otherwise a sprite is blank,
 * and an enemy gets the sprite of its name if there is one. An enemy or a behaviour is then
 * inspected. NULL, or why it did not.
 */
const char *definition_add(Document *document, const Catalogue *catalogue, const char *section,
                           const char *name);
