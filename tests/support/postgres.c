#include "tests/support/postgres.h"

#include "shared/memory.h"
#include "shared/places.h"
#include "tests/support/scratch.h"

#include <arpa/inet.h>
#include <glob.h>
#include <grp.h>
#include <libgen.h>
#include <libpq-fe.h>
#include <pwd.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PING_INTERVAL_US = 20000, PING_MAX = 3000 };

/* Debian keeps the server's programs off the PATH. */
static char *find_programs(void)
{
    glob_t found;
    char *folder = NULL;

    if (glob("{/usr/bin,/usr/lib/postgresql/*/bin}/initdb", GLOB_BRACE, NULL, &found) == 0) {
        folder = strdup(dirname(found.gl_pathv[found.gl_pathc - 1]));
    }
    globfree(&found);
    return folder;
}

/* PostgreSQL will not run as root. */
static bool become_its_user(const char *folder)
{
    const struct passwd *user = getpwnam("nobody");

    return geteuid() != 0 ||
           (user != NULL && chown(folder, user->pw_uid, user->pw_gid) == 0 &&
            setgroups(0, NULL) == 0 && setgid(user->pw_gid) == 0 && setuid(user->pw_uid) == 0);
}

static pid_t launch(const Postgres *postgres, const char *const *command)
{
    char *program = places_join(postgres->programs, command[0]);
    pid_t pid = fork();

    if (pid == 0) {
        if (become_its_user(postgres->folder) && prctl(PR_SET_PDEATHSIG, SIGQUIT) == 0 &&
            chdir(postgres->folder) == 0 && freopen("log", "a", stdout) != NULL &&
            dup2(STDOUT_FILENO, STDERR_FILENO) >= 0) {
            const char *words[32] = {program};
            for (int i = 1; command[i] != NULL; i++) {
                words[i] = command[i];
            }
            execve(program, (char *const *)words, (char *const[]){NULL});
        }
        _exit(EXIT_FAILURE);
    }
    free(program);
    assert_true(pid > 0);
    return pid;
}

static unsigned find_free_port(void)
{
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    int probe = socket(AF_INET, SOCK_STREAM, 0);

    assert_int_equal(bind(probe, (struct sockaddr *)&address, size), 0);
    assert_int_equal(getsockname(probe, (struct sockaddr *)&address, &size), 0);
    assert_int_equal(close(probe), 0);
    return ntohs(address.sin_port);
}

static void fail_with_log(const Postgres *postgres)
{
    char *path = places_join(postgres->folder, "log");
    fail_msg("PostgreSQL did not start:\n%s", scratch_read(path).data);
}

void postgres_start(Postgres *postgres)
{
    char port[16];

    if (postgres->pid != 0) {
        return;
    }
    (void)snprintf(port, sizeof port, "%u", postgres->port);
    postgres->pid =
        launch(postgres, (const char *[]){"postgres", "-D", "data", "-h", "127.0.0.1", "-p", port,
                                          "-k", "", "-F", "-B", "8MB", "--autovacuum=off", NULL});
    for (int pings = 0; PQping(postgres->url) != PQPING_OK; pings++) {
        if (pings == PING_MAX || waitpid(postgres->pid, NULL, WNOHANG) != 0) {
            fail_with_log(postgres);
        }
        (void)usleep(PING_INTERVAL_US);
    }
}

void postgres_stop(Postgres *postgres)
{
    if (postgres->pid != 0) {
        assert_int_equal(kill(postgres->pid, SIGQUIT), 0);
        assert_int_equal(waitpid(postgres->pid, NULL, 0), postgres->pid);
        postgres->pid = 0;
    }
}

Postgres *postgres_create(void)
{
    Postgres *postgres = allocate(1, sizeof *postgres);
    int status = 0;

    *postgres = (Postgres){.programs = find_programs(), .folder = scratch_make()};
    assert_non_null(postgres->programs);
    char *password_file = places_join(postgres->folder, "password");
    scratch_write(password_file,
                  (Bytes){(const uint8_t *)POSTGRES_PASSWORD, strlen(POSTGRES_PASSWORD)});
    assert_int_equal(chmod(password_file, 0644), 0);
    free(password_file);
    pid_t pid = launch(postgres, (const char *[]){"initdb", "-D", "data", "-U", "crownfire", "-A",
                                                  "scram-sha-256", "--pwfile=password", "-E",
                                                  "UTF8", "--no-locale", "--no-sync", NULL});
    if (waitpid(pid, &status, 0) != pid || status != 0) {
        fail_with_log(postgres);
    }
    postgres->port = find_free_port();
    assert_true(asprintf(&postgres->url, "postgres://crownfire:%s@127.0.0.1:%u/postgres",
                         POSTGRES_PASSWORD, postgres->port) > 0);
    postgres_start(postgres);
    return postgres;
}

void postgres_destroy(Postgres *postgres)
{
    postgres_stop(postgres);
    scratch_remove(postgres->folder);
    free(postgres->url);
    free(postgres->programs);
    free(postgres);
}

static int set_up(void **state)
{
    *state = postgres_create();
    return 0;
}

static int tear_down(void **state)
{
    postgres_destroy(*state);
    return 0;
}

TEST(postgresql_is_not_installed)
{
    skip();
}

int postgres_run_tests(const struct CMUnitTest *tests, size_t count)
{
    const struct CMUnitTest skipped[] = {cmocka_unit_test(postgresql_is_not_installed)};
    char *programs = find_programs();

    if (programs == NULL) {
        return cmocka_run_group_tests(skipped, NULL, NULL);
    }
    free(programs);
    return _cmocka_run_group_tests("PostgreSQL", tests, count, set_up, tear_down);
}

int64_t postgres_number(const Postgres *postgres, const char *statement)
{
    PGconn *link = PQconnectdb(postgres->url);
    PGresult *result = PQexec(link, statement);

    if (PQresultStatus(result) == PGRES_FATAL_ERROR) {
        fail_msg("%s: %s", statement, PQerrorMessage(link));
    }
    int64_t number = PQntuples(result) == 0 ? 0 : strtoll(PQgetvalue(result, 0, 0), NULL, 10);
    PQclear(result);
    PQfinish(link);
    return number;
}

void postgres_reset(Postgres *postgres)
{
    postgres_start(postgres);
    postgres_number(postgres, "SET client_min_messages = warning;"
                              "DROP SCHEMA public CASCADE; CREATE SCHEMA public");
}
