#include "shared/json/value.h"

#include <stdlib.h>
#include <string.h>

static const Value *find(const Value *object, const char *key)
{
    for (uint32_t i = 0; object != NULL && i < object->count; i++) {
        const char *name = object->items[i].key;
        if (name != NULL && name[0] == key[0] && strcmp(name, key) == 0) {
            return &object->items[i];
        }
    }
    return NULL;
}

const Value *value_get(const Value *object, const char *key)
{
    const Value *value = find(object, key);
    return value != NULL && value->shape != NULL ? value : NULL;
}

bool value_has(const Value *object, const char *key)
{
    return find(object, key) != NULL;
}

double value_number(const Value *object, const char *key, double otherwise)
{
    const Value *value = value_get(object, key);
    return value != NULL ? value->number : otherwise;
}

uint32_t value_whole(const Value *object, const char *key, uint32_t otherwise)
{
    return (uint32_t)value_number(object, key, otherwise);
}

bool value_flag(const Value *object, const char *key)
{
    return value_whole(object, key, 0) != 0;
}

bool value_is(const Value *value, ShapeKind kind)
{
    return value != NULL && value->shape != NULL && value->shape->kind == kind;
}

const Value *value_root(const Value *value)
{
    while (value->parent != NULL) {
        value = value->parent;
    }
    return value;
}

const Value *value_next(const Value *list, const Value *item)
{
    size_t next = item == NULL ? 0 : (size_t)(item - list->items) + 1;

    for (; list != NULL && next < list->count; next++) {
        if (list->items[next].shape != NULL) {
            return &list->items[next];
        }
    }
    return NULL;
}

static bool is_plain(const char *key)
{
    return key[0] != '\0' && strpbrk(key, " .[]\"\\") == NULL;
}

static void print_path(FILE *stream, const Value *value)
{
    if (value->parent == NULL) {
        fputc('$', stream);
        return;
    }
    print_path(stream, value->parent);
    if (value->key == NULL) {
        fprintf(stream, "[%td]", value - value->parent->items);
    } else {
        fprintf(stream, is_plain(value->key) ? ".%.64s" : "[\"%.64s\"]", value->key);
    }
}

__attribute__((format(printf, 4, 0))) static void
complain(Report *report, Severity severity, const Value *value, const char *format, va_list list)
{
    char place[4096] = "";
    FILE *stream = report_is_full(report, severity) ? NULL : fmemopen(place, sizeof place - 1, "w");

    if (stream != NULL) {
        print_path(stream, value);
        fclose(stream);
    }
    report_add_list(report, severity, value_root(value)->key, place, format, list);
}

void value_error(Report *report, const Value *value, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    complain(report, SEVERITY_ERROR, value, format, arguments);
    va_end(arguments);
}

void value_warn(Report *report, const Value *value, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    complain(report, SEVERITY_WARNING, value, format, arguments);
    va_end(arguments);
}

void value_needs_one_of(Report *report, const Value *object, const char *key, const char *other)
{
    if (value_has(object, key) == value_has(object, other)) {
        value_error(report, object, "needs either \"%s\" or \"%s\", and not both", key, other);
    }
}
