/* raw_websocket.h: TCP connections to the fixture's server that send exactly the bytes given. */
#pragma once

#include "tests/support/server_fixture.h"

/* Blocking, and with a small receive buffer, so that one which is not read soon stalls. */
int raw_tcp_connect(uint16_t port);
void raw_tcp_send(int stream, const char *text);
/* Sends a request, and gives the start of whatever comes before the server hangs up. */
const char *raw_http_exchange(ServerFixture *fixture, uint16_t port, const char *request);

/* `headers` are more lines, each with its line end. Asserts that the handshake succeeds. */
int raw_websocket_open(ServerFixture *fixture, uint16_t port, const char *target,
                       const char *headers);
/* `first_byte` holds the frame's flags and opcode. */
void raw_websocket_send(int stream, uint8_t first_byte, Bytes payload);
/* Skips frames until a close, and gives its code. Asserts that the server then hangs up. */
int raw_websocket_await_close(ServerFixture *fixture, int stream);
