/* raw_peer.h: loopback senders that are not our client, for showing the server bad input. */
#pragma once

#include "tests/support/server_fixture.h"

#include <enet/enet.h>

/* A non-blocking UDP socket on a free port of 127.0.0.1. */
ENetSocket raw_socket_open(void);
uint16_t raw_socket_port(ENetSocket socket);
void raw_socket_send(ENetSocket socket, const ServerFixture *fixture, Bytes datagram);

/* Has sent ENet's connect to the fixture's server, and read nothing. */
ENetPeer *raw_peer_dial(const ServerFixture *fixture, uint32_t connect_data);
/* The same, and waits until the connection is open. */
ENetPeer *raw_peer_connect(ServerFixture *fixture, uint32_t connect_data);
void raw_peer_send(ENetPeer *peer, Channel channel, Bytes packet, uint32_t enet_flags);
/* Waits for the server to end the connection, and frees the peer. */
uint32_t raw_peer_await_disconnect_reason(ServerFixture *fixture, ENetPeer *peer);
