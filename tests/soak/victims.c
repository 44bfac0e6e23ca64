#include "tests/soak/victims.h"

#include "tests/support/scratch.h"

#include <signal.h>

enum { OUTAGE_US = 10 * US_PER_SECOND };

static void launch(Victims *victims, Victim *victim)
{
    ServerFixture *fixture = victims->fixture;

    process_start(&victim->process, fixture->folder,
                  WORDS("crownfire-server", "--bind", "127.0.0.1", "--http-port", "off",
                        "--web-port", "off", "--port",
                        server_fixture_format(fixture, "%u", victim->address.port), "--data",
                        victim->data_folder, "--database", victims->postgres->url,
                        "--public-address", "127.0.0.1", "--level", VICTIM_LEVEL, "--save-seconds",
                        server_fixture_format(fixture, "%d", VICTIM_SAVE_SECONDS)),
                  WORDS("LANG=C"));
    victim->is_starting = true;
}

static int count_in(const char *log, const char *text)
{
    int count = 0;

    for (; (log = strstr(log, text)) != NULL; log++) {
        count++;
    }
    return count;
}

static const char *keep_log(Victims *victims, Victim *victim)
{
    const char *log = process_errors(&victim->process);
    FILE *file = fopen(server_fixture_format(victims->fixture, "%s.log", victim->data_folder), "a");

    assert_non_null(file);
    assert_true(fputs(log, file) >= 0 && fclose(file) == 0);
    return log;
}

static void read_log_and_free(Victims *victims, Victim *victim, int expected_status)
{
    const char *log = keep_log(victims, victim);

    if (victim->process.status != expected_status || strstr(log, "cannot go on here") != NULL) {
        fail_msg("A server ended with %d:\n%s", victim->process.status, log);
    }
    victims->taken_runs += count_in(log, "took over run");
    victims->dropped_copies += count_in(log, "the copy here is dropped");
    process_free(&victim->process);
    victim->process = (Process){0};
}

static void note_start(Victims *victims, Victim *victim)
{
    static const char joined[] = "in the fleet's directory as ";
    const char *line = strstr(process_errors(&victim->process), joined);
    char problem[SENTENCE_BYTES];

    if (line == NULL || strchr(line, '\n') == NULL) {
        return;
    }
    line += strlen(joined);
    const char *text =
        server_fixture_format(victims->fixture, "%.*s", (int)strcspn(line, "\n"), line);
    assert_true(address_parse(&victim->address, text, problem));
    assert_true(address_resolve(&victim->address, problem));
    victim->is_starting = false;
    victim->is_up = true;
}

static void bring_back(Victims *victims, Victim *victim)
{
    if (victim->fate == FATE_FREEZE) {
        process_signal(&victim->process, SIGCONT);
        victim->is_up = true;
    } else if (process_has_ended(&victim->process)) {
        read_log_and_free(victims, victim, victim->expected_status);
        if (victim->fate == FATE_LOST_POD || victim->fate == FATE_DRAIN) {
            scratch_remove(strdup(victim->data_folder));
        }
        launch(victims, victim);
    }
}

/* While it was down, the system may have given its port to a client. */
static void retry_if_port_is_taken(Victim *victim)
{
    if (victim->is_starting &&
        strstr(process_errors(&victim->process), "Address already in use") != NULL) {
        victim->is_starting = false;
        victim->fate = FATE_CRASH;
        victim->expected_status = 1;
        victim->returns_at = clock_now() + US_PER_SECOND;
    }
}

int victims_tend(Victims *victims)
{
    int up_count = 0;

    for (Victim *victim = victims->all; victim < victims->all + VICTIM_COUNT; victim++) {
        bool has_ended =
            (victim->is_up || victim->is_starting) && process_has_ended(&victim->process);

        if (has_ended) {
            retry_if_port_is_taken(victim);
        }
        if (has_ended && (victim->is_up || victim->is_starting)) {
            fail_msg("A server ended by itself:\n%s", process_errors(&victim->process));
        }
        if (victim->is_starting) {
            note_start(victims, victim);
        } else if (!victim->is_up && clock_now() >= victim->returns_at) {
            bring_back(victims, victim);
        }
        up_count += victim->is_up;
    }
    return up_count;
}

void victims_start(Victims *victims)
{
    for (int i = 0; i < VICTIM_COUNT; i++) {
        victims->all[i].data_folder =
            server_fixture_format(victims->fixture, "%s/server-%d", victims->fixture->folder, i);
        launch(victims, &victims->all[i]);
    }
    AWAIT(victims->fixture, victims_tend(victims) == VICTIM_COUNT);
}

void victim_strike(Victim *victim, Fate fate)
{
    bool stays_away = fate == FATE_LONG_OUTAGE || fate == FATE_FREEZE;

    process_signal(&victim->process, fate == FATE_FREEZE  ? SIGSTOP
                                     : fate == FATE_DRAIN ? SIGTERM
                                                          : SIGKILL);
    victim->is_up = false;
    victim->fate = fate;
    victim->expected_status = fate == FATE_DRAIN ? 0 : 128 + SIGKILL;
    victim->returns_at = clock_now() + (stays_away ? OUTAGE_US : 0);
}

void victims_stop(Victims *victims)
{
    for (Victim *victim = victims->all; victim < victims->all + VICTIM_COUNT; victim++) {
        process_signal(&victim->process, SIGTERM);
        AWAIT(victims->fixture, process_has_ended(&victim->process));
        read_log_and_free(victims, victim, 0);
    }
}

void victims_abandon(Victims *victims)
{
    for (Victim *victim = victims->all; victim < victims->all + VICTIM_COUNT; victim++) {
        if (victim->process.pid != 0) {
            keep_log(victims, victim);
            process_free(&victim->process);
        }
    }
    print_error("The servers' logs are in %s\n", victims->fixture->folder);
}
