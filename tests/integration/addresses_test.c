/* Servers and names with several addresses, in a network namespace of the test's own. */
#include "client/net/status_probe.h"
#include "server/net/transports.h"
#include "tests/support/net_namespace.h"
#include "tests/support/server_fixture.h"

#include <arpa/inet.h>
#include <netdb.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#define NAME "games.example"

/* Where NAME leads. The lookup's thread reads it. */
static const char *const *_Atomic name_leads_to;

typedef struct Entry {
    struct addrinfo info;
    struct sockaddr_in address;
} Entry;

/* Stands in for the system's resolver, so that a name can change. */
/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): libc's are reserved */
int getaddrinfo(const char *name, const char *service, const struct addrinfo *hints,
                struct addrinfo **found)
{
    const char *const *numeric = WORDS(name);
    const char *const *ips = strcmp(name, NAME) == 0 ? name_leads_to : numeric;

    (void)service, (void)hints;
    if (ips == NULL) {
        return EAI_NONAME;
    }
    Entry *entries = allocate(ADDRESS_IP_MAX, sizeof *entries);
    for (int i = 0; ips[i] != NULL; i++) {
        entries[i].address.sin_addr.s_addr = inet_addr(ips[i]);
        entries[i].info.ai_addr = (struct sockaddr *)&entries[i].address;
        entries[i].info.ai_next = ips[i + 1] != NULL ? &entries[i + 1].info : NULL;
    }
    *found = &entries->info;
    return 0;
}

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): libc's are reserved */
void freeaddrinfo(struct addrinfo *list)
{
    free(list);
}

static ServerFixture *isolate(void **state)
{
    (void)close(net_namespace_make());
    assert_int_equal(server_fixture_run(*state, SHELL_WITH_IP("ip link set lo up"))->status, 0);
    return *state;
}

static void aim_at(ServerFixture *fixture, const char *host)
{
    char problem[SENTENCE_BYTES];

    assert_true(address_parse(&fixture->address, host, problem));
    assert_true(address_resolve(&fixture->address, problem));
}

static Process *serve_on(ServerFixture *fixture, const char *ip)
{
    Process *server = server_fixture_start(
        fixture, WORDS("crownfire-server", "--bind", ip, "--data", ip, "--lives", "0"));

    AWAIT(fixture, strstr(process_output(server), "UDP") != NULL);
    return server;
}

static void a_server_on_every_address_is_joined_on_each_of_them_at_once(void **state)
{
    static const char *const ips[] = {"127.0.0.2", "127.0.0.1", "127.0.0.3"};
    ServerFixture *fixture = isolate(state);

    if (!UDP_BATCHING) {
        skip();
    }
    fixture->server = serve_on(fixture, "0.0.0.0");
    for (size_t i = 0; i < COUNT_OF(ips); i++) {
        aim_at(fixture, ips[i]);
        server_fixture_join(fixture, (JoinDef){0});
    }
    for (size_t i = 0; i < COUNT_OF(ips); i++) {
        server_fixture_assert_undisturbed(fixture, &fixture->players[i]);
        assert_int_equal(session_reconnects(fixture->players[i].session), 0);
    }

    /* A connected socket, like a router, takes a reply only from the address that it sent to. */
    int asker = socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK, 0);
    struct sockaddr_in second = {AF_INET, htons(DEFAULT_PORT), {inet_addr(ips[0])}, {0}};
    uint8_t datagram[STATUS_DATAGRAM_BYTES];
    status_request_write(datagram, 1);
    assert_int_equal(connect(asker, (struct sockaddr *)&second, sizeof second), 0);
    assert_int_equal(send(asker, datagram, sizeof datagram, 0), sizeof datagram);
    AWAIT(fixture, recv(asker, datagram, sizeof datagram, 0) > 0);
    (void)close(asker);
}

/* This program has the transport without batching. */
static bool warns_without_batching(const char *bind)
{
    FILE *log = tmpfile();
    int errors = dup(STDERR_FILENO);
    char text[4096] = "";

    (void)dup2(fileno(log), STDERR_FILENO);
    Transport *udp = udp_transport_open(&(TransportDef){.bind = bind, .max_clients = 1});
    (void)dup2(errors, STDERR_FILENO);
    udp->ops->destroy(udp);
    assert_true(pread(fileno(log), text, sizeof text - 1, 0) >= 0);
    (void)close(errors);
    (void)fclose(log);
    return strstr(text, "--bind") != NULL;
}

static void a_server_that_cannot_choose_its_address_warns_if_it_has_several(void **state)
{
    ServerFixture *fixture = isolate(state);

    server_fixture_run(fixture, SHELL_WITH_IP("ip address add 192.0.2.1/32 dev lo"));
    assert_false(warns_without_batching("0.0.0.0"));
    server_fixture_run(fixture, SHELL_WITH_IP("ip address add 192.0.2.2/32 dev lo"));
    assert_true(warns_without_batching("0.0.0.0"));
    assert_false(warns_without_batching("192.0.2.2"));
}

static void a_name_is_reached_when_only_its_last_address_answers(void **state)
{
    /* The first has no route, so that sending fails. */
    static const char *const ips[] = {"192.0.2.9", "127.0.0.4", "127.0.0.3", "127.0.0.2", NULL};
    ServerFixture *fixture = isolate(state);

    fixture->server = serve_on(fixture, "127.0.0.2");
    name_leads_to = ips;
    aim_at(fixture, NAME);
    server_fixture_assert_undisturbed(fixture, server_fixture_join(fixture, (JoinDef){0}));
    assert_int_equal(server_fixture_status(fixture, "players"), 1);
}

static void a_player_follows_a_name_that_moves_and_was_unknown_for_a_while(void **state)
{
    static const char *const before[] = {"127.0.0.2", NULL}, *const after[] = {"127.0.0.3", NULL};
    ServerFixture *fixture = isolate(state);

    fixture->server = serve_on(fixture, before[0]);
    name_leads_to = before;
    aim_at(fixture, NAME);
    Player *player = server_fixture_join(fixture, (JoinDef){.room = "den"});

    name_leads_to = NULL;
    assert_int_equal(server_fixture_end_server(fixture, SIGTERM), 0);
    /* With the same data folder, as a host has whose address has changed. */
    fixture->server = server_fixture_start(
        fixture, WORDS("crownfire-server", "--bind", after[0], "--data", before[0]));
    server_fixture_pass_ms(fixture, 2500);
    assert_int_equal(session_state(player->session), SESSION_RECONNECTING);

    name_leads_to = after;
    AWAIT(fixture, session_reconnects(player->session) > 0);
    assert_string_equal(player_view(player)->room, "den");
}

static void a_redial_prefers_the_server_that_has_the_seat(void **state)
{
    static const char *const ips[] = {"127.0.0.3", "127.0.0.2", NULL};
    ServerFixture *fixture = isolate(state);

    fixture->server = serve_on(fixture, ips[1]);
    name_leads_to = ips;
    aim_at(fixture, NAME);
    Player *player = server_fixture_join(fixture, (JoinDef){0});
    serve_on(fixture, ips[0]);

    process_signal(fixture->server, SIGSTOP);
    AWAIT(fixture, !player_is_playing(player));
    process_signal(fixture->server, SIGCONT);
    AWAIT(fixture, player_is_playing(player));
    aim_at(fixture, ips[0]);
    assert_int_equal(server_fixture_status(fixture, "players"), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SERVER_FIXTURE_TEST(a_server_on_every_address_is_joined_on_each_of_them_at_once),
        SERVER_FIXTURE_TEST(a_server_that_cannot_choose_its_address_warns_if_it_has_several),
        SERVER_FIXTURE_TEST(a_name_is_reached_when_only_its_last_address_answers),
        SERVER_FIXTURE_TEST(a_player_follows_a_name_that_moves_and_was_unknown_for_a_while),
        SERVER_FIXTURE_TEST(a_redial_prefers_the_server_that_has_the_seat),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
