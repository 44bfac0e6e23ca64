#include "tests/support/scratch.h"
#include "tests/support/web.h"

#include <glob.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#define SCORES_DB "crownfire/scores.db"

static size_t count_files(ServerFixture *fixture, const char *pattern)
{
    glob_t found = {0};

    (void)glob(server_fixture_path(fixture, pattern), 0, NULL, &found);
    size_t count = found.gl_pathc;
    globfree(&found);
    return count;
}

static void stop(ServerFixture *fixture)
{
    assert_int_equal(server_fixture_end_server(fixture, SIGTERM), 0);
}

static const char *back_up(ServerFixture *fixture)
{
    return json_at(fixture, web_admin_output(fixture, WORDS("backup")), "path");
}

static void admin_finds_the_server_by_its_settings_file_and_prints_a_whole_path(void **state)
{
    ServerFixture *fixture = *state;
    Process *tool = &fixture->processes[fixture->process_count++];

    server_fixture_write(fixture, "etc/server.json", "{\"data\": \"../state\"}");
    server_fixture_serve(fixture, WORDS("--config", "etc/server.json"));
    /* Keys that it has no use for are not its business, even wrong ones. */
    server_fixture_write(
        fixture, "etc/server.json",
        server_fixture_format(fixture, "{\"data\": \"../state\", \"http-port\": %u, \"mode\": 7}",
                              web_port(fixture)));
    process_start(tool, fixture->folder, WORDS("crownfire-tool", "admin", "backup"),
                  WORDS("CROWNFIRE_CONFIG=etc/server.json\r"));
    AWAIT(fixture, process_has_ended(tool));
    assert_string_equal(process_errors(tool), "");

    const char *path = json_at(fixture, process_output(tool), "path");
    assert_int_equal(path[0], '/');
    assert_null(strstr(path, ".."));
    assert_mentions(path, "/state/backups/scores-");
    assert_int_equal(access(path, R_OK), 0);

    /* Here a variable beats the file, and leaves the port open to chance. */
    tool = server_fixture_run(
        fixture, WORDS("crownfire-tool", "admin", "--config", "etc/server.json", "list"));
    assert_int_equal(tool->status, 1);
    assert_mentions(process_errors(tool), "give --url");
}

static void scheduled_backups_replace_the_oldest_and_spare_the_hosts_own(void **state)
{
    ServerFixture *fixture = *state;

    server_fixture_write(fixture, "crownfire/backups/scores-20200101-000000-000-scheduled.db", "");
    server_fixture_write(fixture, "crownfire/backups/scores-20200101-000000-000.db", "");
    server_fixture_write(fixture, "crownfire/backups/scores-best-scheduled.db", "");
    server_fixture_serve(fixture, WORDS("--backup-hours", "0.00005", "--backup-keep", "2"));
    web_admin_output(fixture, WORDS("ban", "192.0.2.7"));
    int before = server_fixture_log_count(fixture, "backed up to /");
    AWAIT(fixture, server_fixture_log_count(fixture, "backed up to /") >= before + 3);
    stop(fixture);

    assert_int_equal(count_files(fixture, "crownfire/backups/*"), 4);
    assert_int_equal(count_files(fixture, "crownfire/backups/scores-2*-scheduled.db"), 2);
    assert_int_equal(count_files(fixture, "crownfire/backups/scores-2020*"), 1);
    assert_int_equal(unlink(server_fixture_path(fixture, SCORES_DB)), 0);
    assert_int_equal(
        server_fixture_run(fixture, WORDS("crownfire-tool", "restore", "latest"))->status, 0);
    assert_int_equal(
        sqlite_number(server_fixture_path(fixture, SCORES_DB), "SELECT count(*) FROM bans"), 1);
}

static void a_restart_does_not_bring_the_next_backup_forward(void **state)
{
    ServerFixture *fixture = *state;

    server_fixture_serve(fixture, WORDS("--backup-hours", "24"));
    AWAIT(fixture, server_fixture_log_count(fixture, "backed up to") == 1);
    stop(fixture);
    server_fixture_serve(fixture, WORDS("--backup-hours", "24"));
    back_up(fixture); /* which would wait behind a scheduled one */
    assert_int_equal(count_files(fixture, "crownfire/backups/*-scheduled.db"), 1);
}

static void a_scheduled_backup_that_fails_is_counted_and_tried_again(void **state)
{
    ServerFixture *fixture = *state;

    server_fixture_write(fixture, "crownfire/backups", "a file, where the folder should be");
    server_fixture_serve(fixture, WORDS("--backup-hours", "0.00005"));
    AWAIT(fixture, web_metric(fixture, "crownfire_failed_backups_total") > 0);
    assert_int_equal(unlink(server_fixture_path(fixture, "crownfire/backups")), 0);
    AWAIT(fixture, server_fixture_log_count(fixture, "backed up to") > 0);
}

static const char *restore_output(ServerFixture *fixture, const char *backup)
{
    Process *tool = server_fixture_run(fixture, WORDS("crownfire-tool", "restore", backup));

    assert_string_equal(process_errors(tool), "");
    assert_int_equal(tool->status, 0);
    return process_output(tool);
}

static void assert_not_restored(ServerFixture *fixture, const char *backup, const char *cause)
{
    Process *tool = server_fixture_run(fixture, WORDS("crownfire-tool", "restore", backup));

    assert_mentions(process_errors(tool), cause);
    assert_int_equal(tool->status, 1);
    assert_int_equal(count_files(fixture, "crownfire/*replaced*"), 0);
    assert_int_equal(count_files(fixture, "crownfire/restoring*"), 0);
}

static void a_restore_brings_back_boards_and_replays_and_can_be_undone(void **state)
{
    ServerFixture *fixture = *state;

    server_fixture_serve(fixture, NULL);
    const char *run = web_record_a_run(fixture, (JoinDef){.room = "den"});
    const char *backup = back_up(fixture);
    web_admin_output(fixture, WORDS("remove-run", run));
    web_admin_output(fixture, WORDS("ban", "192.0.2.7"));
    assert_not_restored(fixture, backup, "Stop that server first");

    /* This leaves the last changes in the write-ahead log. */
    server_fixture_end_server(fixture, SIGKILL);
    const char *output = restore_output(fixture, strrchr(backup, '/') + 1);
    assert_int_equal(json_line_number(output, "runs"), 1);
    server_fixture_serve(fixture, NULL);
    assert_mentions(web_get(fixture, "/api/v1/scores"), "den");
    web_verify_replay(fixture, run);
    assert_string_equal(web_admin_output(fixture, WORDS("bans")), "");
    stop(fixture);

    output = restore_output(fixture, json_at(fixture, output, "replaced"));
    assert_int_equal(json_line_number(output, "runs"), 0);
    server_fixture_serve(fixture, NULL);
    assert_mentions(web_admin_output(fixture, WORDS("bans")), "192.0.2.7");
}

static void the_releases_scores_are_restored_from_standard_input_over_a_damaged_file(void **state)
{
    ServerFixture *fixture = *state;
    const char *released = SOURCE_DIR "/tests/fixtures/release-0.1.0/data/scores.db";

    server_fixture_serve(fixture, NULL);
    stop(fixture);
    server_fixture_write(fixture, SCORES_DB, "");
    assert_non_null(freopen(released, "rb", stdin));
    assert_true(json_line_number(restore_output(fixture, "-"), "runs") > 0);
    server_fixture_serve(fixture, NULL);
    assert_string_not_equal(web_get(fixture, "/api/v1/runs"), "[]");
}

static void what_is_no_backup_changes_nothing(void **state)
{
    ServerFixture *fixture = *state;

    server_fixture_serve(fixture, NULL);
    stop(fixture);
    Bytes sound = scratch_read(server_fixture_path(fixture, SCORES_DB));
    scratch_write(server_fixture_path(fixture, "half.db"), (Bytes){sound.data, sound.size / 2});
    free((void *)sound.data);
    server_fixture_write(fixture, "empty.db", "");
    server_fixture_write(fixture, "page.db", "<html>Not found</html>");

    assert_not_restored(fixture, "latest", "there is no backup in");
    assert_not_restored(fixture, "missing.db", "No such file");
    assert_not_restored(fixture, "crownfire", "Is a directory");
    assert_not_restored(fixture, "empty.db", "it is empty");
    assert_not_restored(fixture, "half.db", "damaged");
    assert_not_restored(fixture, "page.db", "not a database");
    assert_not_restored(fixture, "crownfire/runs.db", "is no backup");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SERVER_FIXTURE_TEST(admin_finds_the_server_by_its_settings_file_and_prints_a_whole_path),
        SERVER_FIXTURE_TEST(scheduled_backups_replace_the_oldest_and_spare_the_hosts_own),
        SERVER_FIXTURE_TEST(a_restart_does_not_bring_the_next_backup_forward),
        SERVER_FIXTURE_TEST(a_scheduled_backup_that_fails_is_counted_and_tried_again),
        SERVER_FIXTURE_TEST(a_restore_brings_back_boards_and_replays_and_can_be_undone),
        SERVER_FIXTURE_TEST(
            the_releases_scores_are_restored_from_standard_input_over_a_damaged_file),
        SERVER_FIXTURE_TEST(what_is_no_backup_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
