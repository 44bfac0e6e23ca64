#include "tools/commands/server_location.h"

#include "server/app/config_file.h"
#include "server/app/environment.h"
#include "shared/numbers.h"
#include "shared/places.h"

#include <stdlib.h>

#define FIELD(name) .offset = offsetof(ServerLocation, name)

enum { ROW_CONFIG, ROW_DATA, DATABASE_ROWS = 2, DEFAULT_HTTP_PORT = 8449 };

/* The database comes last, so that a command that has no use for it need not read its secret. */
static const Option options[] = {
    [ROW_CONFIG] = {"config", OPTION_PATH, FIELD(config)},
    [ROW_DATA] = {"data", OPTION_PATH, FIELD(data)},
    {"http-bind", OPTION_TEXT, FIELD(http_bind), .is_address = true},
    {"http-port", OPTION_WHOLE_OR_WORD, FIELD(http_port), .max = UINT16_MAX, .word = "off"},
    {"database", OPTION_TEXT, FIELD(database), .is_secret = true, .is_address = true},
    {"database-file", OPTION_PATH, FIELD(database_file)},
};

bool server_location_read(ServerLocation *location, const char *program, LocationScope scope)
{
    Usage usage = {
        .program = program,
        .options = options,
        .option_count = COUNT_OF(options) - (scope == LOCATION_WITH_DATABASE ? 0 : DATABASE_ROWS),
    };
    uint64_t given = (uint64_t)(location->config != NULL) << ROW_CONFIG |
                     (uint64_t)(location->data != NULL) << ROW_DATA;
    SettingSources sources = {&usage, location, &location->texts, {given}};

    if (location->data == NULL) {
        char *usual = places_data();
        location->data = arena_copy_text(&location->texts, usual == NULL ? "." : usual);
        free(usual);
    }
    location->http_bind = "127.0.0.1";
    location->http_port.whole = DEFAULT_HTTP_PORT;
    sources.rows[SOURCE_ENVIRONMENT] = environment_read(&usage, given, location, &location->texts);
    return (location->config == NULL ||
            config_file_read(location->config, &sources, &(ServerLocation){0}, NULL)) &&
           setting_sources_read_secrets(&sources);
}
