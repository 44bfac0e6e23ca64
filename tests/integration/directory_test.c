#include "tests/support/fleet_fixture.h"
#include "tests/support/web.h"

TEST(friends_who_dial_three_servers_meet_in_one_room)
{
    FleetFixture *fleet = *state;

    fleet_start_all(fleet, NULL);
    fleet_join(fleet, 1, (JoinDef){.name = "Ann", .room = "Attic"});
    fleet_join(fleet, 0, (JoinDef){.name = "Bob", .room = "attic"});
    fleet_join(fleet, 2, (JoinDef){.name = "Cy", .room = "ATTIC"});
    assert_int_equal(fleet_holder(fleet, "Attic"), 1);
    assert_int_equal(fleet_players(fleet, 1), 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FLEET_TEST(friends_who_dial_three_servers_meet_in_one_room),
    };
    return RUN_WITH_POSTGRES(tests);
}
