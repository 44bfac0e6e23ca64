/* browser.h: what this folder's files share. A page has one shell at a time. */
#pragma once

#include "client/screens/replay_player.h"
#include "client/session/client_transport.h"

/* A file that is kept only in memory. */
#define DRAFT_PATH "the settings"

extern Shell *page_shell;
extern Sidebar page_sidebar; /* as last drawn */
/* NULL unless a replay is open. */
extern ReplayPlayer *page_replay;

extern const ClientTransport page_socket_transport;

void outputs_attach(Feedback *feedback);
/* The picture for when there is no game. */
void draw_backdrop(Screen *screen, Frame *frame, Sidebar *sidebar);
