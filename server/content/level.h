/* level.h: one checked, immutable stage, from a file, from text or for a generated mode. */
#pragma once

#include "server/content/catalogue.h"
#include "server/sim/definitions.h"

#include <stdatomic.h>

enum { COMMAND_COUNT_MAX = 100000 };

struct cJSON;
typedef struct FileSource FileSource;

/* Where in its file a command was written. */
typedef struct Origin {
    Index wave;     /* NO_INDEX for the list of commands */
    uint32_t index; /* in that list, or among the wave's enemies */
} Origin;

typedef struct Level {
    Stage stage;
    const char *file;                /* NULL for a generated mode */
    const Origin *origins;           /* for each of the stage's commands */
    const char *const *sprite_names; /* for each of its sprites */
    Arena arena;
    atomic_int references;
} Level;

/* What a level file may hold. */
extern const struct Shape level_shape;

/* These give NULL if they report an error. */
Level *level_load(const Catalogue *catalogue, const char *path, Report *report);
/* Takes over `json`, which was read from `path`, and may be NULL. */
Level *level_from_json(const Catalogue *catalogue, FileSource *source, const char *path,
                       struct cJSON *json, Report *report);
/* text[length] is a NUL. `path` need not exist: it names the level, and its folder has the maps. */
Level *level_parse(const Catalogue *catalogue, const char *path, const char *text, size_t length,
                   Report *report);
/* MODE_CAMPAIGN gives a stage that holds the catalogue and nothing more. */
Level *level_for_mode(const Catalogue *catalogue, Mode mode, Report *report);

Level *level_retain(Level *level);
/* Accepts NULL. */
void level_release(Level *level);

/* A file's name without its folder and ".json" or ".zip". Release it with free(). */
char *level_id(const char *path);
/* False after reporting that the file at `path` cannot go by this id. */
bool level_check_id(const char *id, const char *path, Report *report);

/* The words that files use: "WaitTime", "tank". */
const char *command_name(CommandKind kind);

const char *horde_role_name(HordeRole role);
