#include "server/app/outreach.h"

#include "shared/places.h"

#include <stdlib.h>

static void reload(void *reloader)
{
    reloader_request(reloader);
}

static void on_reloaded(void *api, bool is_sound, const Report *report)
{
    api_reloaded(api, is_sound, report);
}

static bool admit_admin(Outreach *outreach, const char *data)
{
    char *path = places_join(data, TOKEN_FILE);
    bool is_ready = token_prepare(path, outreach->token);

    free(path);
    outreach->api.admin_token = is_ready ? outreach->token : NULL;
    return is_ready;
}

static bool open_http(Outreach *outreach, const Settings *settings, uv_loop_t *loop)
{
    if (settings->admin == ADMIN_ON && !admit_admin(outreach, settings->data)) {
        return false;
    }
    outreach->http =
        http_open(loop, &outreach->api, settings->http_bind, (uint16_t)settings->http_port.whole);
    return outreach->http != NULL;
}

static bool join_fleet(Outreach *outreach, const Settings *settings, uv_loop_t *loop)
{
    outreach->agones = agones_start(&(AgonesDef){
        .loop = loop,
        .lobby = outreach->api.lobby,
        .port = (uint16_t)settings->agones_port,
        .hold_ms = settings->allocation_seconds * 1000,
    });
    return outreach->agones != NULL;
}

bool outreach_start(Outreach *outreach, const Settings *settings, const Engine *engine,
                    Reloader *reloader, Store *store)
{
    uv_loop_t *loop = engine->timer.loop;

    outreach->api = (Api){
        .lobby = engine->lobby,
        .store = store,
        .gate = engine->gate,
        .tick_times = &engine->times,
        .max_clients = (int)settings->max_clients,
        .context = reloader,
        .reload = reload,
    };
    reloader->listener = (ReloadListener){&outreach->api, on_reloaded};
    lobby_set_desk(engine->lobby, api_desk(&outreach->api));
    return (settings->http_port.is_word || open_http(outreach, settings, loop)) &&
           (settings->agones_port == 0 || join_fleet(outreach, settings, loop));
}

void outreach_stop(Outreach *outreach)
{
    api_stop(&outreach->api);
    http_close(outreach->http);
    agones_stop(outreach->agones);
}

void outreach_finish(Outreach *outreach)
{
    agones_finish(outreach->agones);
}
