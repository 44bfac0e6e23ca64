/* routes.h: what answers each path. The table is in api.c, and docs/api.md describes them. */
#pragma once

#include "server/ops/api.h"

/* False after ending the call with the store's problem. */
bool call_check_store(Call *call, const StoreAnswer *answer);

/* True if it came by the public port of a server that has a password. */
bool call_lacks_password(const Call *call);

void route_page(Call *call);
void route_play_page(Call *call);
/* False if the build left it out. */
bool has_browser_client(void);
void route_metrics(Call *call);

void route_health(Call *call);
void route_server(Call *call);
void route_rooms(Call *call);
void route_levels(Call *call);

void route_boards(Call *call);
void route_scores(Call *call);
void route_runs(Call *call);
void route_run(Call *call);
void route_replay(Call *call);

void route_players(Call *call);
void route_visitors(Call *call);
void route_crew(Call *call);
void route_remove_run(Call *call);
void route_erase(Call *call);
void route_kick(Call *call);
void route_bans(Call *call);
void route_ban(Call *call);
void route_unban(Call *call);
void route_announce(Call *call);
void route_close(Call *call);
void route_reload(Call *call);
void route_upload(Call *call);
void route_backup(Call *call);
