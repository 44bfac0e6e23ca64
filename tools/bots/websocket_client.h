/* websocket_client.h: a client transport that reaches a server as a browser does, without TLS. */
#pragma once

#include "client/session/client_transport.h"

#include <sys/socket.h>

enum { WEBSOCKET_BASE_PATH_BYTES = 256 };

/* Must stay in place while its sessions last. */
typedef struct WebSocketClient {
    ClientTransport transport;
    Address address; /* to pass to session_open() */
    char base_path[WEBSOCKET_BASE_PATH_BYTES];
    struct sockaddr_storage remote;
    socklen_t remote_size;
} WebSocketClient;

/* Takes the page's link, as http:// or ws://. On false, `problem` is a sentence. */
bool websocket_client_parse(WebSocketClient *client, const char *url,
                            char problem[static SENTENCE_BYTES]);
/* May wait for DNS. On false, `problem` is a sentence. */
bool websocket_client_resolve(WebSocketClient *client, char problem[static SENTENCE_BYTES]);
