/* The page, as Chromium has it once its script has run. */
#include "tests/support/web.h"

#include <unistd.h>

static const char chromium[] = "/usr/bin/chromium";

static const char *page_in_chromium(ServerFixture *fixture)
{
    fixture->variables[0] = server_fixture_format(fixture, "HOME=%s", fixture->folder);
    fixture->variables[1] = "PATH=/usr/bin:/bin";
    /* Its sandbox does not start for root, nor in most containers. It may reach only loopback. */
    Process *browser = server_fixture_run(
        fixture,
        WORDS(chromium, "--headless", "--no-sandbox", "--disable-gpu", "--no-proxy-server",
              "--disable-background-networking", "--user-data-dir=browser",
              "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--enable-logging=stderr",
              "--virtual-time-budget=1000", "--dump-dom", web_url(fixture, "/")));

    /* A fault in the script, or a load from elsewhere, is reported there. */
    if (browser->status != 0 || strstr(process_errors(browser), ":CONSOLE") != NULL) {
        fail_msg("%s", process_errors(browser));
    }
    return process_output(browser);
}

static void the_page_shows_rooms_scores_and_replays_with_names_as_text(void **state)
{
    ServerFixture *fixture = *state;
    if (access(chromium, X_OK) != 0) {
        skip();
    }
    server_fixture_write(fixture, "crownfire/levels/<u>lvl.json",
                         "[{\"type\": \"ShowMessage\", \"timestamp\": 600, \"text\": \"HI\"}]");
    server_fixture_serve(fixture, NULL);
    const char *id = web_record_a_run(fixture, (JoinDef){.name = "<img src=x>", .room = "den"});
    server_fixture_join(fixture,
                        (JoinDef){.name = "<i>&amp;é", .room = "</h3><hr>", .level = "<u>lvl"});

    const char *page = page_in_chromium(fixture);
    assert_mentions(page, "1 player in 1 room");
    assert_mentions(page, "<bdi>&lt;/h3&gt;&lt;hr&gt;</bdi>");
    assert_mentions(page, "<bdi>&lt;i&gt;&amp;amp;é</bdi>");
    assert_mentions(page, "<bdi>Level “&lt;u&gt;lvl”</bdi>");

    const char *board = strstr(page, "id=\"boards\"");
    const char *runs = strstr(page, "id=\"runs\"");
    assert_true(board != NULL && runs > board);
    assert_mentions(board, "Endless · solo · seed 555");
    const char *const tables[] = {
        server_fixture_format(fixture, "%.*s", (int)(runs - board), board), runs};
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        assert_mentions(tables[i], "<bdi>&lt;img src=x&gt;</bdi>");
        assert_mentions(tables[i], server_fixture_format(fixture, "href=\"play?replay=%s\"", id));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SERVER_FIXTURE_TEST(the_page_shows_rooms_scores_and_replays_with_names_as_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
