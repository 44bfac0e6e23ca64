#include "client/screens/request.h"

#include "client/screens/key_question.h"
#include "client/screens/screens.h"

#include <inttypes.h>
#include <string.h>

enum { HTTP_OK = 200, JSON_BYTES_MAX = 4 << 20 };

static void take_reply(ApiRequest *request, const QueryReply *reply)
{
    bool is_file = request->wants_file && reply->status == HTTP_OK;
    bool is_json = reply->status != 0 && !is_file && reply->body.size <= JSON_BYTES_MAX;
    cJSON *json = is_json ? cJSON_ParseWithOpts((const char *)reply->body.data, NULL, true) : NULL;

    if (is_file) {
        request->file = reply->body;
    } else if (reply->status == 0) {
        COPY_TEXT(request->problem, reply->sentence);
        request->needs_password = reply->reason == DISCONNECT_PASSWORD;
        request->changed_key =
            reply->reason == DISCONNECT_KEY_CHANGED ? reply->server_key : (Key){0};
    } else if (reply->status == HTTP_OK && json != NULL) {
        cJSON *old = request->json;
        request->json = json;
        json = old;
    } else {
        const char *error = json_text(json, "error");
        const char *fallback = reply->status == HTTP_OK ? "The server's answer makes no sense."
                                                        : "This server does not offer that.";
        COPY_TEXT(request->problem, error[0] != '\0' ? error : fallback);
    }
    cJSON_Delete(json);
}

void request_update(ApiRequest *request, Shell *shell)
{
    Destination *destination = &shell->destination;

    if (request->finished) {
        return;
    }
    if (request->query == NULL) {
        DestinationState server = destination_reach(destination);
        if (server.address == NULL) {
            request->finished = server.problem != NULL;
            COPY_TEXT(request->problem, request->finished ? server.problem : "");
            return;
        }
        /* Under the player's own key, which opens the private runs that they were in. */
        JoinDef ask = {.question = request->path,
                       .password = destination->password,
                       .identity = shell->key_file.seed};
        request->query =
            query_open(destination_transport(destination), server.address, &ask, shell->now);
    }
    const QueryReply *reply = query_update(request->query, shell->now);
    if (reply != NULL) {
        take_reply(request, reply);
        request->finished = true;
        request->finished_at = shell->now;
    }
}

void request_renew(ApiRequest *request)
{
    query_close(request->query);
    request->query = NULL;
    request->file = (Bytes){0};
    request->changed_key = (Key){0};
    request->finished = request->needs_password = false;
    request->problem[0] = '\0';
}

void request_close(ApiRequest *request)
{
    query_close(request->query);
    cJSON_Delete(request->json);
    *request = (ApiRequest){0};
}

static void release(MenuScreen *screen)
{
    request_close(&((RequestScreen *)screen)->request);
}

void *request_screen_open(Shell *shell, size_t size,
                          void (*lay_out)(MenuScreen *screen, Menu *menu, Shell *shell),
                          const char *path)
{
    RequestScreen *screen = menu_screen_open(shell, (MenuDef){size, lay_out, release});
    COPY_TEXT(screen->request.path, path);
    return screen;
}

bool request_screen_await(RequestScreen *screen)
{
    ApiRequest *request = &screen->request;
    Menu *menu = &screen->base.menu;
    Shell *shell = screen->base.screen.shell;

    if (screen->base.was_covered) {
        request_renew(request);
    }
    /* A new reply must not change the rows between a press and its handling. */
    if (!menu->pressed) {
        request_update(request, shell);
    }
    if (key_is_set(&request->changed_key)) {
        if (key_question_lay_out(menu, request->changed_key)) {
            query_trust_server(request->query);
            request_renew(request);
        }
        return false;
    }
    if (request->problem[0] != '\0') {
        menu_message(menu, request->problem);
        if (!menu_button(menu, request->needs_password ? "Enter password" : "Try again", "",
                         NULL)) {
            return false;
        }
        if (request->needs_password) {
            ask_password(&screen->base.screen, false, shell->destination.password);
        }
        request_renew(request);
        return false;
    }
    if (request->json != NULL || request->file.data != NULL) {
        return true;
    }
    menu_message(menu, request->wants_file ? "Fetching the replay" : "Asking the server");
    menu->busy = true;
    menu->leaving |= menu_button(menu, "Cancel", "", NULL);
    return false;
}

void menu_show_empty(Menu *menu, const char *message)
{
    menu_message(menu, message);
    menu->leaving |= menu_button(menu, "OK", "", NULL);
}

static const cJSON *member(const cJSON *object, const char *key)
{
    return cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, key) : NULL;
}

const char *json_text(const cJSON *object, const char *key)
{
    const char *text = cJSON_GetStringValue(member(object, key));
    return text != NULL ? text : "";
}

uint64_t json_count(const cJSON *object, const char *key)
{
    double number = cJSON_GetNumberValue(member(object, key));
    return number >= 0x1p64 ? UINT64_MAX : number >= 0 ? (uint64_t)number : 0;
}

bool json_flag(const cJSON *object, const char *key)
{
    return cJSON_IsTrue(member(object, key));
}

const cJSON *json_list(const cJSON *object, const char *key)
{
    const cJSON *list = key != NULL ? member(object, key) : object;
    return cJSON_IsArray(list) ? list : NULL;
}

const char *json_id(const cJSON *object, const char *key)
{
    const char *id = json_text(object, key);
    size_t length = strspn(id, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_");
    return id[length] == '\0' && length < ID_SIZE ? id : "";
}

void sidebar_add_players(Sidebar *sidebar, const cJSON *object)
{
    const cJSON *player = NULL;

    cJSON_ArrayForEach (player, json_list(object, "players")) {
        if (sidebar->count == SIDEBAR_LINE_MAX) {
            return;
        }
        sidebar_add(sidebar, LINE_PLAIN, json_text(player, "name"),
                    label_of("%" PRIu64, json_count(player, "score")).text);
    }
}
