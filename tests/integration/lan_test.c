/* Two network namespaces of the test's own, joined by a veth pair and nothing else. */
#include "tests/support/client_fixture.h"
#include "tests/support/net_namespace.h"

#include <stdlib.h>
#include <unistd.h>

#define NEAR_IP "192.0.2.1"
#define FAR_IP "192.0.2.2"

typedef struct VethPair {
    int near, far; /* namespaces; the client is in the near one */
} VethPair;

static VethPair make_veth_pair(ClientFixture *ui)
{
    ServerFixture *fixture = ui->fixture;
    VethPair veth = {.far = net_namespace_make()};

    veth.near = net_namespace_make();
    fixture->variables[0] = server_fixture_format(fixture, "FAR=/proc/self/fd/%d", veth.far);
    if (server_fixture_run(fixture,
                           SHELL_WITH_IP("ip link add near type veth peer name far netns $FAR"))
            ->status != 0) {
        skip();
    }
    assert_int_equal(
        server_fixture_run(fixture, SHELL_WITH_IP("ip address add " NEAR_IP "/24 dev near;"
                                                  "ip link set near up; ip link set lo up"))
            ->status,
        0);
    net_namespace_enter(veth.far);
    assert_int_equal(
        server_fixture_run(fixture, SHELL_WITH_IP("ip address add " FAR_IP "/24 dev far;"
                                                  "ip link set far up"))
            ->status,
        0);
    net_namespace_enter(veth.near);
    ui->in_real_time = true;
    return veth;
}

/* By anything in this namespace, to anywhere. */
static long datagrams_sent(void)
{
    FILE *file = fopen("/proc/thread-self/net/snmp", "r");
    char line[1024];
    char count[32] = "";

    assert_non_null(file);
    /* The last such line has the numbers, under one that names them. */
    while (fgets(line, sizeof line, file) != NULL) {
        (void)sscanf(line, "Udp: %*s %*s %*s %31s", count);
    }
    (void)fclose(file);
    assert_in_range(count[0], '0', '9');
    return strtol(count, NULL, 10);
}

static void the_search_is_silent_until_it_is_opened_and_then_leads_into_a_game(void **state)
{
    ClientFixture *ui = *state;
    VethPair veth = make_veth_pair(ui);

    net_namespace_enter(veth.far);
    ui->fixture->server = server_fixture_start(
        ui->fixture, WORDS("crownfire-server", "--bind", "0.0.0.0", "--http-port", "off"));
    net_namespace_enter(veth.near);
    client_fixture_launch(ui, (Launch){0});
    client_fixture_choose_on_title(ui, "Join a game");
    client_fixture_pass_ms(ui, 1200);
    assert_int_equal(datagrams_sent(), 0);

    client_fixture_choose(ui, "Find LAN games");
    UNTIL(ui, client_fixture_shows(ui, FAR_IP));
    assert_true(datagrams_sent() > 0);
    client_fixture_choose(ui, FAR_IP);
    client_fixture_choose(ui, "Play now");
    UNTIL(ui, client_fixture_view(ui) != NULL);
}

static void with_no_network_the_search_says_so(void **state)
{
    ClientFixture *ui = *state;

    (void)close(net_namespace_make());
    client_fixture_launch(ui, (Launch){0});
    client_fixture_choose_on_title(ui, "Join a game");
    client_fixture_choose(ui, "Find LAN games");
    assert_true(client_fixture_says(ui, "This computer is on no network."));
}

static void a_game_played_here_is_open_to_the_lan_only_once_the_player_says_so(void **state)
{
    ClientFixture *ui = *state;
    VethPair veth = make_veth_pair(ui);
    ServerFixture *fixture = ui->fixture;

    client_fixture_launch(ui, (Launch){0});
    client_fixture_choose_on_title(ui, "Play here");
    client_fixture_choose(ui, "Start");
    UNTIL(ui, client_fixture_view(ui) != NULL);
    Process *sockets = server_fixture_run(fixture, SHELL_WITH_IP("ss -Huln"));
    assert_mentions(process_output(sockets), "127.0.0.1:");
    assert_int_equal(
        server_fixture_run(fixture, SHELL_WITH_IP("test -z \"$(ss -Huln not src 127.0.0.1)\""))
            ->status,
        0);

    client_fixture_press(ui, SDL_SCANCODE_ESCAPE);
    client_fixture_choose(ui, "Leave");
    client_fixture_choose(ui, "Open to LAN");
    push_wheel(-10);
    client_fixture_choose(ui, "Start");
    UNTIL(ui, client_fixture_says(ui, NEAR_IP));

    net_namespace_enter(veth.far);
    server_fixture_start(fixture, WORDS("crownfire-tool", "bot", NEAR_IP, "--seconds", "30"));
    net_namespace_enter(veth.near);
    UNTIL(ui, client_fixture_says(ui, "bot1"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CLIENT_FIXTURE_TEST(the_search_is_silent_until_it_is_opened_and_then_leads_into_a_game),
        CLIENT_FIXTURE_TEST(with_no_network_the_search_says_so),
        CLIENT_FIXTURE_TEST(a_game_played_here_is_open_to_the_lan_only_once_the_player_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
