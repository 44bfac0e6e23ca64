/* Two computers on a cable: two network namespaces of the test's own, with no way out. */
#include "shared/files.h"
#include "tests/support/cockpit.h"

#include <fcntl.h>
#include <sched.h>
#include <stdlib.h>
#include <unistd.h>

#define NEAR_IP "192.0.2.1"
#define FAR_IP "192.0.2.2"
#define SHELL_WITH_IP(script) WORDS("/bin/sh", "-ec", "PATH=/usr/sbin:/usr/bin:/sbin:/bin; " script)

typedef struct Cable {
    int near, far; /* namespaces; the client is in the near one */
} Cable;

static bool write_text(const char *path, const char *text)
{
    return file_write(path, (Bytes){(const uint8_t *)text, strlen(text)});
}

static bool become_root_of_own_namespaces(void)
{
    char map[32];

    (void)snprintf(map, sizeof map, "0 %u 1", geteuid());
    return geteuid() == 0 || (unshare(CLONE_NEWUSER) == 0 && write_text("/proc/self/uid_map", map));
}

/* The test is in it from then on. */
static int make_namespace(void)
{
    if (!become_root_of_own_namespaces() || unshare(CLONE_NEWNET) != 0) {
        skip();
    }
    return open("/proc/thread-self/ns/net", O_RDONLY);
}

static void enter(int space)
{
    assert_int_equal(setns(space, CLONE_NEWNET), 0);
}

static Cable lay_cable(Cockpit *cockpit)
{
    Venue *venue = cockpit->venue;
    Cable cable = {.far = make_namespace()};

    cable.near = make_namespace();
    venue->variables[0] = venue_format(venue, "FAR=/proc/self/fd/%d", cable.far);
    if (venue_run(venue, SHELL_WITH_IP("ip link add near type veth peer name far netns $FAR"))
            ->status != 0) {
        skip();
    }
    assert_int_equal(venue_run(venue, SHELL_WITH_IP("ip address add " NEAR_IP "/24 dev near;"
                                                    "ip link set near up; ip link set lo up"))
                         ->status,
                     0);
    enter(cable.far);
    assert_int_equal(venue_run(venue, SHELL_WITH_IP("ip address add " FAR_IP "/24 dev far;"
                                                    "ip link set far up"))
                         ->status,
                     0);
    enter(cable.near);
    cockpit->in_real_time = true;
    return cable;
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
    Cockpit *cockpit = *state;
    Cable cable = lay_cable(cockpit);

    enter(cable.far);
    cockpit->venue->server = venue_start(
        cockpit->venue, WORDS("crownfire-server", "--bind", "0.0.0.0", "--http-port", "off"));
    enter(cable.near);
    cockpit_launch(cockpit, (Launch){0});
    cockpit_choose_on_title(cockpit, "Join a game");
    cockpit_pass_ms(cockpit, 1200);
    assert_int_equal(datagrams_sent(), 0);

    cockpit_choose(cockpit, "Find LAN games");
    UNTIL(cockpit, cockpit_shows(cockpit, FAR_IP));
    assert_true(datagrams_sent() > 0);
    cockpit_choose(cockpit, FAR_IP);
    cockpit_choose(cockpit, "Play now");
    UNTIL(cockpit, cockpit_view(cockpit) != NULL);
}

static void with_no_network_the_search_says_so(void **state)
{
    Cockpit *cockpit = *state;

    (void)close(make_namespace());
    cockpit_launch(cockpit, (Launch){0});
    cockpit_choose_on_title(cockpit, "Join a game");
    cockpit_choose(cockpit, "Find LAN games");
    assert_true(cockpit_says(cockpit, "This computer is on no network."));
}

static void a_game_played_here_is_open_to_the_lan_only_once_the_player_says_so(void **state)
{
    Cockpit *cockpit = *state;
    Cable cable = lay_cable(cockpit);
    Venue *venue = cockpit->venue;

    cockpit_launch(cockpit, (Launch){0});
    cockpit_choose_on_title(cockpit, "Play here");
    cockpit_choose(cockpit, "Start");
    UNTIL(cockpit, cockpit_view(cockpit) != NULL);
    Process *sockets = venue_run(venue, SHELL_WITH_IP("ss -Huln"));
    assert_mentions(process_output(sockets), "127.0.0.1:");
    assert_int_equal(
        venue_run(venue, SHELL_WITH_IP("test -z \"$(ss -Huln not src 127.0.0.1)\""))->status, 0);

    cockpit_press(cockpit, SDL_SCANCODE_ESCAPE);
    cockpit_choose(cockpit, "Leave");
    cockpit_choose(cockpit, "Open to LAN");
    push_wheel(-10);
    cockpit_choose(cockpit, "Start");
    UNTIL(cockpit, cockpit_says(cockpit, NEAR_IP));

    enter(cable.far);
    venue_start(venue, WORDS("crownfire-tool", "bot", NEAR_IP, "--seconds", "30"));
    enter(cable.near);
    UNTIL(cockpit, cockpit_says(cockpit, "bot1"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        COCKPIT_TEST(the_search_is_silent_until_it_is_opened_and_then_leads_into_a_game),
        COCKPIT_TEST(with_no_network_the_search_says_so),
        COCKPIT_TEST(a_game_played_here_is_open_to_the_lan_only_once_the_player_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
