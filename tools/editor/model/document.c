#include "tools/editor/model/document.h"

#include "tools/editor/model/json_path.h"

#include <string.h>

/* Before or after an undo step: the text that differs, and the selected entries' numbers. */
typedef struct StepSide {
    char *text;
    GArray *selected;
    char **inspected;
} StepSide;

typedef struct PaintedMap {
    char *name;
    GBytes *before, *after;
} PaintedMap;

typedef struct UndoStep {
    size_t offset;
    StepSide before, after;
    GArray *painted;
} UndoStep;

static void clear_painted_map(void *data)
{
    PaintedMap *map = data;

    g_free(map->name);
    g_bytes_unref(map->before);
    g_bytes_unref(map->after);
}

static GArray *create_painted(void)
{
    GArray *painted = g_array_new(FALSE, FALSE, sizeof(PaintedMap));

    g_array_set_clear_func(painted, clear_painted_map);
    return painted;
}

static GHashTable *create_paintings(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
}

static void clear_step(void *data)
{
    UndoStep *step = data;

    g_free(step->before.text);
    g_free(step->after.text);
    g_array_unref(step->before.selected);
    g_array_unref(step->after.selected);
    g_strfreev(step->before.inspected);
    g_strfreev(step->after.inspected);
    g_array_unref(step->painted);
}

static void add_numbers(const Document *document, GPtrArray *level_entries, GArray *numbers)
{
    for (guint i = 0; i < level_entries->len; i++) {
        if (document_is_selected(document, level_entries->pdata[i])) {
            g_array_append_val(numbers, i);
        }
    }
    g_ptr_array_unref(level_entries);
}

/* Finding held commands reads every key of the level, so here and below the top is tried first. */
static GArray *number_selection(const Document *document)
{
    GArray *numbers = g_array_new(FALSE, FALSE, sizeof(guint));
    guint count = g_hash_table_size(document->selection);

    if (count != 0) {
        add_numbers(document, level_json_list(document->level), numbers);
    }
    if (numbers->len < count) {
        add_numbers(document, level_json_selectable(document->level), g_array_set_size(numbers, 0));
    }
    return numbers;
}

static void select_numbers(Document *document, const GArray *numbers)
{
    g_autoptr(GPtrArray) level_entries = level_json_list(document->level);

    for (guint i = 0; i < numbers->len; i++) {
        guint number = g_array_index(numbers, guint, i);
        if (number >= level_entries->len) {
            g_ptr_array_unref(level_entries);
            level_entries = level_json_selectable(document->level);
        }
        document_select(document, level_entries->pdata[number], true);
    }
}

Document *document_create(cJSON *level)
{
    Document *document = g_new0(Document, 1);

    document->level =
        level != NULL ? level : level_text_parse_own("{\"version\": 1, \"commands\": []}");
    document->text = level_text_print(document->level);
    document->selection = g_hash_table_new(NULL, NULL);
    document->selected_at_begin = number_selection(document);
    document->paintings = create_paintings();
    document->painted = create_painted();
    document->steps = g_array_new(FALSE, FALSE, sizeof(UndoStep));
    g_array_set_clear_func(document->steps, clear_step);
    return document;
}

void document_destroy(Document *document)
{
    cJSON_Delete(document->level);
    g_free(document->text);
    g_hash_table_unref(document->selection);
    g_array_unref(document->selected_at_begin);
    g_strfreev(document->inspected);
    g_strfreev(document->inspected_at_begin);
    g_hash_table_unref(document->paintings);
    g_array_unref(document->painted);
    g_array_unref(document->steps);
    g_free(document);
}

void document_begin(Document *document)
{
    g_array_unref(document->selected_at_begin);
    document->selected_at_begin = number_selection(document);
    g_strfreev(document->inspected_at_begin);
    document->inspected_at_begin = g_strdupv(document->inspected);
}

static void copy_painting(void *name, void *png, void *paintings)
{
    g_hash_table_insert(paintings, g_strdup(name), g_bytes_ref(png));
}

void document_set_painting(Document *document, const char *name, GBytes *png)
{
    GHashTable *paintings = create_paintings();

    g_hash_table_foreach(document->paintings, copy_painting, paintings);
    if (png != NULL) {
        copy_painting((void *)name, png, paintings);
    } else {
        g_hash_table_remove(paintings, name);
    }
    g_hash_table_unref(document->paintings);
    document->paintings = paintings;
    document->revision++;
}

void document_paint(Document *document, const char *name, GBytes *before, GBytes *after)
{
    PaintedMap map = {g_strdup(name), before != NULL ? g_bytes_ref(before) : NULL,
                      g_bytes_ref(after)};

    g_array_append_val(document->painted, map);
    document_set_painting(document, name, after);
}

static UndoStep difference(const char *before, const char *after)
{
    size_t before_end = strlen(before);
    size_t after_end = strlen(after);
    size_t start = 0;

    while (start < before_end && before[start] == after[start]) {
        start++;
    }
    while (before_end > start && after_end > start &&
           before[before_end - 1] == after[after_end - 1]) {
        before_end--;
        after_end--;
    }
    return (UndoStep){start, .before.text = g_strndup(before + start, before_end - start),
                      .after.text = g_strndup(after + start, after_end - start)};
}

bool document_commit(Document *document)
{
    char *text = level_text_print(document->level);
    bool changed = strcmp(text, document->text) != 0 || document->painted->len != 0;

    if (changed) {
        UndoStep step = difference(document->text, text);
        step.before.selected = g_array_ref(document->selected_at_begin);
        step.after.selected = number_selection(document);
        step.before.inspected = g_strdupv(document->inspected_at_begin);
        step.after.inspected = g_strdupv(document->inspected);
        step.painted = document->painted;
        document->painted = create_painted();
        g_array_set_size(document->steps, document->steps_done++);
        g_array_append_val(document->steps, step);
    }
    g_free(document->text);
    document->text = text;
    document->revision++;
    return changed;
}

static void adopt(Document *document, cJSON *level)
{
    document_select_none(document);
    cJSON_Delete(document->level);
    document->level = level;
    document->revision++;
}

void document_replace(Document *document, cJSON *level)
{
    document_begin(document);
    adopt(document, level);
    document_commit(document);
}

static void replace_text(Document *document, size_t offset, const char *from, const char *to)
{
    GString *text = g_string_new_len(document->text, (gssize)offset);

    g_string_append(text, to);
    g_string_append(text, document->text + offset + strlen(from));
    g_free(document->text);
    document->text = g_string_free(text, FALSE);
    document->revision++;
}

static void apply_step(Document *document, const UndoStep *step, bool forwards)
{
    const StepSide *from = forwards ? &step->before : &step->after;
    const StepSide *to = forwards ? &step->after : &step->before;

    for (guint i = 0; i < step->painted->len; i++) {
        const PaintedMap *map = &g_array_index(step->painted, PaintedMap, i);
        document_set_painting(document, map->name, forwards ? map->after : map->before);
    }
    replace_text(document, step->offset, from->text, to->text);
    adopt(document, level_text_parse_own(document->text));
    select_numbers(document, to->selected);
    document->inspected = g_strdupv(to->inspected);
}

bool document_undo(Document *document)
{
    if (document->steps_done == 0) {
        return false;
    }
    const UndoStep *step = &g_array_index(document->steps, UndoStep, --document->steps_done);
    apply_step(document, step, false);
    return true;
}

bool document_redo(Document *document)
{
    if (document->steps_done == document->steps->len) {
        return false;
    }
    const UndoStep *step = &g_array_index(document->steps, UndoStep, document->steps_done++);
    apply_step(document, step, true);
    return true;
}

void document_forget_step(Document *document)
{
    const UndoStep *step = &g_array_index(document->steps, UndoStep, --document->steps_done);

    replace_text(document, step->offset, step->after.text, step->before.text);
    g_array_set_size(document->steps, document->steps_done);
}

bool document_is_selected(const Document *document, const cJSON *level_entry)
{
    return g_hash_table_contains(document->selection, level_entry);
}

void document_select(Document *document, cJSON *level_entry, bool selected)
{
    if (selected) {
        g_hash_table_add(document->selection, level_entry);
        g_clear_pointer(&document->inspected, g_strfreev);
    } else {
        g_hash_table_remove(document->selection, level_entry);
    }
}

void document_select_none(Document *document)
{
    g_hash_table_remove_all(document->selection);
    g_clear_pointer(&document->inspected, g_strfreev);
}

void document_select_all(Document *document)
{
    g_autoptr(GPtrArray) level_entries = level_json_list(document->level);

    document_select_none(document);
    for (guint i = 0; i < level_entries->len; i++) {
        document_select(document, level_entries->pdata[i], true);
    }
}

void document_inspect(Document *document, const cJSON *json)
{
    document_select_none(document);
    document->inspected = json_path_to(document->level, json);
}

/* `list` holds entries, or a Random's lists. It stops once all of the selection is found. */
static void add_selected(const Document *document, const cJSON *list, bool with_held,
                         GPtrArray *selected)
{
    guint count = g_hash_table_size(document->selection);

    for (cJSON *item = list != NULL ? list->child : NULL; item != NULL && selected->len < count;
         item = item->next) {
        if (document_is_selected(document, item)) {
            g_ptr_array_add(selected, item);
        } else if (with_held) {
            add_selected(document, cJSON_IsArray(item) ? item : level_json_held(item), true,
                         selected);
        }
    }
}

GPtrArray *document_selected(const Document *document)
{
    GPtrArray *selected = g_ptr_array_new();

    for (int with_held = 0;
         with_held <= 1 && selected->len < g_hash_table_size(document->selection); with_held++) {
        g_ptr_array_set_size(selected, 0);
        add_selected(document, level_json_commands(document->level), with_held, selected);
        add_selected(document, level_json_waves(document->level), with_held, selected);
    }
    return selected;
}

GHashTable *document_selected_with_held(const Document *document)
{
    g_autoptr(GPtrArray) selected = document_selected(document);
    GHashTable *set = g_hash_table_new(NULL, NULL);

    for (guint i = 0, count = selected->len; i < count; i++) {
        level_json_add_held(selected, selected->pdata[i]);
    }
    for (guint i = 0; i < selected->len; i++) {
        g_hash_table_add(set, selected->pdata[i]);
    }
    return set;
}
