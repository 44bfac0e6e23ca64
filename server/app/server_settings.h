/* server_settings.h: what the host asks of the server, by flag, environment variable or file. */
#pragma once

#include "server/app/room_settings.h"
#include "server/ops/trusted_proxies.h"
#include "shared/log.h"
#include "shared/memory.h"
#include "shared/options.h"
#include "shared/status.h"

typedef struct ServerSettings {
    const char *name, *motd;   /* each may be NULL */
    const char *greeting;      /* both in one; NULL with neither */
    const char *blocked_words; /* may be NULL */
    RoomSettings rooms;
    const char *bind;
    uint64_t port;
    const char *web_bind;
    WholeOrWord web_port;      /* the word is "off" */
    bool has_web_port;         /* else it is the game's */
    const char *trusted_proxy; /* may be NULL */
    TrustedProxies trusted_proxies;
    const char *public_url;                                     /* may be NULL; ends in a slash */
    const char *public_address, *fleet_address, *relay_address; /* each may be NULL */
    const char *http_bind;
    WholeOrWord http_port; /* the word is "off" */
    bool admin;
    Mode mode;
    const char *level; /* may be NULL */
    WholeOrWord seed;  /* the words are "random" and "daily" */
    bool rank_random_seeds;
    uint64_t start_wave;
    bool continue_campaign;
    uint64_t lives;
    uint64_t room_size;
    uint64_t max_clients;
    const char *password, *password_file; /* each may be NULL */
    uint64_t min_protocol;
    const char *levels;
    const char *data; /* NULL for a user with no home */
    LogFormat log_format;
    const char *database, *database_file; /* each may be NULL */
    uint64_t storage_mib;
    double backup_hours;
    uint64_t backup_keep;
    const char *config;
    bool watch;
    double start_at_seconds;
    uint64_t agones_port; /* 0 outside a fleet */
    uint64_t drain_seconds, allocation_seconds;
    WholeOrWord save_seconds;
    Arena texts;
} ServerSettings;

/* Exits on wrong usage. False after logging what is wrong with a file. */
bool server_settings_read(ServerSettings *settings, int argc, char **argv);
/* Whether the server belongs in a fleet's directory. */
bool server_settings_join_fleet(const ServerSettings *settings);
void server_settings_free(ServerSettings *settings);
