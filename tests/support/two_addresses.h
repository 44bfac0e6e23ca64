/* two_addresses.h: a server in a network namespace, which clients reach from two addresses. */
#pragma once

#include "tests/support/net_namespace.h"
#include "tests/support/server_fixture.h"

#include <unistd.h>

/* Whoever dials this address also comes from it. The fixture's own clients come from 127.0.0.1. */
#define SECOND_IP "192.0.2.1"

/* Makes the namespace, and waits until the server listens on its default port there. */
static inline void two_addresses_serve(ServerFixture *fixture, const char *max_clients)
{
    char problem[SENTENCE_BYTES];

    (void)close(net_namespace_make());
    const char *const *command =
        SHELL_WITH_IP("ip link set lo up; ip address add " SECOND_IP "/32 dev lo");
    assert_int_equal(server_fixture_run(fixture, command)->status, 0);
    fixture->server = server_fixture_start(fixture, WORDS("crownfire-server", "--bind", "0.0.0.0",
                                                          "--web-bind", "0.0.0.0", "--max-clients",
                                                          max_clients, "--lives", "0"));
    AWAIT(fixture, strstr(process_output(fixture->server), "UDP") != NULL);
    assert_true(address_parse(&fixture->address, "127.0.0.1", problem));
    assert_true(address_resolve(&fixture->address, problem));
}

static inline Address second_address(void)
{
    char problem[SENTENCE_BYTES];
    Address address;

    assert_true(address_parse(&address, SECOND_IP, problem) && address_resolve(&address, problem));
    return address;
}
