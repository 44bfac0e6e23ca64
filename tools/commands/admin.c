/* admin.c: a server's HTTP admin API, as commands. */
#include "server/content/level.h"
#include "server/content/pack_install.h"
#include "server/content/pack_make.h"
#include "server/content/pack_zip.h"
#include "server/ops/fetch.h"
#include "server/ops/token.h"
#include "shared/json/report.h"
#include "shared/log.h"
#include "shared/numbers.h"
#include "shared/options.h"
#include "shared/places.h"
#include "shared/printable.h"
#include "tools/commands/level_input.h"
#include "tools/commands/server_location.h"
#include "tools/commands/subcommands.h"

#include <cJSON.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { URL_BYTES = 1024, TIMEOUT_MS = 15000, SLOW_TIMEOUT_MS = 3600 * 1000 };

typedef struct AdminAction {
    const char *name;
    const char *method, *route;
    const char *operand; /* the body's key for it; WHO stands for what key_for() gives */
    bool takes_room, takes_reason, takes_duration;
    bool is_slow;
    bool sends_pack; /* which the operand names, in place of a JSON body */
} AdminAction;

static const AdminAction actions[] = {
    {"list", "GET", .route = "players"},
    {"visitors", "GET", .route = "visitors"},
    {"crew", "POST", "crew", .operand = "run"},
    {"kick", "POST", "kick", "WHO", .takes_reason = true},
    {"ban", "POST", "ban", "WHO", .takes_reason = true, .takes_duration = true},
    {"unban", "POST", "unban", "WHO", .takes_reason = true},
    {"bans", "GET", .route = "bans"},
    {"announce", "POST", "announce", "text", .takes_room = true},
    {"close", "POST", "close", .operand = "room"},
    {"remove-run", "POST", "remove-run", .operand = "run"},
    {"erase", "POST", "erase", "identity", .is_slow = true},
    {"reload", "POST", "reload", .is_slow = true},
    {"upload", "POST", "upload", "file", .is_slow = true, .sends_pack = true},
    {"backup", "POST", "backup", .is_slow = true},
};

typedef struct AdminOptions {
    const char *url, *config, *data, *token_file, *room, *reason, *duration;
} AdminOptions;

static const Option options[] = {
    {"url", OPTION_TEXT, offsetof(AdminOptions, url), "URL",
     .help = "the server's page (default: http://127.0.0.1:8449, or as its settings say)"},
    {"config", OPTION_PATH, offsetof(AdminOptions, config), "FILE",
     .help = "the server's settings file (default: as for the server)"},
    {"data", OPTION_PATH, offsetof(AdminOptions, data), "DIR",
     .help = "the server's folder, which holds the token (default: as for the server)"},
    {"token-file", OPTION_PATH, offsetof(AdminOptions, token_file), "FILE",
     .help = "a copy of the token, in place of --data"},
    {"room", OPTION_TEXT, offsetof(AdminOptions, room), "NAME", .help = "announce only there"},
    {"reason", OPTION_TEXT, offsetof(AdminOptions, reason), "TEXT",
     .help = "for the log and the list of bans"},
    {"for", OPTION_TEXT, offsetof(AdminOptions, duration), "TIME",
     .help = "how long a ban lasts, such as 30m, 12h or 7d (default: for ever)"},
};

static const Usage usage = {
    .program = "crownfire-tool admin",
    .operands = "ACTION [ARGUMENT]",
    .summary = "Oversees a running server, and prints its answer as lines of JSON.",
    .epilogue =
        "  list            who is connected, with identity and address\n"
        "  visitors        who has come lately, newest first\n"
        "  crew RUN        the names and identities in an ended run\n"
        "  kick WHO        drop a name, an identity or its start, an address or a range\n"
        "  ban WHO         the same, and keep them out\n"
        "  unban WHO       let them in again\n"
        "  bans            who is kept out\n"
        "  remove-run RUN  delete a run from its board and the lists, with its replay\n"
        "  erase IDENTITY  take a player's name and key out of all runs and replays\n"
        "  announce TEXT   show a message to the players\n"
        "  close ROOM      end a room, keeping its scores\n"
        "  reload          read the levels again\n"
        "  upload FILE     add a pack to its levels; a level or a campaign is packed first\n"
        "  backup          copy scores, replays and bans to a file on the server",
    .operands_min = 1,
    .operands_max = 2,
    .options = options,
    .option_count = COUNT_OF(options),
};

static const AdminAction *find_action(const Arguments *arguments, const AdminOptions *choices)
{
    const char *name = arguments->operands[0];

    for (const AdminAction *action = actions; action < actions + COUNT_OF(actions); action++) {
        if (strcmp(action->name, name) != 0) {
            continue;
        }
        if ((action->operand != NULL) != (arguments->operand_count == 2)) {
            options_fail(&usage, "%s takes %s argument", name, action->operand ? "one" : "no");
        }
        if (choices->room != NULL && !action->takes_room) {
            options_fail(&usage, "%s takes no --room", name);
        }
        if (choices->reason != NULL && !action->takes_reason) {
            options_fail(&usage, "%s takes no --reason", name);
        }
        if (choices->duration != NULL && !action->takes_duration) {
            options_fail(&usage, "%s takes no --for", name);
        }
        return action;
    }
    if (strcmp(name, "restore") == 0) {
        options_fail(&usage, "stop the server, and use 'crownfire-tool restore'");
    }
    options_fail(&usage, "unknown action \"%s\"", name);
}

static bool find_token(const AdminOptions *choices, const ServerLocation *location,
                       char token[static TOKEN_SIZE])
{
    if (choices->token_file != NULL) {
        return token_read(choices->token_file, token);
    }
    char *path = places_join(location->data, TOKEN_FILE);
    bool found = token_read(path, token);

    if (!found) {
        log_line(LOG_INFO, "run this as the server's user, and name its folder with --data, or its "
                           "settings with --config");
    }
    free(path);
    return found;
}

static bool write_url(const char *given, const ServerLocation *location, const AdminAction *action,
                      char url[static URL_BYTES])
{
    const char *host = location->http_bind;

    if (given != NULL) {
        int length = (int)strlen(given) - (given[strlen(given) - 1] == '/');
        (void)snprintf(url, URL_BYTES, "%.*s/api/v1/admin/%s", length, given, action->route);
    } else if (location->http_port.is_word || option_means_off(host)) {
        log_line(LOG_ERROR, "the server's settings turn off its HTTP port, which admin needs");
        return false;
    } else if (location->http_port.whole == 0) {
        log_line(LOG_ERROR, "the server picks its HTTP port, so give --url, as its log has it");
        return false;
    } else {
        (void)snprintf(url, URL_BYTES, "http://%s:%u/api/v1/admin/%s",
                       strcmp(host, "0.0.0.0") == 0 ? "127.0.0.1" : host,
                       (unsigned)location->http_port.whole, action->route);
    }
    return true;
}

/* False after logging why not. */
static bool find_server(const AdminOptions *choices, const AdminAction *action,
                        char url[static URL_BYTES], char token[static TOKEN_SIZE])
{
    ServerLocation location = {.config = choices->config, .data = choices->data};
    bool needs_no_settings = choices->url != NULL && choices->token_file != NULL;
    bool is_found = (needs_no_settings ||
                     server_location_read(&location, usage.program, LOCATION_WITHOUT_DATABASE)) &&
                    find_token(choices, &location, token) &&
                    write_url(choices->url, &location, action, url);

    arena_free(&location.texts);
    return is_found;
}

static bool consists_of(const char *text, const char *characters)
{
    return text[strspn(text, characters)] == '\0';
}

static const char *key_for(const char *who)
{
    enum { IDENTITY_DIGITS = 64 };
    bool is_v4 = strchr(who, '.') != NULL && consists_of(who, "0123456789./");
    bool is_v6 =
        strchr(who, ':') != strrchr(who, ':') && consists_of(who, "0123456789abcdefABCDEF:./");

    if (is_v4 || is_v6) {
        return "address";
    }
    return strlen(who) == IDENTITY_DIGITS && consists_of(who, "0123456789abcdefABCDEF") ? "identity"
                                                                                        : "who";
}

/* free() the result. */
static char *write_body(const AdminAction *action, const char *operand, const AdminOptions *choices)
{
    cJSON *body = cJSON_CreateObject();
    const char *key = action->operand;

    if (key != NULL) {
        if (strcmp(key, "WHO") == 0) {
            key = key_for(operand);
        }
        cJSON_AddStringToObject(body, key, operand);
    }
    if (choices->room != NULL) {
        cJSON_AddStringToObject(body, "room", choices->room);
    }
    if (choices->reason != NULL) {
        cJSON_AddStringToObject(body, "reason", choices->reason);
    }
    if (choices->duration != NULL) {
        cJSON_AddStringToObject(body, "for", choices->duration);
    }
    char *text = cJSON_PrintUnformatted(body);
    cJSON_Delete(body);
    return text;
}

static void print_line(const cJSON *json)
{
    char *text = cJSON_PrintUnformatted(json);
    puts(make_printable(text));
    free(text);
}

static const char *text_of(const cJSON *object, const char *key)
{
    const char *text = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(object, key));
    return text == NULL ? "" : text;
}

static void explain_refusal(const cJSON *answer)
{
    const cJSON *problem = NULL;

    cJSON_ArrayForEach (problem, cJSON_GetObjectItemCaseSensitive(answer, "problems")) {
        const char *place = text_of(problem, "place");
        const cJSON *count = cJSON_GetObjectItemCaseSensitive(problem, "count");
        char times[PROBLEM_TIMES_BYTES];
        log_line(strcmp(text_of(problem, "severity"), "error") == 0 ? LOG_ERROR : LOG_WARNING,
                 "%s: %s%s%s%s", text_of(problem, "file"), place, place[0] == '\0' ? "" : ": ",
                 text_of(problem, "cause"),
                 problem_times(count == NULL ? 1 : (size_t)count->valueint, times));
    }
    log_line(LOG_ERROR, "%s", text_of(answer, "error"));
}

static bool print_answer(const char *url, const Fetched *fetched)
{
    cJSON *answer = cJSON_Parse(fetched->body);
    bool succeeded = fetched->status == 200 && answer != NULL;

    if (succeeded && cJSON_IsArray(answer)) {
        for (const cJSON *item = answer->child; item != NULL; item = item->next) {
            print_line(item);
        }
    } else if (succeeded) {
        print_line(answer);
    } else if (fetched->status == 0) {
        log_line(LOG_ERROR, "no answer from %s: %s; is the server there, with HTTP on?", url,
                 fetched->problem);
    } else if (text_of(answer, "error")[0] != '\0') {
        explain_refusal(answer);
    } else {
        log_line(LOG_ERROR, "%s answered with %d, and not as Crownfire does", url, fetched->status);
    }
    cJSON_Delete(answer);
    return succeeded;
}

static bool read_pack(const char *path, Bytes *archive)
{
    Report report = {0};
    bool is_read = false;

    if (pack_has_suffix(path)) {
        is_read = pack_zip_read(path, archive, &report);
    } else {
        Catalogue *catalogue = level_input_catalogue(NULL, stderr);
        is_read = catalogue != NULL && pack_make(catalogue, path, archive, &report);
        catalogue_free(catalogue);
    }
    report_print(&report, stderr);
    report_free(&report);
    return is_read;
}

/* Every byte is escaped, which is as valid as only some. */
static void append_name(char url[static URL_BYTES], const char *path)
{
    char *name = level_id(path);
    size_t length = strlen(url);

    length += (size_t)snprintf(url + length, URL_BYTES - length, "?name=");
    for (size_t i = 0; name[i] != '\0' && i <= PACK_NAME_BYTES_MAX && length < URL_BYTES; i++) {
        length += (size_t)snprintf(url + length, URL_BYTES - length, "%%%02X", (uint8_t)name[i]);
    }
    free(name);
}

int command_admin(int argc, char **argv)
{
    AdminOptions choices = {0};
    Arguments arguments = options_parse(&usage, argc, argv, &choices);
    const AdminAction *action = find_action(&arguments, &choices);
    char token[TOKEN_SIZE];
    char url[URL_BYTES];

    if (!find_server(&choices, action, url, token)) {
        return EXIT_FAILURE;
    }
    Fetch request = {action->method, url, .token = token,
                     .timeout_ms = action->is_slow ? SLOW_TIMEOUT_MS : TIMEOUT_MS};
    char *body = NULL;

    if (action->sends_pack) {
        if (!read_pack(arguments.operands[1], &request.zip)) {
            return EXIT_FAILURE;
        }
        append_name(url, arguments.operands[1]);
    } else if (strcmp(action->method, "POST") == 0) {
        request.json = body = write_body(action, arguments.operands[1], &choices);
    }
    Fetched fetched = fetch(&request);
    bool succeeded = print_answer(url, &fetched);

    free(fetched.body);
    free(body);
    free((void *)request.zip.data);
    return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
