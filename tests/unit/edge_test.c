/* The limits that every transport shares, shown on the in-memory link. */
#include "server/rooms/lobby_admin.h"
#include "tests/support/rig_fixture.h"

#define MS(count) ((count)*TICKS_PER_SECOND / 1000)

static RigPlayer *join_from(Rig *rig, const char *text)
{
    IpAddress address;

    assert_true(ip_address_parse(text, &address));
    return rig_join_from(rig, address, &(JoinDef){0}, SKILL_RANDOM, PERFECT_LINK);
}

TEST(an_address_that_connects_too_often_waits_and_others_do_not)
{
    Rig *rig = shipped_rig(default_lobby());

    for (int i = 0; i < CONNECTS_PER_SECOND; i++) {
        RigPlayer *player = join_from(rig, "2001:db8::1");
        assert_true(player->connected);
        rig_leave(rig, player);
    }
    assert_false(join_from(rig, "2001:db8::1")->connected);
    /* Any one address may happen to share its allowance. */
    assert_true(join_from(rig, "2001:db8:1::1")->connected ||
                join_from(rig, "2001:db8:2::1")->connected);
    rig_run(rig, 1);
    assert_true(join_from(rig, "2001:db8::1")->connected);
    rig_destroy(rig);
}

TEST(the_host_sees_an_ipv6_players_address)
{
    Rig *rig = shipped_rig(default_lobby());
    char text[IP_ADDRESS_TEXT_BYTES];
    RoomReport room;

    join_from(rig, "2001:db8::7");
    rig_run(rig, MS(250));
    lobby_report_room(rig_lobby(rig), 0, &room);
    assert_string_equal(ip_address_format(room.people[0].address, text), "2001:db8::7");
    rig_destroy(rig);
}

TEST(a_peer_that_is_not_heard_from_is_given_up)
{
    Rig *rig = shipped_rig(default_lobby());
    RigPlayer *player = rig_arrive(rig, (JoinDef){0});

    player->is_unreachable = true;
    rig_run(rig, MS(SILENCE_MAX_MS));
    assert_true(player->connected);
    rig_run(rig, SECONDS(2));
    assert_false(player->connected);
    assert_int_equal(player->reason, DISCONNECT_LOST);
    assert_int_equal(lobby_status(rig_lobby(rig)).players, 0);
    assert_true(edge_is_idle(rig_edge(rig)));
    rig_destroy(rig);
}

TEST(a_peer_whose_backlog_stands_still_is_too_slow)
{
    Rig *rig = shipped_rig(default_lobby());
    RigPlayer *player = rig_arrive(rig, (JoinDef){0});

    player->link.round_trip_ms = 4 * BACKLOG_STALL_MS;
    assert_true(lobby_announce(rig_lobby(rig), NULL, "hello"));
    rig_run(rig, MS(BACKLOG_STALL_MS) - SECONDS(1));
    assert_true(player->connected);
    rig_run(rig, SECONDS(2));
    assert_int_equal(player->reason, DISCONNECT_TOO_SLOW);
    rig_destroy(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_address_that_connects_too_often_waits_and_others_do_not),
        cmocka_unit_test(the_host_sees_an_ipv6_players_address),
        cmocka_unit_test(a_peer_that_is_not_heard_from_is_given_up),
        cmocka_unit_test(a_peer_whose_backlog_stands_still_is_too_slow),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
