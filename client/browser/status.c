/* status.c: the state of the game and its sidebar as JSON, for the page to lay out. */
#include "client/browser/bridge.h"
#include "client/browser/browser.h"
#include "client/screens/room_actions.h"

#include <cJSON.h>
#include <string.h>

static const char *print(cJSON *json)
{
    static char *text;

    cJSON_free(text);
    text = cJSON_PrintUnformatted(json);
    cJSON_Delete(json);
    return text;
}

static cJSON *append_object(cJSON *array)
{
    cJSON *object = cJSON_CreateObject();
    cJSON_AddItemToArray(array, object);
    return object;
}

const char *browser_sidebar(void)
{
    static const char *const styles[] = {
        [LINE_HEADING] = "heading", [LINE_PLAIN] = "plain", [LINE_STRONG] = "strong",
        [LINE_DETAIL] = "detail",   [LINE_NOTE] = "note",   [LINE_LOUD] = "loud",
    };
    static Sidebar given;
    size_t size = (size_t)page_sidebar.count * sizeof(SidebarLine);

    if (given.count == page_sidebar.count && memcmp(given.lines, page_sidebar.lines, size) == 0) {
        return NULL;
    }
    given = page_sidebar;
    cJSON *lines = cJSON_CreateArray();
    for (const SidebarLine *line = given.lines; line < given.lines + given.count; line++) {
        cJSON *object = append_object(lines);
        cJSON_AddStringToObject(object, "style", styles[line->style]);
        cJSON_AddNumberToObject(object, "icon", line->icon);
        cJSON_AddStringToObject(object, "text", line->text);
        cJSON_AddStringToObject(object, "value", line->value);
    }
    return print(lines);
}

static void add_ships(cJSON *ships, const View *view)
{
    for (const ShipView *ship = view->ships; ship < view->ships + SEAT_MAX; ship++) {
        if (ship->name[0] != '\0') {
            Box box = sprite_box(view->assets, view->assets->ship, ship->pose.position);
            cJSON *object = append_object(ships);
            cJSON_AddStringToObject(object, "name", ship->name);
            cJSON_AddNumberToObject(object, "seat", (double)(ship - view->ships));
            cJSON_AddBoolToObject(object, "visible", ship->visible);
            cJSON_AddBoolToObject(object, "away", ship->presence == PRESENCE_AWAY);
            cJSON_AddStringToObject(object, "signal",
                                    ship->signal != SIGNAL_NONE ? signal_word(ship->signal) : "");
            cJSON_AddNumberToObject(object, "x", box.x);
            cJSON_AddNumberToObject(object, "y", box.y);
        }
    }
}

static void add_room_actions(cJSON *array, const View *view)
{
    RoomActions actions = room_actions(view);

    for (const RoomAction *action = actions.items; action < actions.items + actions.count;
         action++) {
        cJSON *object = append_object(array);
        cJSON_AddNumberToObject(object, "kind", action->command.kind);
        cJSON_AddStringToObject(object, "player", action->command.player);
        cJSON_AddStringToObject(object, "label", action->label);
        cJSON_AddStringToObject(object, "value", action->value.text);
        cJSON_AddStringToObject(object, "help", action->help);
        if (action->is_switch) {
            cJSON_AddBoolToObject(object, "on", action->is_on);
        }
    }
}

static void add_game(cJSON *game, const View *view, ClientStats stats)
{
    uint32_t phase = view->scene->run.phase;

    cJSON_AddStringToObject(game, "room", view->room);
    cJSON_AddStringToObject(game, "phase",
                            phase == PHASE_WAITING   ? "waiting"
                            : phase == PHASE_SHOP    ? "shop"
                            : phase == PHASE_DEFEAT  ? "results"
                            : phase == PHASE_VICTORY ? "results"
                                                     : "playing");
    cJSON_AddNumberToObject(game, "tick", view->tick);
    cJSON_AddNumberToObject(game, "seat", view->seat);
    cJSON_AddBoolToObject(game, "spectating", view->spectating);
    cJSON_AddBoolToObject(game, "paused", view->paused);
    cJSON_AddBoolToObject(game, "stalled", view->stalled);
    cJSON_AddBoolToObject(game, "has_worlds", view->assets->map_count > 0);
    cJSON_AddNumberToObject(game, "snapshots", (double)stats.snapshots);
    cJSON_AddNumberToObject(game, "desyncs", (double)stats.desyncs);
    add_ships(cJSON_AddArrayToObject(game, "ships"), view);
    add_room_actions(cJSON_AddArrayToObject(game, "actions"), view);
}

static void add_replay(cJSON *replay, const ReplayPlayer *player)
{
    cJSON *speeds = cJSON_AddArrayToObject(replay, "speeds");

    for (int speed = 0; speed < SPEED_COUNT; speed++) {
        cJSON_AddItemToArray(speeds, cJSON_CreateString(replay_speed_name(speed)));
    }
    cJSON_AddNumberToObject(replay, "speed", player->speed);
    cJSON_AddNumberToObject(replay, "tick", (double)player->position / QUARTERS);
    cJSON_AddNumberToObject(replay, "shown_tick", player->shown);
    cJSON_AddNumberToObject(replay, "ticks", player->file.ticks);
    cJSON_AddBoolToObject(replay, "paused", player->paused);
}

const char *browser_status(void)
{
    const Client *client = page_shell->client;
    const View *view = client != NULL ? client_view(client) : NULL;
    Palette palette = (Palette)page_shell->settings.palette;
    cJSON *status = cJSON_CreateObject();

    cJSON_AddBoolToObject(status, "ended", screen_is_on_top(page_shell->screens[0]));
    cJSON_AddStringToObject(
        status, "bezel",
        label_of("#%06x", palette_colour(palette, page_shell->drawn.dark, TONE_PAPER)).text);
    if (view != NULL) {
        add_game(cJSON_AddObjectToObject(status, "game"), view, client_stats(client));
    }
    if (page_replay != NULL) {
        add_replay(cJSON_AddObjectToObject(status, "replay"), page_replay);
    }
    return print(status);
}
