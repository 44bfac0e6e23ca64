#include "tools/editor/model/stencils.h"

#include "server/content/sections.h"
#include "tools/editor/model/edits.h"

enum { WAVE_SIZE = 3, WAVE_STEP_PIXELS = 8 };

/* Enough for each command to be sound as soon as it is dropped. */
static const char *const starting_keys[COMMAND_KIND_COUNT] = {
    [COMMAND_WAIT_TIME] = "{\"duration\": 2}",
    [COMMAND_WAIT_FOR_KILLS] = "{\"kills\": 1}",
    [COMMAND_WAIT_FOR_BOSS_PHASE] = "{\"health\": 0.5}",
    [COMMAND_SHOW_MESSAGE] = "{\"text\": \"Get ready\"}",
    [COMMAND_SET_THEME] = "{\"theme\": \"dark\"}",
    [COMMAND_CUTSCENE] = "{\"sprite\": \"ship\", \"text\": \"Here they come\"}",
};

static void add(GArray *stencils, Stencil stencil)
{
    stencil.help = stencil.is_wave ? "A table of enemies, each timed from the one before."
                                   : command_shape.variants[stencil.kind].help;
    g_array_append_val(stencils, stencil);
}

GArray *stencils_list(const Stage *stage)
{
    GArray *stencils = g_array_new(FALSE, FALSE, sizeof(Stencil));
    const Sprite *sprites = stage->assets.sprites;

    for (int bosses = 0; bosses <= 1; bosses++) {
        for (const EnemyKind *kind = stage->enemies; kind < stage->enemies + stage->enemy_count;
             kind++) {
            if (kind->boss == bosses) {
                add(stencils,
                    (Stencil){SHELF_ENEMIES, bosses ? COMMAND_SPAWN_BOSS : COMMAND_SPAWN_ENEMY,
                              .name = kind->name, .sprite = &sprites[kind->sprite]});
            }
        }
    }
    for (PickupKind kind = 0; kind < PICKUP_KIND_COUNT; kind++) {
        add(stencils, (Stencil){SHELF_POWER_UPS, COMMAND_SPAWN_POWER_UP, .name = pickup_name(kind),
                                .sprite = &sprites[stage->rules.pickup_sprites[kind]]});
    }
    add(stencils, (Stencil){SHELF_COMMANDS, COMMAND_SPAWN_ENEMY, .is_wave = true, .name = "Wave"});
    for (CommandKind kind = COMMAND_WAIT_UNTIL_CLEAR; command_shape.variants[kind].name != NULL;
         kind++) {
        add(stencils, (Stencil){SHELF_COMMANDS, kind, .name = command_name(kind)});
    }
    return stencils;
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
    cJSON *wave = tidy_parse_own("{\"startTime\": 0, \"enemies\": []}");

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

static cJSON *make_command(const Stencil *stencil, const Stage *stage, FileUnits field, int row)
{
    const char *preset = starting_keys[stencil->kind];
    cJSON *keys = tidy_parse_own(preset != NULL ? preset : "{}");
    cJSON *command = cJSON_CreateObject();

    cJSON_AddStringToObject(command, "type", command_name(stencil->kind));
    member_set_number(command, "timestamp", 0);
    if (stencil->sprite != NULL) {
        cJSON_AddStringToObject(command, stencil->shelf == SHELF_ENEMIES ? "enemyId" : "kind",
                                stencil->name);
        member_set(command, "position", point_create(field, entrance(stage, stencil->sprite, row)));
    }
    for (const cJSON *key = keys->child; key != NULL; key = key->next) {
        member_set(command, key->string, cJSON_Duplicate(key, true));
    }
    cJSON_Delete(keys);
    return command;
}

const char *stencil_stamp(const Stencil *stencil, const Stage *stage, Document *document,
                          double seconds, int row)
{
    FileUnits field = records_field(document->level);
    cJSON *record =
        stencil->is_wave ? make_wave(stage, field, row) : make_command(stencil, stage, field, row);
    g_autofree char *text = tidy_print_line(record);

    cJSON_Delete(record);
    return edit_paste(document, text, seconds);
}
