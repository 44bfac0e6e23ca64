#include "tools/editor/model/json_path.h"

#include <stdlib.h>

cJSON *json_child(const cJSON *parent, const char *step)
{
    return cJSON_IsArray(parent) && g_ascii_isdigit(step[0])
               ? cJSON_GetArrayItem(parent, (int)strtol(step, NULL, 10))
               : member(parent, step);
}

cJSON *json_path_find(cJSON *top, char *const *path)
{
    for (; path != NULL && *path != NULL; path++) {
        top = json_child(top, *path);
    }
    return path != NULL ? top : NULL;
}

static bool search(const cJSON *within, const cJSON *value, GPtrArray *path)
{
    int index = 0;

    for (const cJSON *item = within->child; item != NULL; item = item->next, index++) {
        if (item == value || search(item, value, path)) {
            g_ptr_array_insert(path, 0,
                               cJSON_IsObject(within) ? g_strdup(item->string)
                                                      : g_strdup_printf("%d", index));
            return true;
        }
    }
    return false;
}

char **json_path_to(const cJSON *top, const cJSON *value)
{
    GPtrArray *path = g_ptr_array_new();

    g_ptr_array_add(path, NULL);
    return (char **)g_ptr_array_free(path, value == NULL || !search(top, value, path));
}

char *json_path_place(cJSON *top, char *const *path)
{
    GString *place = g_string_new(NULL);

    for (; *path != NULL; top = json_child(top, *path++)) {
        g_string_append_printf(place, cJSON_IsArray(top) ? "[%s]" : ".%s", *path);
    }
    return g_string_free(place, FALSE);
}

cJSON *json_parent(cJSON *top, const cJSON *value)
{
    cJSON *parent = NULL;

    for (cJSON *item = top->child; parent == NULL && item != NULL; item = item->next) {
        parent = item == value ? top : json_parent(item, value);
    }
    return parent;
}

/* cJSON_InsertItemInArray() refuses the middle of a list in some of Debian's builds. */
void json_insert_before(cJSON *list, cJSON *item, const cJSON *next)
{
    cJSON_AddItemToArray(list, item);
    for (cJSON *later = (cJSON *)next; later != NULL && later != item;) {
        cJSON *after = later->next;
        cJSON_AddItemToArray(list, cJSON_DetachItemViaPointer(list, later)); /* keeps its key */
        later = after;
    }
}

void json_exchange(cJSON *parent, cJSON *old, cJSON *value)
{
    cJSON_free(value->string);
    value->string = g_steal_pointer(&old->string);
    json_insert_before(parent, value, old);
    cJSON_DetachItemViaPointer(parent, old);
}
