#include "server/content/level.h"

#include "server/content/sections.h"
#include "shared/json/spelling.h"
#include "shared/json/validate.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const Property level_keys[] = {
    {"version", &version_shape, "Of the format."},
    {"name", &text_shape, "The title that players see; the file's name if not given."},
    {"theme", &theme_shape, "Light if not given."},
    {"hud", CHOICE("top", "bottom"), "Where the status bar is."},
    {"aim", CHOICE("fixed", "free"), "Whether players aim their guns."},
    {"background", &name_shape, "A sprite that scrolls behind."},
    {"field", &field_shape, "The units of this file's positions and speeds."},
    {"commands", &commands_shape, "What happens, and when."},
    {"waves", &waves_shape, "Tables of enemies, each timed from the one before."},
    {"map", &maps_shape, "Scrolling terrain: one image, or several end to end."},
    {"enemies", &enemies_shape, "This level's own kinds, by name."},
    {"sprites", &sprites_shape, "This level's own pictures, by name."},
    {"behaviors", &behaviors_shape, "This level's own trees, by name."},
    {0},
};

const Shape level_shape = {
    .kind = SHAPE_EITHER, .item = &(const Shape){.keys = level_keys}, .other = &commands_shape};

static void gather(NameTable *names, const char *what, const Value *shipped, const Value *own,
                   Report *report)
{
    names->what = what;
    name_table_add(names, shipped, report);
    name_table_add(names, own, report);
}

/* Compiles the catalogue, with whatever `root` adds to it. */
static Builder *begin(Level *level, const Catalogue *catalogue, const Value *root, Report *report)
{
    Builder *builder = allocate(1, sizeof *builder);

    builder->report = report;
    builder->arena = &level->arena;
    builder->stage = &level->stage;
    builder->level = root;
    builder->field = units_field(root);
    gather(&builder->sprites, "sprite", catalogue->sprites, value_get(root, "sprites"), report);
    gather(&builder->enemies, "enemy", catalogue->enemies, value_get(root, "enemies"), report);
    gather(&builder->behaviors, "behaviour", catalogue->behaviors, value_get(root, "behaviors"),
           report);
    sprites_compile(builder);
    behaviors_compile_named(builder);
    enemy_kinds_compile(builder);
    rules_compile(builder, catalogue->rules);
    return builder;
}

static void finish(Level *level, Builder *builder)
{
    Stage *stage = &level->stage;
    Arena *arena = &level->arena;
    const char **names = arena_allocate(arena, builder->sprites.count, sizeof *names);

    for (uint32_t i = 0; i < builder->sprites.count; i++) {
        names[i] = arena_copy_text(arena, builder->sprites.definitions[i]->key);
    }
    level->sprite_names = names;
    stage->assets.path_count = builder->paths.count;
    stage->assets.text_count = builder->texts.count;
    stage->node_count = builder->nodes.count;
    stage->part_count = builder->parts.count;
    stage->branch_count = builder->branches.count;
    stage->volley_count = builder->volleys.count;
    stage->shot_tick_count = builder->shot_ticks.count;
    stage->assets.paths = dynamic_array_finish(&builder->paths, arena, sizeof(Path));
    stage->assets.texts = dynamic_array_finish(&builder->texts, arena, sizeof(const char *));
    stage->nodes = dynamic_array_finish(&builder->nodes, arena, sizeof(Node));
    stage->parts = dynamic_array_finish(&builder->parts, arena, sizeof(Part));
    stage->branches = dynamic_array_finish(&builder->branches, arena, sizeof(Branch));
    stage->volleys = dynamic_array_finish(&builder->volleys, arena, sizeof(Volley));
    stage->shot_ticks = dynamic_array_finish(&builder->shot_ticks, arena, sizeof(uint32_t));
}

static Level *create(const char *id)
{
    Level *level = allocate(1, sizeof *level);
    atomic_init(&level->references, 1);
    level->stage.id = arena_copy_text(&level->arena, id);
    return level;
}

static void compile_look(Builder *builder, const Value *root)
{
    Stage *stage = builder->stage;

    stage->dark = value_flag(root, "theme");
    stage->assets.hud_at_bottom = value_flag(root, "hud");
    stage->assets.free_aim = value_flag(root, "aim");
    stage->assets.background = builder_sprite(builder, root, "background", NULL);
    stage->assets.title =
        value_has(root, "name") ? builder_text(builder, value_get(root, "name")) : stage->id;
    (void)level_check_id(stage->id, root->key, builder->report);
}

/* The entry of `commands` that holds a command, or else the command itself. */
static const Value *outermost(const Value *command, const Value *commands)
{
    for (const Value *value = command; value->parent != NULL; value = value->parent) {
        if (value->parent == commands) {
            return value;
        }
    }
    return command;
}

static void note_origins(Level *level, const Value *const *sources, const Value *commands)
{
    Origin *origins = arena_allocate(&level->arena, level->stage.command_count, sizeof *origins);

    for (uint32_t i = 0; i < level->stage.command_count; i++) {
        const Value *source = outermost(sources[i], commands);
        const Value *list = source->parent;
        const Value *wave = list == commands ? NULL : list->parent;
        origins[i] = (Origin){.wave = wave == NULL ? NO_INDEX : (Index)(wave - wave->parent->items),
                              .index = (uint32_t)(source - list->items)};
    }
    level->origins = origins;
}

/* `errors` is the report's count before this level. */
static Level *compile(const Catalogue *catalogue, FileSource *source, const Value *root,
                      Arena *scratch, size_t errors, Report *report)
{
    char *id = level_id(root->key);
    Level *level = create(id);
    Builder *builder = begin(level, catalogue, root, report);
    const Value *commands = value_is(root, SHAPE_LIST) ? root : value_get(root, "commands");

    free(id);
    builder->files = source;
    level->file = arena_copy_text(&level->arena, root->key);
    mechanics_compile(builder, catalogue->rules, MODE_CAMPAIGN);
    compile_look(builder, root);
    maps_compile(builder, value_get(root, "map"));
    const Value **sources = schedule_compile(builder, commands, value_get(root, "waves"), scratch);
    finish(level, builder);
    source->cost_bytes += arena_size(&level->arena);

    if (report->found[SEVERITY_ERROR] == errors && level->stage.command_count == 0 &&
        level->stage.assets.map_count == 0) {
        value_error(report, root,
                    "the level is empty: it needs \"commands\", \"waves\" or a \"map\"");
    }
    if (report->found[SEVERITY_ERROR] == errors) {
        note_origins(level, sources, commands);
        timeline_warn(&level->stage, sources, report);
        idle_warn(&level->stage, sources, report);
        no_effect_warn(builder);
    } else {
        level_release(level);
        level = NULL;
    }
    free(builder);
    return level;
}

Level *level_from_json(const Catalogue *catalogue, FileSource *source, const char *path,
                       cJSON *json, Report *report)
{
    size_t errors = report->found[SEVERITY_ERROR];
    size_t listed = report->count;
    Arena scratch = {0};
    const Value *root = validate(json, &level_shape, path, &scratch, report);
    Level *level = root == NULL ? NULL : compile(catalogue, source, root, &scratch, errors, report);

    report_sort(report, listed); /* they were found in several passes */
    arena_free(&scratch);
    return level;
}

Level *level_load(const Catalogue *catalogue, const char *path, Report *report)
{
    return level_from_json(catalogue, &(FileSource){0}, path, json_read(path, report), report);
}

Level *level_parse(const Catalogue *catalogue, const char *path, const char *text, size_t length,
                   Report *report)
{
    return level_from_json(catalogue, &(FileSource){0}, path,
                           json_parse(path, text, length, report), report);
}

Level *level_for_mode(const Catalogue *catalogue, Mode mode, Report *report)
{
    size_t errors = report->found[SEVERITY_ERROR];
    Level *level = create(mode_name(mode));
    Builder *builder = begin(level, catalogue, NULL, report);

    rules_compile_mode(builder, catalogue->rules, mode);
    mechanics_compile(builder, catalogue->rules, mode);
    finish(level, builder);
    free(builder);
    if (report->found[SEVERITY_ERROR] != errors) {
        level_release(level);
        return NULL;
    }
    return level;
}

Level *level_retain(Level *level)
{
    level->references++;
    return level;
}

void level_release(Level *level)
{
    if (level != NULL && --level->references == 0) {
        arena_free(&level->arena);
        free(level);
    }
}

char *level_id(const char *path)
{
    const char *name = path + path_folder_length(path);
    const char *dot = strrchr(name, '.');
    bool has_suffix = dot != NULL && (strcasecmp(dot, ".json") == 0 || pack_has_suffix(dot));
    size_t length = has_suffix ? (size_t)(dot - name) : strlen(name);

    return memcpy(allocate(length + 1, 1), name, length);
}

bool level_check_id(const char *id, const char *path, Report *report)
{
    if (text_is_printable(id) && strlen(id) <= TEXT_BYTES_MAX) {
        return true;
    }
    report_add(report, SEVERITY_ERROR, path, "",
               "the file's name must be plain UTF-8 text, of at most %d bytes", TEXT_BYTES_MAX);
    return false;
}
