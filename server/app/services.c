#include "server/app/services.h"

#include "shared/places.h"

#include <stdlib.h>

static void reload(void *reloader)
{
    reloader_request(reloader);
}

static void on_reloaded(void *api, bool is_valid, const Report *report)
{
    api_reloaded(api, is_valid, report);
}

static bool prepare_admin_token(Services *services, const char *data)
{
    char *path = places_join(data, TOKEN_FILE);
    bool is_ready = token_prepare(path, services->token);

    free(path);
    services->api.admin_token = is_ready ? services->token : NULL;
    return is_ready;
}

static bool open_listeners(Services *services, const ServerSettings *settings, uv_loop_t *loop)
{
    bool has_admin = settings->admin && !settings->http_port.is_word;

    return (!has_admin || prepare_admin_token(services, settings->data)) &&
           listeners_open(&services->listeners, settings, loop, &services->api);
}

static bool open_directory(Services *services, const ServerSettings *settings,
                           const TickLoop *tick_loop)
{
    Membership *membership = &services->membership;
    DirectoryDef def = {
        .loop = tick_loop->timer.loop, .lobby = tick_loop->lobby, .key = services->key};

    *membership = (Membership){.settings = settings,
                               .store = services->api.store,
                               .edge = tick_loop->edge,
                               .ports = &services->api.invitation};
    bool has_started = membership_start(membership, def);
    services->api.directory = membership->directory;
    services->api.handover = membership->handover;
    if (membership->directory != NULL) {
        services->api.relays = (Relays){def.loop, membership->directory, tick_loop->edge,
                                        .count_max = (int)settings->max_clients};
        relays_start(&services->api.relays);
    }
    return has_started;
}

static bool start_agones(Services *services, const ServerSettings *settings, uv_loop_t *loop)
{
    services->agones = agones_start(&(AgonesDef){
        .loop = loop,
        .lobby = services->api.lobby,
        .port = (uint16_t)settings->agones_port,
        .hold_ms = settings->allocation_seconds * 1000,
        .context = &services->membership,
        .learn_address = membership_learn_address,
    });
    return services->agones != NULL;
}

bool services_start(Services *services, const ServerSettings *settings, const TickLoop *tick_loop,
                    Reloader *reloader, Store *store)
{
    uv_loop_t *loop = tick_loop->timer.loop;

    services->api = (Api){
        .lobby = tick_loop->lobby,
        .store = store,
        .edge = tick_loop->edge,
        .tick_times = &tick_loop->times,
        .max_clients = (int)settings->max_clients,
        .has_password = settings->password != NULL,
        .name = settings->name,
        .motd = settings->motd,
        .loop = loop,
        .sources = &reloader->def.sources,
        .context = reloader,
        .reload = reload,
    };
    reloader->listener = (ReloadListener){&services->api, on_reloaded};
    lobby_set_query_handler(tick_loop->lobby, api_query_handler(&services->api));
    return open_listeners(services, settings, loop) &&
           open_directory(services, settings, tick_loop) &&
           (settings->agones_port == 0 || start_agones(services, settings, loop));
}

void services_stop(Services *services)
{
    handover_stop(services->membership.handover);
    directory_stop(services->membership.directory);
    relays_stop(&services->api.relays);
    api_stop(&services->api);
    listeners_close(&services->listeners);
    agones_stop(services->agones);
}

void services_close(Services *services)
{
    directory_close(services->membership.directory);
    services->api.directory = services->membership.directory = NULL;
}

void services_finish(Services *services)
{
    handover_destroy(services->membership.handover);
    agones_finish(services->agones);
}
