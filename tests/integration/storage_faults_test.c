#include "server/store/runs_db.h"
#include "tests/support/scratch.h"
#include "tests/support/short_runs.h"
#include "tests/support/web.h"

#include <linux/capability.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

enum { PAGE_BYTES = 4096 };

static const char *const databases[] = {"crownfire/" SCORES_DB_FILE, "crownfire/" RUNS_DB_FILE};

static const char *refusal(ServerFixture *fixture)
{
    Process *server = server_fixture_run(fixture, WORDS("crownfire-server", "--port", "0"));

    assert_int_equal(server->status, 1);
    assert_string_equal(process_output(server), "");
    return process_errors(server);
}

static void make_databases(ServerFixture *fixture)
{
    server_fixture_serve(fixture, NULL);
    assert_int_equal(server_fixture_end_server(fixture, SIGTERM), 0);
}

static void assert_unwritable(ServerFixture *fixture, const char *name)
{
    const char *path = server_fixture_path(fixture, name);

    assert_int_equal(chmod(path, 0555), 0);
    const char *errors = refusal(fixture);
    assert_int_equal(chmod(path, 0755), 0);
    assert_mentions(errors, server_fixture_format(fixture, "%s as user %u", path, geteuid()));
    assert_mentions(errors, "chown");
}

static void an_unwritable_folder_stops_the_start_with_path_user_and_remedy(void **state)
{
    ServerFixture *fixture = *state;

    /* The programs that root starts from here on have to heed permissions too. */
    assert_true(geteuid() != 0 || prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE) == 0);
    make_databases(fixture);
    assert_unwritable(fixture, "crownfire");
    assert_unwritable(fixture, databases[0]);
    assert_unwritable(fixture, databases[1]);
}

static void a_second_server_on_the_folder_is_refused(void **state)
{
    ServerFixture *fixture = *state;
    server_fixture_serve(fixture, NULL);
    Player *player = server_fixture_join(fixture, (JoinDef){0});

    const char *errors = refusal(fixture);
    assert_mentions(errors, server_fixture_path(fixture, "crownfire"));
    assert_mentions(errors, "another server");
    server_fixture_assert_undisturbed(fixture, player);
}

static void assert_refused_and_untouched(ServerFixture *fixture, const char *path,
                                         const char *cause)
{
    Bytes before = scratch_read(path);
    const char *errors = refusal(fixture);
    Bytes after = scratch_read(path);

    assert_mentions(errors, path);
    assert_mentions(errors, cause);
    assert_int_equal(after.size, before.size);
    assert_memory_equal(after.data, before.data, before.size);
    free((void *)before.data);
    free((void *)after.data);
}

enum { DAMAGE_COUNT = 5 };

static void list_damages(ServerFixture *fixture, const char *path,
                         Bytes damages[static DAMAGE_COUNT])
{
    Bytes sound = scratch_read(path);
    uint8_t *scribbled = arena_copy(&fixture->arena, sound.data, sound.size, 1);

    free((void *)sound.data);
    memset(scribbled + sound.size - PAGE_BYTES, 'x', PAGE_BYTES);
    damages[0] = (Bytes){scribbled, sound.size};
    damages[1] = (Bytes){scribbled, sound.size / 2};
    damages[2] = (Bytes){scribbled + sound.size - PAGE_BYTES, PAGE_BYTES};
    damages[3] = (Bytes){scribbled, 1};
    damages[4] = (Bytes){scribbled, 0};
}

static void a_damaged_or_emptied_scores_database_is_refused_and_left_untouched(void **state)
{
    ServerFixture *fixture = *state;
    const char *path = server_fixture_path(fixture, databases[0]);
    Bytes damages[DAMAGE_COUNT];

    make_databases(fixture);
    list_damages(fixture, path, damages);
    for (size_t kind = 0; kind < DAMAGE_COUNT; kind++) {
        scratch_write(path, damages[kind]);
        assert_refused_and_untouched(fixture, path, "damaged");
    }
    assert_int_equal(unlink(path), 0);
    server_fixture_serve(fixture, NULL);
    assert_int_equal(server_fixture_log_count(fixture, "is missing, so the boards begin afresh"),
                     1);
}

static void a_first_start_that_left_an_empty_file_does_not_stop_the_next(void **state)
{
    ServerFixture *fixture = *state;

    server_fixture_write(fixture, databases[0], "");
    server_fixture_serve(fixture, NULL);
    assert_int_equal(server_fixture_log_count(fixture, "is empty, so the boards begin afresh"), 1);
}

static void a_damaged_runs_database_is_set_aside_whole_and_the_server_goes_on(void **state)
{
    static const char lead[] = "set aside as ";
    ServerFixture *fixture = *state;
    const char *path = server_fixture_path(fixture, databases[1]);
    Bytes damages[DAMAGE_COUNT];

    make_databases(fixture);
    list_damages(fixture, path, damages);
    for (size_t kind = 0; kind < DAMAGE_COUNT; kind++) {
        scratch_write(path, damages[kind]);
        server_fixture_serve(fixture, NULL);
        server_fixture_join(fixture, (JoinDef){0});
        assert_int_equal(server_fixture_end_server(fixture, SIGTERM), 0);
        assert_int_equal(sqlite_number(path, "SELECT count(*) FROM runs"), 1);
        player_leave(&fixture->players[kind]);

        const char *log = process_errors(fixture->server);
        assert_mentions(log, lead);
        const char *name = strstr(log, lead) + strlen(lead);
        Bytes kept =
            scratch_read(server_fixture_format(fixture, "%.*s", (int)strcspn(name, ","), name));
        assert_int_equal(kept.size, damages[kind].size);
        assert_memory_equal(kept.data, damages[kind].data, kept.size);
        free((void *)kept.data);
    }
}

static void a_newer_or_foreign_database_is_refused_and_left_untouched(void **state)
{
    ServerFixture *fixture = *state;

    make_databases(fixture);
    for (size_t i = 0; i < COUNT_OF(databases); i++) {
        const char *path = server_fixture_path(fixture, databases[i]);

        sqlite_number(path, "INSERT INTO crownfire_migrations VALUES (999, 0)");
        assert_refused_and_untouched(fixture, path, "newer Crownfire");
        assert_int_equal(unlink(path), 0);
        sqlite_number(path, "CREATE TABLE recipes (name)");
        assert_refused_and_untouched(fixture, path, "not a Crownfire database");
        assert_int_equal(unlink(path), 0);
    }
}

/* Needs no privilege, unlike a small file system. The server's log stays below the limit. */
static void limit_file_size(pid_t pid, rlim_t bytes)
{
    struct rlimit limit;

    assert_int_equal(prlimit(pid, RLIMIT_FSIZE, NULL, &limit), 0);
    limit.rlim_cur = bytes < limit.rlim_max ? bytes : limit.rlim_max;
    assert_int_equal(prlimit(pid, RLIMIT_FSIZE, &limit, NULL), 0);
}

static void on_a_full_disk_play_goes_on_and_writes_resume_with_nothing_lost(void **state)
{
    ServerFixture *fixture = *state;
    ShortRuns *short_runs = short_runs_prepare(fixture);
    const char *scores_db = server_fixture_path(fixture, databases[0]);

    server_fixture_serve(fixture, WORDS("--level", SHORT_RUN_LEVEL));
    short_runs_start(short_runs, &fixture->address);
    AWAIT(fixture, short_runs_play(short_runs) == 1);
    const char *before = short_run_query(fixture, &short_runs->all[0]);
    AWAIT(fixture, sqlite_number(scores_db, before) == 1);

    limit_file_size(fixture->server->pid, PAGE_BYTES);
    short_runs_start(short_runs, &fixture->address);
    AWAIT(fixture, short_runs_play(short_runs) == 2);
    AWAIT(fixture, server_fixture_log_count(fixture, "Play goes on") > 0);
    assert_true(web_metric(fixture, "crownfire_storage_errors_total") > 0);
    assert_mentions(web_get(fixture, "/api/v1/scores"), short_runs->all[0].room);
    const char *during = short_run_query(fixture, &short_runs->all[1]);
    assert_int_equal(sqlite_number(scores_db, during), 0);

    limit_file_size(fixture->server->pid, RLIM_INFINITY);
    AWAIT(fixture, sqlite_number(scores_db, during) == 1);
    assert_int_equal(sqlite_number(scores_db, before), 1);
    assert_int_equal(server_fixture_log_count(fixture, "takes writes again"), 1);
}

static void a_stop_that_loses_runs_says_so_and_fails(void **state)
{
    ServerFixture *fixture = *state;

    server_fixture_serve(fixture, NULL);
    limit_file_size(fixture->server->pid, PAGE_BYTES);
    server_fixture_join(fixture, (JoinDef){0});
    assert_int_equal(server_fixture_end_server(fixture, SIGTERM), 1);
    assert_int_equal(server_fixture_log_count(fixture, "runs that could not be written"), 1);
    fixture->server = NULL;
}

static void a_start_on_a_full_disk_blames_the_disk_and_not_the_database(void **state)
{
    ServerFixture *fixture = *state;

    make_databases(fixture);
    limit_file_size(getpid(), PAGE_BYTES);
    Process *server = server_fixture_start(fixture, WORDS("crownfire-server", "--port", "0"));
    limit_file_size(getpid(), RLIM_INFINITY);
    AWAIT(fixture, process_has_ended(server));
    assert_int_equal(server->status, 1);
    assert_mentions(process_errors(server), "disk has room");
    server_fixture_serve(fixture, NULL);
}

/* A replay holds its level's texts twice: in its stream, and in its content. */
static void write_level_with_long_texts(ServerFixture *fixture, int text_bytes)
{
    enum { MESSAGE_BYTES = 200 };
    FILE *text = fopen(server_fixture_path(fixture, SHORT_RUN_LEVEL), "w");

    assert_non_null(text);
    (void)fprintf(text, "[%s", short_runs_wall(fixture, 0));
    for (int i = 0; i < text_bytes / MESSAGE_BYTES; i++) {
        (void)fprintf(text, ",{\"type\":\"ShowMessage\",\"timestamp\":0,\"text\":\"%0*d\"}",
                      MESSAGE_BYTES, i);
    }
    (void)fputs("]", text);
    assert_int_equal(fclose(text), 0);
}

static void replays_give_way_to_the_limit_and_their_scores_stay(void **state)
{
    enum { RUNS = 5, MIB = 1 << 20 };
    ServerFixture *fixture = *state;
    ShortRuns *short_runs = short_runs_prepare(fixture);
    const char *scores_db = server_fixture_path(fixture, databases[0]);
    struct stat file;

    write_level_with_long_texts(fixture, MIB / 7);
    server_fixture_serve(fixture, WORDS("--level", SHORT_RUN_LEVEL, "--storage-mib", "1"));
    while (short_runs->count < RUNS) {
        short_runs_start(short_runs, &fixture->address);
    }
    AWAIT(fixture, short_runs_play(short_runs) == RUNS);
    AWAIT(fixture, sqlite_number(scores_db, "SELECT count(*) FROM runs WHERE verdict = 2") == RUNS);
    AWAIT(fixture, web_metric(fixture, "crownfire_storage_bytes") <= MIB);
    assert_true(web_metric(fixture, "crownfire_pruned_runs_total") > 0);
    assert_string_equal(json_at(fixture, web_get(fixture, "/api/v1/scores"), "0.replay"), "true");

    assert_int_equal(server_fixture_end_server(fixture, SIGTERM), 0);
    assert_int_equal(stat(scores_db, &file), 0);
    assert_in_range(file.st_size, MIB / 2, MIB);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SERVER_FIXTURE_TEST(an_unwritable_folder_stops_the_start_with_path_user_and_remedy),
        SERVER_FIXTURE_TEST(a_second_server_on_the_folder_is_refused),
        SERVER_FIXTURE_TEST(a_damaged_or_emptied_scores_database_is_refused_and_left_untouched),
        SERVER_FIXTURE_TEST(a_first_start_that_left_an_empty_file_does_not_stop_the_next),
        SERVER_FIXTURE_TEST(a_damaged_runs_database_is_set_aside_whole_and_the_server_goes_on),
        SERVER_FIXTURE_TEST(a_newer_or_foreign_database_is_refused_and_left_untouched),
        SERVER_FIXTURE_TEST(on_a_full_disk_play_goes_on_and_writes_resume_with_nothing_lost),
        SERVER_FIXTURE_TEST(a_stop_that_loses_runs_says_so_and_fails),
        SERVER_FIXTURE_TEST(a_start_on_a_full_disk_blames_the_disk_and_not_the_database),
        SERVER_FIXTURE_TEST(replays_give_way_to_the_limit_and_their_scores_stay),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
