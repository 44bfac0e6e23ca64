/* json_mutator.c: changes one value of a JSON input, since few changes of bytes leave it JSON. */
#include "shared/memory.h"
#include "shared/numbers.h"

#include <cJSON.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t size_max);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t size_max, unsigned seed);
size_t LLVMFuzzerCustomCrossOver(const uint8_t *first, size_t first_size, const uint8_t *second,
                                 size_t second_size, uint8_t *out, size_t size_max, unsigned seed);

/* One value among those that a walk has met, each as likely as any other. */
typedef struct Pick {
    Random *random;
    int types;       /* cJSON's, as bits */
    const char *key; /* NULL for any */
    int met;
    cJSON *parent, *value;
} Pick;

static void walk(Pick *pick, cJSON *parent)
{
    for (cJSON *value = parent == NULL ? NULL : parent->child; value != NULL; value = value->next) {
        bool has_key =
            pick->key == NULL || (value->string != NULL && strcmp(value->string, pick->key) == 0);
        if ((value->type & pick->types) && has_key &&
            random_below(pick->random, ++pick->met) == 0) {
            pick->parent = parent;
            pick->value = value;
        }
        walk(pick, value);
    }
}

static Pick pick_from(cJSON *root, Random *random, int types, const char *key)
{
    Pick pick = {.random = random, .types = types, .key = key};

    walk(&pick, root);
    return pick;
}

static double odd_number(Random *random)
{
    static const double edges[] = {0,    0.001, 0.017, 0.5,   1,     2,     8,     47,  48,
                                   60,   64,    84,    99,    100,   127,   255,   256, 360,
                                   1000, 1092,  4096,  10000, 32767, 65535, 86400, 1e6, 1e9};
    double edge = edges[random_below(random, COUNT_OF(edges))];

    return random_below(random, 5) == 0 ? -edge : edge;
}

/* Puts a copy of some value of the donor's where one of its kind is, or beside that. */
static void copy_subtree(cJSON *root, cJSON *donor, Random *random)
{
    Pick from = pick_from(donor, random, ~0, NULL);
    if (from.value == NULL) {
        return;
    }
    const char *key = from.value->string;
    bool replaces = key != NULL && random_below(random, 2) == 0;
    Pick to = replaces ? pick_from(root, random, ~0, key)
                       : pick_from(root, random, from.parent->type, from.parent->string);
    cJSON *parent = replaces ? to.parent : to.value != NULL ? to.value : root;
    cJSON *copy = cJSON_Duplicate(from.value, true);

    if (copy->string != NULL && cJSON_IsObject(parent)) {
        cJSON_DeleteItemFromObjectCaseSensitive(parent, copy->string);
        cJSON_AddItemToArray(parent, copy); /* it has its key already */
    } else if (cJSON_IsArray(parent)) {
        cJSON_AddItemToArray(parent, copy);
    } else {
        cJSON_Delete(copy);
    }
}

/* Frees the tree. 0 if it does not fit. */
static size_t print(cJSON *root, uint8_t *out, size_t size_max)
{
    char *text = cJSON_PrintUnformatted(root);
    size_t size = text == NULL || strlen(text) >= size_max ? 0 : strlen(text);

    if (size > 0) {
        memcpy(out, text, size + 1);
    }
    free(text);
    cJSON_Delete(root);
    return size;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t size_max, unsigned seed)
{
    enum { CHANGE_BYTES, GRAFT, DELETE, CHOICES = 6 };
    Random random = {.seed = seed};
    int choice = random_below(&random, CHOICES);
    cJSON *root = choice == CHANGE_BYTES ? NULL : cJSON_ParseWithLength((char *)data, size);
    Pick pick = pick_from(root, &random, choice == DELETE ? ~0 : cJSON_Number, NULL);

    if (choice == GRAFT || pick.value == NULL) {
        copy_subtree(root, root, &random);
    } else if (choice == DELETE) {
        cJSON_Delete(cJSON_DetachItemViaPointer(pick.parent, pick.value));
    } else {
        cJSON_SetNumberHelper(pick.value, odd_number(&random));
    }
    size_t printed = print(root, data, size_max);
    return printed > 0 ? printed : LLVMFuzzerMutate(data, size, size_max);
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t *first, size_t first_size, const uint8_t *second,
                                 size_t second_size, uint8_t *out, size_t size_max, unsigned seed)
{
    cJSON *root = cJSON_ParseWithLength((const char *)first, first_size);
    cJSON *donor = cJSON_ParseWithLength((const char *)second, second_size);

    copy_subtree(root, donor, &(Random){.seed = seed});
    cJSON_Delete(donor);
    return print(root, out, size_max);
}
