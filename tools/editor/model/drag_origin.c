#include "tools/editor/model/drag_origin.h"

struct DragOrigin {
    Document *document;
    guint steps_done;
    GPtrArray *selected, *copies;
    GPtrArray *order; /* of all entries */
    guint command_count;
};

DragOrigin *drag_origin_create(Document *document)
{
    DragOrigin *origin = g_new(DragOrigin, 1);

    *origin = (DragOrigin){document,
                           document->steps_done,
                           document_selected(document),
                           g_ptr_array_new_with_free_func((GDestroyNotify)cJSON_Delete),
                           level_json_list(document->level),
                           (guint)cJSON_GetArraySize(level_json_commands(document->level))};
    /* What a selected Repeat holds will be made anew, so it cannot stay selected by itself. */
    document_select_none(document);
    for (guint i = 0; i < origin->selected->len; i++) {
        document_select(document, origin->selected->pdata[i], true);
        g_ptr_array_add(origin->copies, cJSON_Duplicate(origin->selected->pdata[i], true));
    }
    return origin;
}

void drag_origin_destroy(DragOrigin *origin)
{
    g_ptr_array_unref(origin->selected);
    g_ptr_array_unref(origin->copies);
    g_ptr_array_unref(origin->order);
    g_free(origin);
}

void drag_origin_restore(const DragOrigin *origin)
{
    Document *document = origin->document;
    cJSON *commands = level_json_commands(document->level);
    cJSON *waves = level_json_waves(document->level);

    if (document->steps_done == origin->steps_done) {
        return;
    }
    for (guint i = 0; i < origin->selected->len; i++) {
        cJSON *selected = origin->selected->pdata[i];
        cJSON *copy = cJSON_Duplicate(origin->copies->pdata[i], true);
        cJSON *changed = selected->child;
        selected->child = copy->child;
        copy->child = changed;
        cJSON_Delete(copy);
    }
    for (guint i = 0; i < origin->order->len; i++) {
        cJSON *list = i < origin->command_count ? commands : waves;
        cJSON_AddItemToArray(list, cJSON_DetachItemViaPointer(list, origin->order->pdata[i]));
    }
    document_forget_step(document);
}
