#include "server/journal/content_bundle.h"
#include "server/sim/commands.h"
#include "tests/support/level_fixture.h"

#include <string.h>

static void every_kind_of_command_has_a_row_and_a_name(void **state)
{
    (void)state;
    for (CommandKind kind = 0; kind < COMMAND_KIND_COUNT; kind++) {
        assert_non_null(command_types[kind].run);
        assert_non_null(command_name(kind));
    }
}

static void a_command_that_holds_more_than_its_row_lists_is_refused(void **state)
{
    Stage stage = *level_fixture_load(*state, "[{'type':'WaitForKills','timestamp':1,'kills':7}]");
    Command command;

    memcpy(&command, stage.commands, sizeof command);
    stage.commands = &command;
    ContentBundle *bundle = content_bundle_from_stages(&stage, 1);
    assert_int_equal(bundle->stages->commands->kills, 7);
    content_bundle_release(bundle);

    command.kind = COMMAND_WAIT_UNTIL_CLEAR;
    assert_null(content_bundle_from_stages(&stage, 1));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_command_has_a_row_and_a_name),
        LEVEL_FIXTURE_TEST(a_command_that_holds_more_than_its_row_lists_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
