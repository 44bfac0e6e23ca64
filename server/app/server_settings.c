#include "server/app/server_settings.h"

#include "proto/protocol.h"
#include "server/app/config_file.h"
#include "server/app/environment.h"
#include "server/app/public_names.h"
#include "server/store/store_saves.h"
#include "shared/places.h"
#include "shared/printable.h"

#include <arpa/inet.h>
#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    UNSET_PORT = UINT16_MAX + 1,
    SERVER_NAME_BYTES_MAX = 48,
    MOTD_BYTES_MAX = 200,
    BLOCKED_WORDS_BYTES_MAX = 4096
};

#define FIELD(name) offsetof(ServerSettings, name)

static const char *const log_formats[] = {"text", "json", NULL};

static const Option options[] = {
    {"name", OPTION_TEXT, FIELD(name), "TEXT", .help = "the server's, for the menus and the page"},
    {"motd", OPTION_TEXT, FIELD(motd), "TEXT", .help = "a message for whoever comes"},
    {"bind", OPTION_TEXT, FIELD(bind), "ADDRESS", "the IPv4 address to listen on",
     .preset = "0.0.0.0", .is_address = true},
    {"port", OPTION_WHOLE, FIELD(port), "PORT", "the game's UDP port; 0 picks a free one",
     .preset = "8448", .max = UINT16_MAX},
    {"web-bind", OPTION_TEXT, FIELD(web_bind), "ADDRESS",
     .help = "the address for browsers; :: gives IPv6 and IPv4 (default: --bind)",
     .is_address = true},
    {"web-port", OPTION_WHOLE_OR_WORD, FIELD(web_port), "PORT|off",
     "their TCP port; 0 picks a free one (default: --port)", .max = UINT16_MAX, .word = "off"},
    {"trusted-proxy", OPTION_TEXT, FIELD(trusted_proxy), "ADDRESSES",
     .help = "whose X-Forwarded-For to believe, such as 127.0.0.1,10.0.0.0/8 (default: nobody's)",
     .is_address = true},
    {"public-url", OPTION_TEXT, FIELD(public_url), "URL",
     .help = "the page's link, for invitations (default: the one that each player used)",
     .is_address = true},
    {"public-address", OPTION_TEXT, FIELD(public_address), "HOST[:PORT]",
     .help = "the same for the window; with --database, also its address in a fleet",
     .is_address = true},
    {"fleet-address", OPTION_TEXT, FIELD(fleet_address), "HOST[:PORT]",
     .help = "a fleet's one address, for invitations (default: --public-address)",
     .is_address = true},
    {"relay-address", OPTION_TEXT, FIELD(relay_address), "HOST[:PORT]",
     .help = "where a fleet's other servers reach --web-port (default: the public host)",
     .is_address = true},
    {"http-bind", OPTION_TEXT, FIELD(http_bind), "ADDRESS",
     "the IPv4 address for admin and metrics, with the page and the API", .preset = "127.0.0.1",
     .is_address = true},
    {"http-port", OPTION_WHOLE_OR_WORD, FIELD(http_port), "PORT|off",
     "their TCP port; 0 picks a free one", .preset = "8449", .max = UINT16_MAX, .word = "off"},
    {"admin", OPTION_SWITCH, FIELD(admin), "on|off", "the API's admin routes", .preset = "on"},
    {"mode", OPTION_MODE, FIELD(mode), "MODE", "what new rooms play", .preset = "endless"},
    {"level", OPTION_PATH, FIELD(level), "FILE",
     .help = "new rooms play this level, again and again, in place of a mode"},
    {"seed", OPTION_WHOLE_OR_WORD, FIELD(seed), "N|random|daily",
     "decides the waves; random gives each run its own, and daily each UTC day", .preset = "555",
     .max = UINT64_MAX, .word = "random", .second_word = "daily"},
    {"rank-random-seeds", OPTION_SWITCH, FIELD(rank_random_seeds),
     .help = "with --seed random, rank runs together whatever their seeds"},
    {"start-wave", OPTION_WHOLE, FIELD(start_wave), "N", "the wave that runs begin with",
     .preset = "1", .min = 1, .max = 1000000000},
    {"continue-campaign", OPTION_SWITCH, FIELD(continue_campaign),
     .help = "after a game over, a room's campaign begins again at the level reached"},
    {"lives", OPTION_WHOLE, FIELD(lives), "N", "for each player; 0 is unlimited", .preset = "3",
     .max = 99},
    {"room-size", OPTION_WHOLE, FIELD(room_size), "N", "players in one room", .preset = "8",
     .min = 1, .max = SEAT_MAX},
    {"max-clients", OPTION_WHOLE, FIELD(max_clients), "N", "players on the whole server",
     .preset = "256", .min = 1, .max = 4000},
    {"password", OPTION_TEXT, FIELD(password), "TEXT",
     .help = "what everybody must know to join (default: none)", .is_secret = true},
    {"password-file", OPTION_PATH, FIELD(password_file), "FILE",
     .help = "a file that holds the password"},
    {"blocked-words", OPTION_TEXT, FIELD(blocked_words), "WORD,...",
     .help = "what the names of players and rooms may not contain (default: nothing)"},
    {"min-protocol", OPTION_WHOLE, FIELD(min_protocol), "N",
     "2 refuses old clients, whose games are not encrypted", .preset = "1", .min = PROTOCOL_PLAIN,
     .max = PROTOCOL_NEWEST},
    {"levels", OPTION_PATH, FIELD(levels), "DIR",
     .help = "the game's content (default: the shipped levels)"},
    {"data", OPTION_PATH, FIELD(data), "DIR",
     .help = "the server's own folder; levels in its levels/ are offered too (default: "
             "$XDG_DATA_HOME/crownfire)"},
    {"log-format", OPTION_CHOICE, FIELD(log_format), "FORMAT", "of the lines on standard error",
     .preset = "text", .choices = log_formats},
    {"database", OPTION_TEXT, FIELD(database), "URL",
     .help = "a postgres:// database for scores, replays and bans (default: SQLite in --data)",
     .is_secret = true, .is_address = true},
    {"database-file", OPTION_PATH, FIELD(database_file), "FILE",
     .help = "a file that holds that URL"},
    {"storage-mib", OPTION_WHOLE, FIELD(storage_mib), "N", "the room for journals and replays",
     .preset = "1024", .min = 1, .max = 1 << 30},
    {"backup-hours", OPTION_DECIMAL, FIELD(backup_hours), "HOURS|off",
     "between backups to the folder's backups/; 0 takes none", .preset = "0", .max = 24 * 366,
     .word = "off"},
    {"backup-keep", OPTION_WHOLE, FIELD(backup_keep), "N", "how many of those to keep",
     .preset = "7", .min = 1, .max = 10000},
    {"config", OPTION_PATH, FIELD(config), "FILE", .help = "a JSON file of settings"},
    {"watch", OPTION_SWITCH, FIELD(watch),
     .help = "for authors: a saved change restarts runs at once"},
    {"start-at", OPTION_DECIMAL, FIELD(start_at_seconds), "SECONDS",
     "for authors: begin a level this far in", .preset = "0", .max = 24 * 60 * 60},
    {"drain-seconds", OPTION_WHOLE, FIELD(drain_seconds), "N",
     "in a fleet: how long SIGTERM waits for rooms that it cannot hand over", .preset = "540",
     .max = 86400},
    {"save-seconds", OPTION_WHOLE_OR_WORD, FIELD(save_seconds), "N|off",
     "in a fleet: save runs to the database this often, to outlive a crash", .preset = "off",
     .max = SAVE_SECONDS_MAX, .word = "off"},
    {"allocation-seconds", OPTION_WHOLE, FIELD(allocation_seconds), "N",
     "on Agones: how long an allocation waits for its players", .preset = "60", .min = 1,
     .max = 86400},
};

static const Usage usage = {
    .program = "crownfire-server",
    .summary = "Hosts Crownfire games. SIGHUP reloads the levels; SIGTERM and SIGINT stop it.",
    .epilogue = "Each option is also an environment variable (--room-size is CROWNFIRE_ROOM_SIZE)\n"
                "and a key in the --config file ({\"room-size\": 4}). A flag beats the\n"
                "environment, which beats the file. A switch takes on or off (--watch=off).",
    .options = options,
    .option_count = COUNT_OF(options),
};

static const char *keep(ServerSettings *settings, char *path)
{
    const char *kept = path == NULL ? NULL : arena_copy_text(&settings->texts, path);
    free(path);
    return kept;
}

static void check_address(const char *flag, const char *text)
{
    struct in_addr address;

    if (inet_pton(AF_INET, text, &address) != 1) {
        options_fail(&usage, "%s must be an IPv4 address, such as 127.0.0.1, not \"%.60s\"", flag,
                     text);
    }
}

static void check_endpoint(const char *flag, const char *text)
{
    if (text != NULL && !public_address_is_valid(text)) {
        options_fail(&usage,
                     "%s must be a name or an IPv4 address, with a :PORT or without, not \"%.60s\"",
                     flag, text);
    }
    if (text != NULL && fnmatch("0.0.0.0?(:*)", text, FNM_EXTMATCH) == 0) {
        options_fail(&usage, "%s is what others dial, so it cannot be 0.0.0.0", flag);
    }
}

static void check_web_settings(ServerSettings *settings)
{
    const char *url = settings->public_url;
    IpAddress address;

    settings->has_web_port = settings->web_port.whole != UNSET_PORT;
    if (settings->web_bind == NULL) {
        settings->web_bind = settings->bind;
    } else if (option_means_off(settings->web_bind)) {
        settings->web_port.is_word = true;
    } else if (!ip_address_parse(settings->web_bind, &address)) {
        options_fail(&usage,
                     "--web-bind must be an address, such as 127.0.0.1 or ::, not \"%.60s\"",
                     settings->web_bind);
    }
    if (settings->trusted_proxy != NULL &&
        !trusted_proxies_parse(&settings->trusted_proxies, settings->trusted_proxy)) {
        options_fail(&usage,
                     "--trusted-proxy must be up to %d addresses or networks, such as "
                     "127.0.0.1,10.0.0.0/8, not \"%.60s\"",
                     TRUSTED_PROXY_MAX, settings->trusted_proxy);
    }
    settings->public_url = url == NULL ? NULL : public_url_normalise(&settings->texts, url);
    if (url != NULL && settings->public_url == NULL) {
        options_fail(&usage,
                     "--public-url must be like https://example.org/game/, in at most %d ASCII "
                     "characters and with no query, not \"%.60s\"",
                     PUBLIC_URL_BYTES_MAX, url);
    }
    check_endpoint("--public-address", settings->public_address);
    check_endpoint("--fleet-address", settings->fleet_address);
    check_endpoint("--relay-address", settings->relay_address);
}

/* Its line breaks and tabs become spaces. NULL stays NULL. */
static const char *read_line(ServerSettings *settings, const char *flag, const char *text,
                             size_t bytes_max)
{
    if (text == NULL) {
        return NULL;
    }
    if (strlen(text) > bytes_max) {
        options_fail(&usage, "%s must be at most %zu bytes", flag, bytes_max);
    }
    char *line = arena_copy_text(&settings->texts, text);
    for (char *space = line; (space = strpbrk(space, "\t\r\n")) != NULL;) {
        *space = ' ';
    }
    if (strcmp(line, make_printable(arena_copy_text(&settings->texts, line))) != 0) {
        options_fail(&usage, "%s must be UTF-8, with no control characters", flag);
    }
    return line;
}

static void check_texts(ServerSettings *settings)
{
    char both[ANNOUNCEMENT_BYTES_MAX + 1];

    settings->name = read_line(settings, "--name", settings->name, SERVER_NAME_BYTES_MAX);
    settings->motd = read_line(settings, "--motd", settings->motd, MOTD_BYTES_MAX);
    (void)read_line(settings, "--blocked-words", settings->blocked_words, BLOCKED_WORDS_BYTES_MAX);
    settings->greeting = settings->name != NULL ? settings->name : settings->motd;
    if (settings->name != NULL && settings->motd != NULL) {
        (void)snprintf(both, sizeof both, "%s: %s", settings->name, settings->motd);
        settings->greeting = arena_copy_text(&settings->texts, both);
    }
}

/* Agones sets this one, so it has no flag. */
static void find_sidecar(ServerSettings *settings)
{
    static const Option port = {"AGONES_SDK_HTTP_PORT", OPTION_WHOLE, FIELD(agones_port), .min = 1,
                                .max = UINT16_MAX};
    const char *text = getenv(port.name);
    char problem[OPTION_PROBLEM_BYTES];

    if (text != NULL && text[0] != '\0' && !option_set(&port, text, settings, problem)) {
        options_fail(&usage, "%s %s", port.name, problem);
    }
}

bool server_settings_read(ServerSettings *settings, int argc, char **argv)
{
    *settings = (ServerSettings){.web_port = {.whole = UNSET_PORT}};
    settings->levels = keep(settings, places_shipped_levels());
    settings->data = keep(settings, places_data());

    SettingSources sources = {
        &usage, settings, &settings->texts, {options_parse(&usage, argc, argv, settings).given}};
    sources.rows[SOURCE_ENVIRONMENT] =
        environment_read(&usage, sources.rows[SOURCE_FLAG], settings, &settings->texts);
    log_set_format(settings->log_format); /* set early, for errors in the config file */
    if (settings->config != NULL &&
        !config_file_read(settings->config, &sources, &(ServerSettings){0}, &settings->rooms)) {
        return false;
    }
    log_set_format(settings->log_format);
    if (option_means_off(settings->http_bind)) {
        settings->http_port.is_word = true;
    } else {
        check_address("--http-bind", settings->http_bind);
    }
    check_address("--bind", settings->bind);
    check_web_settings(settings);
    check_texts(settings);
    find_sidecar(settings);
    environment_log_mistakes(&usage);
    if (!setting_sources_read_secrets(&sources)) {
        return false;
    }
    if (!settings->save_seconds.is_word && settings->save_seconds.whole > 0 &&
        !server_settings_join_fleet(settings)) {
        options_fail(&usage, "--save-seconds needs a fleet: give --database and --public-address");
    }
    setting_sources_log(&sources);
    return true;
}

bool server_settings_join_fleet(const ServerSettings *settings)
{
    return settings->database != NULL &&
           (settings->public_address != NULL || settings->agones_port != 0);
}

void server_settings_free(ServerSettings *settings)
{
    arena_free(&settings->texts);
}
