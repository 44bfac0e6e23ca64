#include "shared/json/validate.h"

#include "shared/json/spelling.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef struct Checker {
    Arena *arena;
    Report *report;
} Checker;

/* Gives the shape that fitted, or NULL. The JSON is of the right type already. */
typedef const Shape *Check(const Checker *checker, const cJSON *json, const Shape *shape,
                           Value *value);

static void check(const Checker *checker, const cJSON *json, const Shape *shape, Value *value);

static bool is_ignored(const cJSON *member)
{
    return member->string != NULL &&
           (strcmp(member->string, "comment") == 0 || strcmp(member->string, "$schema") == 0);
}

static size_t count_items(const cJSON *json)
{
    size_t count = 0;
    for (const cJSON *item = json->child; item != NULL; item = item->next) {
        count += !is_ignored(item);
    }
    return count;
}

static Value *make_items(const Checker *checker, Value *value, size_t count)
{
    Value *items = arena_allocate(checker->arena, count, sizeof *items);
    for (size_t i = 0; i < count; i++) {
        items[i].parent = value;
    }
    value->items = items;
    return items;
}

static const Property *find_key(const Shape *object, const char *name)
{
    FOR_EACH_PROPERTY (key, object) {
        if (key->name[0] == name[0] && strcmp(key->name, name) == 0) {
            return key;
        }
    }
    return NULL;
}

/* Gives a bit for the place in `object` of the key that was probably meant, or 0. */
static uint64_t report_unknown_key(const Checker *checker, const Shape *object, const Value *member)
{
    Guess guess = {.typed = member->key};
    FOR_EACH_PROPERTY (key, object) {
        guess_consider(&guess, checker->report, key->name);
    }
    guess_consider(&guess, checker->report, "comment");
    guess_report(&guess, checker->report, member, "key");

    uint64_t bit = 1;
    FOR_EACH_PROPERTY (key, object) {
        if (key->name == guess_meant(&guess)) {
            return bit;
        }
        bit <<= 1;
    }
    return 0;
}

/* `tag` is the member that chose this record among variants, or NULL. */
static void check_members(const Checker *checker, const cJSON *json, const Shape *object,
                          const cJSON *tag, Value *value)
{
    Value *members = make_items(checker, value, count_items(json) - (tag != NULL));
    uint64_t misspelt = 0; /* these keys are not told again as missing */

    for (const cJSON *member = json->child; member != NULL; member = member->next) {
        if (member == tag || is_ignored(member)) {
            continue;
        }
        const Property *key = find_key(object, member->string);
        Value place = {.parent = value, .key = member->string};
        if (key == NULL ? tag != NULL && strcmp(member->string, tag->string) == 0
                        : value_has(value, key->name)) {
            value_error(checker->report, &place, "duplicate key \"%s\"", member->string);
        } else if (key == NULL) {
            misspelt |= report_unknown_key(checker, object, &place);
        } else {
            members[value->count].key = key->name;
            check(checker, member, key->shape, &members[value->count++]);
        }
    }
    FOR_EACH_PROPERTY (key, object) {
        if (key->required && !value_has(value, key->name) && (misspelt & 1) == 0) {
            value_error(checker->report, value, "missing key \"%s\"", key->name);
        }
        misspelt >>= 1;
    }
}

static const Shape *check_object(const Checker *checker, const cJSON *json, const Shape *shape,
                                 Value *value)
{
    check_members(checker, json, shape, NULL, value);
    return shape;
}

static const Shape *check_variant(const Checker *checker, const cJSON *json, const Shape *shape,
                                  Value *value)
{
    const cJSON *tag = cJSON_GetObjectItemCaseSensitive(json, "type");
    if (!cJSON_IsString(tag)) {
        value_error(checker->report, value,
                    "a %s needs the key \"type\" with a name such as \"%s\"", shape->name,
                    shape->variants[0].name);
        return NULL;
    }
    for (const Shape *variant = shape->variants; variant->name != NULL; variant++) {
        if (strcasecmp(variant->name, tag->valuestring) == 0) {
            check_members(checker, json, variant, tag, value);
            return variant;
        }
    }
    Guess guess = {.typed = tag->valuestring};
    for (const Shape *variant = shape->variants; variant->name != NULL; variant++) {
        guess_consider(&guess, checker->report, variant->name);
    }
    guess_report(&guess, checker->report, &(Value){.parent = value, .key = "type"}, shape->name);
    return NULL;
}

static bool check_count(const Checker *checker, size_t count, const Shape *shape,
                        const Value *value)
{
    if ((double)count > shape->max) {
        value_error(checker->report, value, "holds %zu items, over the limit of %.0f", count,
                    shape->max);
    } else if ((double)count < shape->min) {
        value_error(checker->report, value, "is empty, and needs at least one item");
    }
    return (double)count >= shape->min && (double)count <= shape->max;
}

static bool check_words(const Checker *checker, const char *text, size_t limit, const Value *value)
{
    if (text[0] == '\0') {
        value_error(checker->report, value, "this text is empty");
    } else if (strlen(text) > limit) {
        value_error(checker->report, value, "this text is over the limit of %zu bytes", limit);
    } else if (!text_is_printable(text)) {
        value_error(checker->report, value, "this text holds a line break or control character");
    } else {
        return true;
    }
    return false;
}

static bool check_unique(const Checker *checker, const Value *dictionary, const Value *entry)
{
    for (const Value *earlier = dictionary->items; earlier < entry; earlier++) {
        if (strcasecmp(earlier->key, entry->key) == 0) {
            value_error(checker->report, entry, "duplicate key \"%s\"", earlier->key);
            return false;
        }
    }
    return true;
}

static const Shape *check_dictionary(const Checker *checker, const cJSON *json, const Shape *shape,
                                     Value *value)
{
    size_t count = count_items(json);
    if (!check_count(checker, count, shape, value)) {
        return NULL;
    }
    Value *entries = make_items(checker, value, count);
    for (const cJSON *member = json->child; member != NULL; member = member->next) {
        if (is_ignored(member)) {
            continue;
        }
        Value *entry = &entries[value->count];
        entry->key = arena_copy_text(checker->arena, member->string);
        if (check_words(checker, entry->key, WORD_BYTES_MAX, entry) &&
            check_unique(checker, value, entry)) {
            check(checker, member, shape->item, entry);
            value->count++;
        }
    }
    return shape;
}

static const Shape *check_list(const Checker *checker, const cJSON *json, const Shape *shape,
                               Value *value)
{
    size_t count = count_items(json);
    if (!check_count(checker, count, shape, value)) {
        return NULL;
    }
    Value *items = make_items(checker, value, count);
    for (const cJSON *item = json->child; item != NULL; item = item->next) {
        check(checker, item, shape->item, &items[value->count++]);
    }
    return shape;
}

static const Shape *check_number(const Checker *checker, const cJSON *json, const Shape *shape,
                                 Value *value)
{
    double number = json->valuedouble;

    if (shape->min == shape->max && number != shape->min) {
        value_error(checker->report, value, "this program reads only %s %.10g, not %.10g",
                    value->key, shape->min, number);
    } else if (!shape->has_later_range && (number < shape->min || number > shape->max)) {
        value_error(checker->report, value,
                    "%.10g is out of range: it must be from %.10g to %.10g%s", number, shape->min,
                    shape->max, shape->unit == NULL ? "" : shape->unit);
    } else if (shape->kind == SHAPE_WHOLE && number != floor(number)) {
        value_error(checker->report, value, "%.15g is not a whole number", number);
    } else {
        value->number = number;
        return shape;
    }
    return NULL;
}

static const Shape *check_text(const Checker *checker, const cJSON *json, const Shape *shape,
                               Value *value)
{
    bool is_allowed_empty = shape->may_be_empty && json->valuestring[0] == '\0';

    if (!is_allowed_empty && !check_words(checker, json->valuestring, (size_t)shape->max, value)) {
        return NULL;
    }
    value->text = arena_copy_text(checker->arena, json->valuestring);
    return shape;
}

static const Shape *check_choice(const Checker *checker, const cJSON *json, const Shape *shape,
                                 Value *value)
{
    Guess guess = {.typed = json->valuestring};

    for (int i = 0; shape->choices[i] != NULL; i++) {
        if (strcasecmp(shape->choices[i], json->valuestring) == 0) {
            value->number = i;
            return shape;
        }
        guess_consider(&guess, checker->report, shape->choices[i]);
    }
    guess_report(&guess, checker->report, value, "choice");
    return NULL;
}

static const Shape *check_flag(const Checker *checker, const cJSON *json, const Shape *shape,
                               Value *value)
{
    (void)checker;
    value->number = cJSON_IsTrue(json) ? 1 : 0;
    return shape;
}

static const struct {
    int json_types;
    const char *words;
    Check *check;
} kinds[SHAPE_KIND_COUNT] = {
    [SHAPE_OBJECT] = {cJSON_Object, "an object", check_object},
    [SHAPE_VARIANT] = {cJSON_Object, "an object", check_variant},
    [SHAPE_DICTIONARY] = {cJSON_Object, "an object", check_dictionary},
    [SHAPE_LIST] = {cJSON_Array, "a list", check_list},
    [SHAPE_NUMBER] = {cJSON_Number, "a number", check_number},
    [SHAPE_WHOLE] = {cJSON_Number, "a whole number", check_number},
    [SHAPE_TEXT] = {cJSON_String, "a text", check_text},
    [SHAPE_CHOICE] = {cJSON_String, "a text", check_choice},
    [SHAPE_FLAG] = {cJSON_True | cJSON_False, "true or false", check_flag},
};

static bool has_type(const cJSON *json, const Shape *shape)
{
    return (json->type & kinds[shape->kind].json_types) != 0;
}

static const char *describe(const cJSON *json)
{
    for (ShapeKind kind = 0; kind < SHAPE_KIND_COUNT; kind++) {
        if (json->type & kinds[kind].json_types) {
            return kinds[kind].words;
        }
    }
    return "null";
}

static bool is_quoted_number(const cJSON *json)
{
    char *end = NULL;
    return cJSON_IsString(json) && isfinite(strtod(json->valuestring, &end)) &&
           end != json->valuestring && *end == '\0';
}

static void report_wrong_type(const Checker *checker, const cJSON *json, const Shape *shape,
                              const Value *value)
{
    if (shape->kind == SHAPE_EITHER) {
        value_error(checker->report, value, "expected %s or %s, not %s",
                    kinds[shape->item->kind].words, kinds[shape->other->kind].words,
                    describe(json));
    } else if (kinds[shape->kind].json_types == cJSON_Number && is_quoted_number(json)) {
        value_error(checker->report, value, "\"%.64s\" is a number in quotes; remove the quotes",
                    json->valuestring);
    } else {
        value_error(checker->report, value, "expected %s, not %s", kinds[shape->kind].words,
                    describe(json));
    }
}

static void check(const Checker *checker, const cJSON *json, const Shape *shape, Value *value)
{
    const Shape *tried = shape;

    if (shape->kind == SHAPE_EITHER) {
        tried = has_type(json, shape->item) ? shape->item : shape->other;
    }
    if (has_type(json, tried)) {
        value->shape = kinds[tried->kind].check(checker, json, tried, value);
    } else {
        report_wrong_type(checker, json, shape, value);
    }
}

const Value *validate(cJSON *json, const Shape *shape, const char *file, Arena *arena,
                      Report *report)
{
    if (json == NULL) {
        return NULL;
    }
    Value *root = arena_allocate(arena, 1, sizeof *root);
    root->key = arena_copy_text(arena, file);
    check(&(Checker){arena, report}, json, shape, root);
    cJSON_Delete(json);
    return root->shape != NULL ? root : NULL;
}
