/*
 * level_json.h: reads and writes the parts of a level's JSON, however faulty. An entry is a command
 * or a whole wave: what is selected, and moves as one.
 */
#pragma once

#include "server/content/builder.h"
#include "tools/editor/model/level_text.h"

/* These accept NULL, and a value of the wrong type. */
cJSON *member(const cJSON *object, const char *key);
double member_number(const cJSON *object, const char *key, double otherwise);
const char *member_text(const cJSON *object, const char *key, const char *otherwise);
/* Takes `value`. A key that is there keeps its place. */
void member_set(cJSON *object, const char *key, cJSON *value);
/* Leaves alone a number that is equal already, and anything that is not a number. */
void member_set_number(cJSON *object, const char *key, double value);

/* NULL if the level has no such list. */
cJSON *level_json_commands(const cJSON *level);
cJSON *level_json_waves(const cJSON *level);
/* Commands and then waves, as in the file. An entry's number is its place here. */
GPtrArray *level_json_list(const cJSON *level);
/* The same, and then the commands that Repeats and Randoms hold, which can be selected too. */
GPtrArray *level_json_selectable(const cJSON *level);
/* A Repeat's list of commands, or a Random's list of such lists. NULL if it holds none. */
cJSON *level_json_held(const cJSON *command);
/* Adds every command that this one holds, however deep. */
void level_json_add_held(GPtrArray *commands, const cJSON *command);
/* Each object of its "map", which may be one or a list. */
GPtrArray *level_json_maps(const cJSON *level);
bool level_entry_is_wave(const cJSON *level_entry);
/* The entry that a problem's place lies in, or -1. `rest` gets the remainder of the place. */
int level_json_find(const cJSON *level, const char *place, const char **rest);

FileUnits level_json_field(const cJSON *level);
/* An object with "x" and "y" in the file's units, as grid pixels. */
Point point_read(const cJSON *point, FileUnits field);
/* With no more digits than it takes. A coordinate that is on its pixel already is kept. */
void point_write(cJSON *point, FileUnits field, Point at);
cJSON *point_create(FileUnits field, Point at);
