/* The dashboard, the alert rules and the manifests, against a real server of a fleet. */
#include "shared/files.h"
#include "tests/support/fleet_fixture.h"
#include "tests/support/web.h"

#include <stdlib.h>
#include <unistd.h>

#define PROMTOOL "/usr/bin/promtool"
#define MONITORING SOURCE_DIR "/docker/monitoring/"

enum { FILE_BYTES_MAX = 1 << 20 };

static const char *read_text(ServerFixture *fixture, const char *path)
{
    Bytes bytes;

    assert_true(file_read(path, FILE_BYTES_MAX, &bytes));
    const char *text = arena_copy_text(&fixture->arena, (const char *)bytes.data);
    free((void *)bytes.data);
    return text;
}

static void assert_exported(ServerFixture *fixture, const char *metrics, const char *path,
                            const char *prefix)
{
    for (const char *name = read_text(fixture, path); (name = strstr(name, prefix)) != NULL;
         name++) {
        int size = (int)strspn(name, "abcdefghijklmnopqrstuvwxyz_");

        if (strstr(metrics, server_fixture_format(fixture, "\n%.*s ", size, name)) == NULL &&
            strstr(metrics, server_fixture_format(fixture, "\n%.*s{", size, name)) == NULL) {
            fail_msg("%s names %.*s, which no server exports", path, size, name);
        }
    }
}

TEST(every_metric_that_the_dashboard_and_the_alerts_name_is_exported)
{
    FleetFixture *fleet = *state;

    fleet_start(fleet, 0, NULL);
    const char *metrics = web_get(fleet->base, "/metrics");
    assert_exported(fleet->base, metrics, MONITORING "alerts.yaml", "crownfire_");
    assert_exported(fleet->base, metrics, MONITORING "dashboard.json", "crownfire_");
    assert_exported(fleet->base, metrics, MONITORING "dashboard.json", "process_");
}

TEST(a_server_knows_every_variable_that_the_manifests_set)
{
    ServerFixture *fixture = ((FleetFixture *)*state)->base;
    const char *help =
        process_output(server_fixture_run(fixture, WORDS("crownfire-server", "--help")));
    const char *manifests = server_fixture_format(
        fixture, "%s%s", read_text(fixture, SOURCE_DIR "/docker/agones/fleet.yaml"),
        read_text(fixture, SOURCE_DIR "/docker/agones/kustomization.yaml"));

    for (const char *name = manifests; (name = strstr(name, "CROWNFIRE_")) != NULL;) {
        char flag[64] = "--";

        name += strlen("CROWNFIRE_");
        for (size_t i = 0; i < strspn(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_"); i++) {
            flag[2 + i] = (char)(name[i] == '_' ? '-' : name[i] - 'A' + 'a');
        }
        assert_mentions(help, server_fixture_format(fixture, "%s ", flag));
    }
}

/* As recording rules, with values for Grafana's variable. */
static void write_dashboard_queries(ServerFixture *fixture, const char *name)
{
    static const char interval[] = "$__rate_interval";
    cJSON *dashboard = cJSON_Parse(read_text(fixture, MONITORING "dashboard.json"));
    const char *rules = "groups:\n- name: dashboard\n  rules:\n";
    const cJSON *panel = NULL, *target = NULL;
    int count = 0;

    cJSON_ArrayForEach (panel, cJSON_GetObjectItem(dashboard, "panels")) {
        cJSON_ArrayForEach (target, cJSON_GetObjectItem(panel, "targets")) {
            char *query = cJSON_GetStringValue(cJSON_GetObjectItem(target, "expr"));

            for (char *at = query; (at = strstr(at, interval)) != NULL;) {
                memset(at, ' ', strlen(interval));
                at[0] = '5';
                at[1] = 'm';
            }
            rules = server_fixture_format(fixture, "%s  - {record: query%d, expr: '%s'}\n", rules,
                                          count++, query);
        }
    }
    cJSON_Delete(dashboard);
    assert_true(count > 0);
    server_fixture_write(fixture, name, rules);
}

static void assert_promtool_passes(ServerFixture *fixture, const char *verb, const char *path)
{
    Process *promtool = server_fixture_run(fixture, WORDS(PROMTOOL, verb, "rules", path));

    if (promtool->status != 0) {
        fail_msg("%s", process_errors(promtool));
    }
}

TEST(prometheus_takes_the_dashboards_queries_and_the_alerts_fire_when_they_should)
{
    ServerFixture *fixture = ((FleetFixture *)*state)->base;

    if (access(PROMTOOL, X_OK) != 0) {
        skip();
    }
    write_dashboard_queries(fixture, "queries.yaml");
    assert_promtool_passes(fixture, "check", "queries.yaml");
    assert_promtool_passes(fixture, "test", MONITORING "alerts_test.yaml");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FLEET_TEST(every_metric_that_the_dashboard_and_the_alerts_name_is_exported),
        FLEET_TEST(a_server_knows_every_variable_that_the_manifests_set),
        FLEET_TEST(prometheus_takes_the_dashboards_queries_and_the_alerts_fire_when_they_should),
    };
    return RUN_WITH_POSTGRES(tests);
}
