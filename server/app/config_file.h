/* config_file.h: fills in settings from a JSON object whose keys are the names of options. */
#pragma once

#include "server/app/room_settings.h"
#include "server/app/setting_sources.h"

/*
 * After the flags and the environment. Relative paths start at the file's folder. `overruled` is a
 * scratch struct like the values, so that the rows which those have filled are still checked.
 * `rooms` is the one key that is no option. With NULL there, for a program that needs only a few
 * of the settings, all other keys are skipped. False after logging every fault.
 */
bool config_file_read(const char *path, SettingSources *sources, void *overruled,
                      RoomSettings *rooms);
