/*
 * drag_origin.h: the selection as it was when a drag began. Each motion goes back to it and makes
 * its step afresh. An undo would do the same, but parses the whole level again.
 */
#pragma once

#include "tools/editor/model/document.h"

typedef struct DragOrigin DragOrigin;

DragOrigin *drag_origin_create(Document *document);
void drag_origin_destroy(DragOrigin *origin);
/* Takes back and forgets any step since. That may have changed only the selection, and its order.
 */
void drag_origin_restore(const DragOrigin *origin);
