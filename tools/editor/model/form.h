/* form.h: the inspector's rows, made from the loader's own shapes. */
#pragma once

#include "server/content/catalogue.h"
#include "tools/editor/model/row.h"

/* A Row for each field that the selected entries share, or for the level's if none is selected. */
GArray *form_rows(const Document *document, const Catalogue *catalogue);
