/* form.h: the inspector's rows, made from the loader's own shapes. */
#pragma once

#include "server/content/catalogue.h"
#include "tools/editor/model/row.h"

/* A Row for each field of what is inspected, or that the selected entries share, or else the
 * level's. */
GArray *form_rows(const Document *document, const Catalogue *catalogue);
