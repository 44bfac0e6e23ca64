#include "tests/support/sprints.h"

#include <inttypes.h>

const char *sprints_wall(Venue *venue, int seconds)
{
    const char *commands = "";

    for (int y = 5; y < GRID_HEIGHT - 3; y += 3) {
        commands =
            venue_format(venue,
                         "%s%s{\"type\":\"SpawnEnemy\",\"timestamp\":%d,\"enemyId\":\"fast\","
                         "\"speed\":80,\"position\":{\"x\":40,\"y\":%d}}",
                         commands, commands[0] == '\0' ? "" : ",", seconds, y);
    }
    return commands;
}

Sprints *sprints_prepare(Venue *venue)
{
    venue_write(venue, SPRINT_LEVEL, venue_format(venue, "[%s]", sprints_wall(venue, 0)));
    return arena_allocate(&venue->arena, 1, sizeof(Sprints));
}

Sprint *sprints_start(Sprints *sprints, const Address *server)
{
    assert_true(sprints->count < SPRINT_MAX);
    Sprint *sprint = &sprints->all[sprints->count++];

    (void)snprintf(sprint->room, sizeof sprint->room, "sprint%d", sprints->count);
    sprint->autopilot = autopilot_make(SKILL_RANDOM, (uint64_t)sprints->count);
    sprint->session = session_open(server, &(JoinDef){.room = sprint->room}, clock_now());
    return sprint;
}

static void leave(Sprint *sprint)
{
    session_close(sprint->session);
    sprint->session = NULL;
}

static bool play(Sprint *sprint)
{
    session_update(sprint->session, autopilot_pilot(&sprint->autopilot), clock_now());
    if (session_state(sprint->session) != SESSION_PLAYING) {
        return false;
    }
    const View *view = client_view(session_client(sprint->session));
    if (view->scene->run.phase != PHASE_VICTORY && view->scene->run.phase != PHASE_DEFEAT) {
        return false;
    }
    sprint->score = view->scene->seats[view->seat].score;
    sprint->ended_at = clock_now();
    leave(sprint);
    return true;
}

int sprints_play(Sprints *sprints)
{
    for (int i = 0; i < sprints->count; i++) {
        sprints->ended_count += sprints->all[i].session != NULL && play(&sprints->all[i]);
    }
    return sprints->ended_count;
}

void sprints_abandon(Sprints *sprints)
{
    for (int i = 0; i < sprints->count; i++) {
        leave(&sprints->all[i]);
    }
}

const char *sprint_query(Venue *venue, const Sprint *sprint)
{
    return venue_format(
        venue,
        "SELECT count(*) FROM runs WHERE verdict IN (0, 2) AND room = '%s' AND score = %" PRIu64,
        sprint->room, sprint->score);
}
