/* add_definition.h: adds to a level's own "enemies" and "sprites". */
#pragma once

#include "server/content/catalogue.h"
#include "tools/editor/model/document.h"

/*
 * As one step. A sprite is blank, or a copy of the shipped one whose name it takes. An enemy gets
 * the sprite of its name if there is one. NULL, or why it did not.
 */
const char *definition_add(Document *document, const Catalogue *catalogue, const char *section,
                           const char *name);
