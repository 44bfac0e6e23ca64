#include "tools/editor/model/form.h"

#include "server/content/sections.h"
#include "tools/editor/model/node_kinds.h"
#include "tools/editor/model/outline.h"
#include "tools/editor/model/shipped_json.h"

#include <string.h>

/* Rows are widgets, so a longer list, or one further down, is shown as JSON. */
enum { LISTED_ITEMS_MAX = 64, LISTED_ROWS_MAX = 2000, TYPED_BYTES_MAX = 8000 };

typedef struct FormBuilder {
    const Catalogue *catalogue;
    const cJSON *level;
    GArray *rows;
    GPtrArray *steps;
    GString *place;
    int indent;      /* beyond that of the steps */
    guint top_steps; /* that lead to what the form is of */
} FormBuilder;

static const Property comment_key = {"comment", &text_shape,
                                     .help = "A note of your own. It means nothing."};

static void clear_row(void *data)
{
    Row *row = data;

    g_strfreev(row->steps);
    g_free(row->place);
    g_free(row->label);
    g_free(row->text);
    g_ptr_array_unref(row->choices);
}

static const Shape *resolve(const Shape *shape, const cJSON *value)
{
    if (shape->kind != SHAPE_EITHER) {
        return shape;
    }
    bool is_other = cJSON_IsArray(value) ||
                    (cJSON_IsNumber(value) && shape->other->kind == SHAPE_WHOLE) ||
                    (cJSON_IsObject(value) && shape->item->kind == SHAPE_TEXT);
    return is_other ? shape->other : shape->item;
}

static bool can_list(const FormBuilder *builder, const Shape *shape, const cJSON *value)
{
    bool is_list = shape->kind == SHAPE_LIST;
    bool has_rows = shape->item->kind == SHAPE_OBJECT || shape == &commands_shape ||
                    shape->item == &commands_shape;

    return has_rows &&
           (value == NULL || (is_list ? cJSON_IsArray(value) : cJSON_IsObject(value))) &&
           cJSON_GetArraySize(value) <= LISTED_ITEMS_MAX && builder->rows->len < LISTED_ROWS_MAX;
}

static RowKind kind_for(const FormBuilder *builder, const Property *key, const Shape *shape,
                        const cJSON *value)
{
    switch (shape->kind) {
    case SHAPE_OBJECT:
        return value == NULL || cJSON_IsObject(value) ? ROW_HEADING : ROW_JSON;
    case SHAPE_LIST:
    case SHAPE_DICTIONARY:
        return can_list(builder, shape, value) ? ROW_LIST : ROW_JSON;
    case SHAPE_NUMBER:
    case SHAPE_WHOLE:
        return ROW_NUMBER;
    case SHAPE_TEXT:
        return value != NULL && !cJSON_IsString(value) ? ROW_JSON
               : shape == &name_shape                  ? ROW_NAME
                                                       : ROW_TEXT;
    case SHAPE_VARIANT:
        return value != NULL && !cJSON_IsObject(value) ? ROW_JSON
               : key->shape == &behavior_shape         ? ROW_TREE
                                                       : ROW_HEADING;
    case SHAPE_FLAG:
        return value == NULL || cJSON_IsBool(value) ? ROW_CHOICE : ROW_JSON;
    case SHAPE_CHOICE:
        return ROW_CHOICE;
    default:
        return ROW_JSON;
    }
}

static int compare_names(const void *a, const void *b)
{
    return g_ascii_strcasecmp(*(char *const *)a, *(char *const *)b);
}

static void suggest_names(const FormBuilder *builder, const Property *key, GPtrArray *choices)
{
    bool is_enemy = strcmp(key->name, "enemyId") == 0 || strcmp(key->name, "type") == 0;
    const char *section = key->shape == &behavior_shape ? "behaviors"
                          : is_enemy                    ? "enemies"
                                                        : "sprites";
    const Value *shipped = shipped_section(builder->catalogue, section);
    const cJSON *own = member(builder->level, section);

    FOR_EACH_ITEM (definition, shipped) {
        if (member(own, definition->key) == NULL) {
            g_ptr_array_add(choices, g_strdup(definition->key));
        }
    }
    for (const cJSON *entry = cJSON_IsObject(own) ? own->child : NULL; entry != NULL;
         entry = entry->next) {
        if (!cJSON_IsString(entry) || strcmp(entry->string, "comment") != 0) {
            g_ptr_array_add(choices, g_strdup(entry->string));
        }
    }
    g_ptr_array_sort(choices, compare_names);
}

static void list_choices(const Shape *shape, GPtrArray *choices)
{
    if (shape->kind == SHAPE_FLAG) {
        g_ptr_array_add(choices, g_strdup("true"));
        g_ptr_array_add(choices, g_strdup("false"));
    }
    for (int i = 0; shape->kind == SHAPE_CHOICE && shape->choices[i] != NULL; i++) {
        g_ptr_array_add(choices, g_strdup(shape->choices[i]));
    }
    for (int i = 0; shape->kind == SHAPE_VARIANT && shape->variants[i].name != NULL; i++) {
        g_ptr_array_add(choices, g_strdup(shape->variants[i].name));
    }
}

static char *text_of(RowKind kind, const cJSON *value)
{
    if (value == NULL || kind >= ROW_HEADING) {
        return g_strdup("");
    }
    return cJSON_IsString(value) && kind != ROW_JSON && kind != ROW_NUMBER
               ? g_strdup(value->valuestring)
               : level_text_print_line(value);
}

/* What is left of `room` after about the value's length. It stops counting below 0. */
static long room_after(const cJSON *value, long room)
{
    room -= 2 + (value->valuestring != NULL ? (long)strlen(value->valuestring) : 0);
    for (const cJSON *item = value->child; item != NULL && room >= 0; item = item->next) {
        room = room_after(item, room);
    }
    return room;
}

/* Gives its choices, to be filled. */
static GPtrArray *add_row(FormBuilder *builder, Row row, const char *label, const cJSON *value)
{
    if (row.kind == ROW_JSON && value != NULL && room_after(value, TYPED_BYTES_MAX) < 0) {
        row.kind = ROW_LONG;
    }
    row.depth = (int)builder->steps->len - 1 + builder->indent;
    row.steps = g_new0(char *, builder->steps->len + 1);
    for (guint i = 0; i < builder->steps->len; i++) {
        row.steps[i] = g_strdup(builder->steps->pdata[i]);
    }
    row.present = value != NULL;
    row.place = g_strdup(builder->place->str);
    row.label = g_strdup(label);
    row.text = text_of(row.kind, value);
    row.choices = g_ptr_array_new_with_free_func(g_free);
    g_array_append_val(builder->rows, row);
    return row.choices;
}

/* Gives what leave() needs. */
static size_t enter(FormBuilder *builder, const char *step, bool is_index)
{
    size_t length = builder->place->len;
    g_ptr_array_add(builder->steps, (char *)step);
    g_string_append_printf(builder->place, is_index ? "[%s]" : ".%s", step);
    return length;
}

static void leave(FormBuilder *builder, size_t length)
{
    g_ptr_array_set_size(builder->steps, (int)builder->steps->len - 1);
    g_string_truncate(builder->place, length);
}

static void add_members(FormBuilder *builder, const Shape *shape, const cJSON *level_entry);

static void add_type(FormBuilder *builder, const Shape *shape, const cJSON *object, bool required)
{
    size_t length = enter(builder, "type", false);
    Row row = {ROW_CHOICE, .required = required, .shape = shape,
               .help = row_variant(shape, object)->help};
    GPtrArray *choices = add_row(builder, row, "type", member(object, "type"));

    list_choices(shape, choices);
    /* A node may only become one that has room for what it holds. */
    for (guint kind = choices->len; shape == &node_shape && kind-- > 0;) {
        if (g_strcmp0(node_children_key(kind), node_children_key(node_kind_of(object))) != 0) {
            g_ptr_array_remove_index(choices, kind);
        }
    }
    leave(builder, length);
}

static void add_object(FormBuilder *builder, const Shape *shape, const cJSON *object)
{
    if (shape->kind == SHAPE_VARIANT) {
        add_type(builder, shape, object, shape != &gun_shape);
        shape = row_variant(shape, object);
    }
    add_members(builder, shape, object);
}

static void add_items(FormBuilder *builder, const Shape *shape, const cJSON *list)
{
    bool is_named = cJSON_IsObject(list);
    const cJSON *item = NULL;
    int index = 0;

    cJSON_ArrayForEach (item, list) {
        g_autofree char *step = is_named ? g_strdup(item->string) : g_strdup_printf("%d", index++);
        g_autofree char *label =
            is_named ? g_strdup(step)
                     : g_strdup_printf(
                           "%d  %s", index,
                           member_text(item, "enemyId",
                                       member_text(item, "type", member_text(item, "file", ""))));
        size_t length = enter(builder, step, !is_named);

        if (is_named && !cJSON_IsObject(item)) { /* such as a comment */
            add_row(builder, (Row){ROW_JSON, .help = ""}, label, item);
        } else {
            add_row(builder, (Row){ROW_ITEM, .shape = shape, .help = ""}, label, item);
            if (shape->kind != SHAPE_LIST) {
                add_object(builder, shape, item);
            } else if (can_list(builder, shape, item)) { /* one of a Random's choices */
                builder->indent++;
                add_row(builder, (Row){ROW_LIST, .shape = shape, .help = ""}, "commands", item);
                add_items(builder, shape->item, item);
                builder->indent--;
            }
        }
        leave(builder, length);
    }
}

static void add_key(FormBuilder *builder, const Property *key, const cJSON *value)
{
    const Shape *shape = resolve(key->shape, value);
    RowKind kind = kind_for(builder, key, shape, value);
    size_t length = enter(builder, key->name, false);
    Row row = {kind, .required = key->required, .takes_tree = key->shape == &behavior_shape,
               .shape = shape, .help = key->help};
    GPtrArray *choices = add_row(builder, row, key->name, value);

    if (kind == ROW_NAME) {
        suggest_names(builder, key, choices);
    } else if (kind == ROW_CHOICE) {
        list_choices(shape, choices);
    } else if (kind == ROW_HEADING) {
        add_object(builder, shape, value);
    } else if (kind == ROW_LIST) {
        add_items(builder, shape->item, value);
    }
    leave(builder, length);
}

/* So that a mistyped key can be seen, and cleared. */
static void add_unknown_keys(FormBuilder *builder, const Shape *shape, const cJSON *level_entry)
{
    for (const cJSON *value = cJSON_IsObject(level_entry) ? level_entry->child : NULL;
         value != NULL; value = value->next) {
        bool has_row =
            row_shape_has_key(shape, value->string) ||
            (builder->steps->len == builder->top_steps && strcmp(value->string, "comment") == 0) ||
            (shape->help != NULL && strcmp(value->string, "type") == 0);
        if (!has_row) {
            size_t length = enter(builder, value->string, false);
            add_row(builder, (Row){ROW_JSON, .help = "Clear it to remove it."}, value->string,
                    value);
            leave(builder, length);
        }
    }
}

enum { RANK_TIME, RANK_REQUIRED, RANK_OPTIONAL, RANK_COUNT };

static int rank_of(const Property *key)
{
    return strcmp(key->name, "timestamp") == 0 ? RANK_TIME
           : key->required                     ? RANK_REQUIRED
                                               : RANK_OPTIONAL;
}

/* The level's own lists are on the timeline. Its kinds and its trees are in outlines. */
static bool is_edited_elsewhere(const Property *key, const cJSON *value)
{
    if (key->required) {
        return strcmp(key->name, "child") == 0 ||
               (strcmp(key->name, "children") == 0 && (value == NULL || cJSON_IsArray(value)));
    }
    return key->shape == &commands_shape || key->shape == &waves_shape ||
           ((key->shape == &enemies_shape || key->shape == &behaviors_shape) &&
            (value == NULL || cJSON_IsObject(value)));
}

static void add_members(FormBuilder *builder, const Shape *shape, const cJSON *level_entry)
{
    for (int rank = 0; rank < RANK_COUNT; rank++) {
        FOR_EACH_PROPERTY (key, shape) {
            const cJSON *value = member(level_entry, key->name);
            if (rank_of(key) == rank && !is_edited_elsewhere(key, value)) {
                add_key(builder, key, value);
            }
        }
    }
    add_unknown_keys(builder, shape, level_entry);
}

static const Shape *shape_of(const cJSON *level_entry)
{
    return level_entry_is_wave(level_entry) ? waves_shape.item
                                            : row_variant(&command_shape, level_entry);
}

static FormBuilder begin(const Document *document, const Catalogue *catalogue)
{
    GArray *rows = g_array_new(FALSE, FALSE, sizeof(Row));

    g_array_set_clear_func(rows, clear_row);
    return (FormBuilder){catalogue, document->level, rows, g_ptr_array_new(),
                         .place = g_string_new(NULL)};
}

static GArray *finish(FormBuilder *builder)
{
    g_ptr_array_unref(builder->steps);
    g_string_free(builder->place, TRUE);
    return builder->rows;
}

static GArray *rows_of(const Document *document, const Catalogue *catalogue, const Shape *shape,
                       const cJSON *level_entry)
{
    FormBuilder builder = begin(document, catalogue);

    if (shape != NULL) {
        if (shape->help != NULL) {
            add_type(&builder, &command_shape, level_entry, true);
        }
        add_members(&builder, shape, level_entry);
        add_key(&builder, &comment_key, member(level_entry, "comment"));
    }
    return finish(&builder);
}

static const Shape *shape_of_line(OutlineKind kind)
{
    FOR_EACH_PROPERTY (key, enemies_shape.item) {
        if (kind == OUTLINE_PART && strcmp(key->name, "parts") == 0) {
            return key->shape->item;
        }
    }
    return kind == OUTLINE_ENEMY ? enemies_shape.item : &node_shape;
}

static GArray *rows_of_line(const Document *document, const Catalogue *catalogue, OutlineLine line)
{
    static const Property name_key = {"behavior", &behavior_shape,
                                      .help = "A behaviour of this level's, or a shipped one."};
    FormBuilder builder = begin(document, catalogue);
    g_autofree char *place = json_path_place(document->level, document->inspected);

    g_string_assign(builder.place, place);
    for (char **step = document->inspected; *step != NULL; step++) {
        g_ptr_array_add(builder.steps, *step);
    }
    builder.top_steps = builder.steps->len;
    if (cJSON_IsObject(line.json)) {
        builder.indent = -(int)builder.top_steps;
        add_object(&builder, shape_of_line(line.kind), line.json);
        add_key(&builder, &comment_key, member(line.json, "comment"));
    } else {
        Row row = {ROW_NAME, .required = true, .takes_tree = true, .shape = &name_shape,
                   .help = name_key.help};
        builder.indent = 1 - (int)builder.top_steps;
        suggest_names(&builder, &name_key, add_row(&builder, row, "name", line.json));
    }
    return finish(&builder);
}

static void note_differences(Row *row, const GPtrArray *level_entries)
{
    const cJSON *first = row_value(row, level_entries->pdata[0]);

    for (guint i = 1; !row->mixed && row->kind < ROW_HEADING && i < level_entries->len; i++) {
        const cJSON *value = row_value(row, level_entries->pdata[i]);
        row->mixed = value != first && !cJSON_Compare(value, first, true);
    }
    if (row->mixed) {
        row->text[0] = '\0';
    }
}

GArray *form_rows(const Document *document, const Catalogue *catalogue)
{
    g_autoptr(GPtrArray) level_entries = document_selected(document);
    OutlineLine line = outline_line_at(document->level, document->inspected);

    if (line.json != NULL && line.json == json_path_find(document->level, document->inspected)) {
        return rows_of_line(document, catalogue, line);
    }
    if (level_entries->len == 0) {
        return rows_of(document, catalogue, level_shape.item, document->level);
    }
    const Shape *shape = shape_of(level_entries->pdata[0]);
    for (guint i = 1; shape != NULL && i < level_entries->len; i++) {
        shape = shape_of(level_entries->pdata[i])->keys == shape->keys ? shape : NULL;
    }
    GArray *rows = rows_of(document, catalogue, shape, level_entries->pdata[0]);
    for (guint i = rows->len; level_entries->len > 1 && i-- > 0;) {
        Row *row = &g_array_index(rows, Row, i);
        if (row->kind == ROW_LIST || row->kind == ROW_TREE || strchr(row->place, '[') != NULL) {
            g_array_remove_index(rows, i); /* one list's items are not another's */
        } else {
            note_differences(row, level_entries);
        }
    }
    return rows;
}
