#include "tools/editor/model/add_definition.h"

#include "tools/editor/model/edits.h"
#include "tools/editor/model/node_kinds.h"
#include "tools/editor/model/shipped_json.h"

#include <string.h>

#define BLANK_SPRITE                                                                             \
    "{'frames': [['.........', '.........', '.........', '.........', '.........', '.........'," \
    " '.........']]}"

static cJSON *make_enemy(const cJSON *level, const Catalogue *catalogue, const char *name)
{
    cJSON *shipped = shipped_json_copy(catalogue, "sprites", name, level);
    bool has_sprite =
        shipped != NULL || cJSON_GetObjectItem(member(level, "sprites"), name) != NULL;
    cJSON *enemy = cJSON_CreateObject();

    cJSON_Delete(shipped);
    cJSON_AddStringToObject(enemy, "sprite", has_sprite ? name : "basic");
    return enemy;
}

static cJSON *make_definition(const cJSON *level, const Catalogue *catalogue, const char *section,
                              const char *name)
{
    cJSON *copy = shipped_json_copy(catalogue, section, name, level);

    if (copy != NULL) {
        return copy;
    }
    return strcmp(section, "enemies") == 0
               ? make_enemy(level, catalogue, name)
               : shipped_json_example(strcmp(section, "sprites") == 0 ? BLANK_SPRITE : FIRST_TREE,
                                      level);
}

const char *definition_add(Document *document, const Catalogue *catalogue, const char *section,
                           const char *name)
{
    cJSON *dictionary = member(document->level, section);

    if (name[0] == '\0' ||
        name[strspn(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-")] != '\0') {
        return "Use letters, digits, - and _";
    }
    if (dictionary != NULL && !cJSON_IsObject(dictionary)) {
        return "Mend the level's problems first";
    }
    if (cJSON_GetObjectItem(dictionary, name) != NULL || strcmp(name, "comment") == 0) {
        return "That name is taken";
    }
    Edit edit = edit_begin(document);
    edit_make_object(edit);
    if (dictionary == NULL) {
        dictionary = cJSON_AddObjectToObject(document->level, section);
        edit_move_timeline_last(edit);
    }
    member_set(dictionary, name, make_definition(document->level, catalogue, section, name));
    if (strcmp(section, "sprites") != 0) {
        document_inspect(document, member(dictionary, name));
    }
    edit_commit(edit);
    return NULL;
}
