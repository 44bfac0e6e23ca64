#include "client/profile/settings.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

Settings settings_defaults(void)
{
    enum { W = 26, S = 22, A = 4, D = 7, SPACE = 44, LEFT_SHIFT = 225, P = 19 };

    return (Settings){.sensitivity_percent = 100,
                      .keys = {W, S, A, D, SPACE, LEFT_SHIFT, P},
                      .volume = 6,
                      .music_volume = VOLUME_MAX,
                      .haptics = true,
                      .scale = 10};
}

void settings_bind(Settings *settings, Action action, int position)
{
    for (int other = 0; other < ACTION_COUNT; other++) {
        if (settings->keys[other] == position) {
            settings->keys[other] = settings->keys[action];
        }
    }
    settings->keys[action] = position;
}

void settings_remember_server(Settings *settings, const char *address)
{
    int place = 0;

    while (place < RECENT_MAX - 1 && strcasecmp(settings->recent[place], address) != 0) {
        place++;
    }
    memmove(settings->recent[1], settings->recent[0], (size_t)place * ADDRESS_TEXT_SIZE);
    (void)snprintf(settings->recent[0], ADDRESS_TEXT_SIZE, "%s", address);
}
