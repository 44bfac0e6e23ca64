/* request.h: something that a menu asks of the shell's destination. No reply is to be trusted. */
#pragma once

#include "client/screens/screen.h"
#include "client/session/query.h"

#include <cJSON.h>

enum { PATH_SIZE = 128, ID_SIZE = 65 };

/* Starts with its path, and otherwise as {0}. */
typedef struct ApiRequest {
    char path[PATH_SIZE];
    bool wants_file; /* rather than JSON */
    Query *query;
    bool finished;
    Microseconds finished_at;
    cJSON *json; /* the last good reply, which stays while a newer one is fetched */
    Bytes file;
    char problem[SENTENCE_BYTES];
    bool needs_password;
    Key changed_key; /* unset unless that is the problem */
} ApiRequest;

void request_update(ApiRequest *request, Shell *shell);
/* Asks again. */
void request_renew(ApiRequest *request);
void request_close(ApiRequest *request);

/* A menu that shows one request. */
typedef struct RequestScreen {
    MenuScreen base;
    ApiRequest request;
} RequestScreen;

/* `size` is of a struct that starts with a RequestScreen. */
void *request_screen_open(Shell *shell, size_t size,
                          void (*lay_out)(MenuScreen *screen, Menu *menu, Shell *shell),
                          const char *path);
/* After menu_begin(). True if the reply is there; if not, it fills the menu with why. */
bool request_screen_await(RequestScreen *screen);
/* For a reply with nothing in it. */
void menu_show_empty(Menu *menu, const char *message);

/* Each takes anything, and gives "", 0, false or NULL for what is missing or of another type. */
const char *json_text(const cJSON *object, const char *key);
uint64_t json_count(const cJSON *object, const char *key);
bool json_flag(const cJSON *object, const char *key);
/* With a NULL key, `object` itself. */
const cJSON *json_list(const cJSON *object, const char *key);
/* Only what is safe in a path and a file's name. */
const char *json_id(const cJSON *object, const char *key);

/* A line for each of the object's "players". */
void sidebar_add_players(Sidebar *sidebar, const cJSON *object);
