#include "tools/editor/model/item_templates.h"

#include "server/content/sections.h"
#include "tools/editor/model/edits.h"

enum { WAVE_SIZE = 3, WAVE_STEP_PIXELS = 8 };

/* Enough for each command to be valid as soon as it is dropped. */
static const char *const starting_keys[COMMAND_KIND_COUNT] = {
    [COMMAND_WAIT_TIME] = "{\"duration\": 2}",
    [COMMAND_WAIT_FOR_KILLS] = "{\"kills\": 1}",
    [COMMAND_WAIT_FOR_BOSS_PHASE] = "{\"health\": 0.5}",
    [COMMAND_SHOW_MESSAGE] = "{\"text\": \"Get ready\"}",
    [COMMAND_REPEAT] = "{\"count\": 2, \"interval\": 4, \"commands\": []}",
    [COMMAND_RANDOM] = "{\"choices\": [[], []]}",
    [COMMAND_SET_THEME] = "{\"theme\": \"dark\"}",
    [COMMAND_CUTSCENE] = "{\"sprite\": \"ship\", \"text\": \"Here they come\"}",
};

static void add(GArray *templates, ItemTemplate item_template)
{
    item_template.help = item_template.is_wave
                             ? "A table of enemies, each timed from the one before."
                             : command_shape.variants[item_template.kind].help;
    g_array_append_val(templates, item_template);
}

GArray *item_templates_list(const Stage *stage, const cJSON *level)
{
    GArray *templates = g_array_new(FALSE, FALSE, sizeof(ItemTemplate));
    const Sprite *sprites = stage->assets.sprites;

    for (int bosses = 0; bosses <= 1; bosses++) {
        for (const EnemyKind *kind = stage->enemies; kind < stage->enemies + stage->enemy_count;
             kind++) {
            if (kind->boss == bosses) {
                bool is_own = member(member(level, "enemies"), kind->name) != NULL;
                add(templates,
                    (ItemTemplate){is_own ? GROUP_OWN_ENEMIES : GROUP_ENEMIES,
                                   bosses ? COMMAND_SPAWN_BOSS : COMMAND_SPAWN_ENEMY,
                                   .name = kind->name, .sprite = &sprites[kind->sprite]});
            }
        }
    }
    for (PickupKind kind = 0; kind < PICKUP_KIND_COUNT; kind++) {
        add(templates,
            (ItemTemplate){GROUP_POWER_UPS, COMMAND_SPAWN_POWER_UP, .name = pickup_name(kind),
                           .sprite = &sprites[stage->rules.pickup_sprites[kind]]});
    }
    add(templates,
        (ItemTemplate){GROUP_COMMANDS, COMMAND_SPAWN_ENEMY, .is_wave = true, .name = "Wave"});
    for (CommandKind kind = COMMAND_WAIT_UNTIL_CLEAR; command_shape.variants[kind].name != NULL;
         kind++) {
        add(templates, (ItemTemplate){GROUP_COMMANDS, kind, .name = command_name(kind)});
    }
    return templates;
}

static Point entrance(const Stage *stage, const Sprite *sprite, int row)
{
    Box field = playfield(&stage->assets);
    int lowest = field.y + field.height - sprite->height;
    return (Point){GRID_WIDTH, max_int(field.y, min_int(row - sprite->height / 2, lowest))};
}

static cJSON *make_wave(const Stage *stage, FileUnits field, int row)
{
    const EnemyKind *kind = &stage->enemies[stage->rules.survival.enemies[HORDE_BASIC]];
    cJSON *wave = level_text_parse_own("{\"startTime\": 0, \"enemies\": []}");

    for (int i = 0; i < WAVE_SIZE; i++) {
        cJSON *enemy = cJSON_CreateObject();
        cJSON_AddStringToObject(enemy, "type", kind->name);
        point_write(enemy, field,
                    entrance(stage, &stage->assets.sprites[kind->sprite],
                             row + (i - WAVE_SIZE / 2) * WAVE_STEP_PIXELS));
        member_set_number(enemy, "delayAfterPrevious", i == 0 ? 0 : 0.5);
        cJSON_AddItemToArray(member(wave, "enemies"), enemy);
    }
    return wave;
}

static cJSON *make_command(const ItemTemplate *item_template, const Stage *stage, FileUnits field,
                           int row)
{
    const char *preset = starting_keys[item_template->kind];
    cJSON *keys = level_text_parse_own(preset != NULL ? preset : "{}");
    cJSON *command = cJSON_CreateObject();

    cJSON_AddStringToObject(command, "type", command_name(item_template->kind));
    member_set_number(command, "timestamp", 0);
    if (item_template->sprite != NULL) {
        cJSON_AddStringToObject(command,
                                item_template->group == GROUP_POWER_UPS ? "kind" : "enemyId",
                                item_template->name);
        member_set(command, "position",
                   point_create(field, entrance(stage, item_template->sprite, row)));
    }
    for (const cJSON *key = keys->child; key != NULL; key = key->next) {
        member_set(command, key->string, cJSON_Duplicate(key, true));
    }
    cJSON_Delete(keys);
    return command;
}

const char *item_template_add(const ItemTemplate *item_template, const Stage *stage,
                              Document *document, double seconds, int row)
{
    FileUnits field = level_json_field(document->level);
    cJSON *level_entry = item_template->is_wave ? make_wave(stage, field, row)
                                                : make_command(item_template, stage, field, row);
    g_autofree char *text = level_text_print_line(level_entry);

    cJSON_Delete(level_entry);
    return edit_paste(document, text, seconds);
}
