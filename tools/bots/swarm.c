#include "tools/bots/swarm.h"

#include "client/platform/platform.h"
#include "client/session/session.h"
#include "shared/log.h"
#include "shared/memory.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

enum {
    US_PER_SECOND = 1000000,
    JOIN_INTERVAL_US = US_PER_SECOND / 200, /* what a server admits from one address */
    JOIN_DEADLINE_US = 30 * US_PER_SECOND,
    /* Bots take turns in groups, so that their packets are spread out like real players'. */
    GROUPS_MAX = 16,
    /* A larger swarm visits each bot once a packet, not once a tick, which halves its reads. To
       save more, it predicts no kills. */
    SMALL_SWARM_MAX = 256,
};

typedef enum BotState { BOT_WAITING, BOT_JOINING, BOT_PLAYING, BOT_GONE } BotState;

typedef struct Bot {
    BotState state;
    Session *session;
    Autopilot autopilot;
    ClientStats before; /* when measuring began */
    uint64_t reconnects_before;
    uint64_t score;
} Bot;

typedef struct Swarm {
    const SwarmDef *def;
    Bot *bots;
    int group_count;
    Microseconds started;
    Microseconds turn_due;
    int next_group;
    sigset_t stop_signals;
    char last_complaint[SENTENCE_BYTES];
    SwarmResult result;
} Swarm;

static void give_up(Swarm *swarm, Bot *bot, const char *sentence)
{
    if (bot->state == BOT_PLAYING) {
        swarm->result.dropped++;
    } else {
        swarm->result.refused++;
    }
    bot->state = BOT_GONE;
    if (strcmp(sentence, swarm->last_complaint) != 0) {
        log_line(LOG_WARNING, "%s", sentence);
        (void)snprintf(swarm->last_complaint, sizeof swarm->last_complaint, "%s", sentence);
    }
}

static void launch(Swarm *swarm, int index, Microseconds now)
{
    Bot *bot = &swarm->bots[index];
    JoinDef join = swarm->def->join;
    char name[NAME_BYTES_MAX];

    (void)snprintf(name, sizeof name, "bot%d", index + 1);
    join.name = name;
    join.is_bot = true;
    join.waits_for_kills = join.waits_for_kills || swarm->def->players > SMALL_SWARM_MAX;
    bot->state = BOT_JOINING;
    bot->autopilot =
        autopilot_make(swarm->def->skill, splitmix(swarm->def->seed, (uint64_t)index + 1));
    bot->session = session_open(swarm->def->transport, &swarm->def->address, &join, now);
}

static void note_protocol(SwarmResult *result, int protocol)
{
    if (protocol == PROTOCOL_PLAIN && result->protocol != PROTOCOL_PLAIN) {
        log_line(LOG_WARNING, "This game is not encrypted: it uses protocol 1.");
    }
    result->protocol = result->protocol == 0 ? protocol : min_int(result->protocol, protocol);
}

static void note_progress(Swarm *swarm, Bot *bot)
{
    const View *view = client_view(session_client(bot->session));
    if (view == NULL) {
        return;
    }
    if (view->scene->seats[view->seat].state != SEAT_EMPTY) {
        bot->score = view->scene->seats[view->seat].score;
    }
    if (view->scene->run.wave > swarm->result.highest_wave) {
        swarm->result.highest_wave = view->scene->run.wave;
    }
}

static void visit(Swarm *swarm, int index, Microseconds now)
{
    Bot *bot = &swarm->bots[index];
    Microseconds join_due = swarm->started + (Microseconds)index * JOIN_INTERVAL_US;

    if (bot->state == BOT_GONE || now < join_due) {
        return;
    }
    if (bot->state == BOT_WAITING) {
        launch(swarm, index, now);
    }
    session_update(bot->session, autopilot_pilot(&bot->autopilot), now);

    SessionState state = session_state(bot->session);
    if (state == SESSION_ENDED) {
        give_up(swarm, bot, session_sentence(bot->session));
    } else if (state == SESSION_PLAYING) {
        swarm->result.joined += bot->state == BOT_JOINING;
        bot->state = BOT_PLAYING;
        note_protocol(&swarm->result, session_protocol(bot->session));
        note_progress(swarm, bot);
    } else if (bot->state == BOT_JOINING && now > join_due + JOIN_DEADLINE_US) {
        give_up(swarm, bot, "The server answered, but its world never arrived.");
    }
}

/* Waits for the next group's turn, and takes it. False if a signal asks to stop. */
static bool take_turn(Swarm *swarm)
{
    int rounds_per_second = swarm->def->players <= SMALL_SWARM_MAX
                                ? TICKS_PER_SECOND
                                : TICKS_PER_SECOND / TICKS_PER_PACKET;
    Microseconds round = US_PER_SECOND / rounds_per_second;
    Microseconds wait = swarm->turn_due - clock_now();
    struct timespec timeout = {.tv_nsec = wait > 0 ? wait * 1000 : 0};

    if (sigtimedwait(&swarm->stop_signals, NULL, &timeout) > 0) {
        return false;
    }
    Microseconds now = clock_now();
    for (int i = swarm->next_group; i < swarm->def->players; i += swarm->group_count) {
        visit(swarm, i, now);
    }
    swarm->next_group = (swarm->next_group + 1) % swarm->group_count;
    swarm->turn_due = wait < -round ? now : swarm->turn_due + round / swarm->group_count;
    return true;
}

static ClientStats stats_of(const Bot *bot)
{
    const Client *client = session_client(bot->session);
    return client == NULL ? (ClientStats){0} : client_stats(client);
}

static void add_to_result(SwarmResult *result, const Bot *bot)
{
    client_stats_add(&result->totals, bot->before, stats_of(bot));
    result->reconnects += session_reconnects(bot->session) - bot->reconnects_before;
    result->rejected_packets += session_rejected_packets(bot->session);
    result->redirects += session_redirects(bot->session);
    result->score_sum += (double)bot->score;
}

static void measure(Swarm *swarm)
{
    SwarmResult *result = &swarm->result;
    Microseconds start = clock_now();

    for (int i = 0; i < swarm->def->players; i++) {
        swarm->bots[i].before = stats_of(&swarm->bots[i]);
        swarm->bots[i].reconnects_before = session_reconnects(swarm->bots[i].session);
    }
    while (result->measured < swarm->def->duration && result->dropped < result->joined &&
           take_turn(swarm)) {
        result->measured = clock_now() - start;
    }
    for (int i = 0; i < swarm->def->players; i++) {
        Bot *bot = &swarm->bots[i];
        add_to_result(result, bot);
        if (session_state(bot->session) == SESSION_RECONNECTING &&
            !session_is_moving(bot->session)) {
            give_up(swarm, bot, session_sentence(bot->session));
        }
    }
}

/* The usual soft limit is 1,024 files, and each bot needs one. */
static void raise_file_limit(void)
{
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) == 0) {
        files.rlim_cur = files.rlim_max;
        (void)setrlimit(RLIMIT_NOFILE, &files);
    }
}

SwarmResult swarm_run(const SwarmDef *def)
{
    Swarm swarm = {
        .def = def,
        .bots = allocate((size_t)def->players, sizeof(Bot)),
        .group_count = min_int(def->players, GROUPS_MAX),
        .started = clock_now(),
    };
    bool going = true;

    raise_file_limit();
    sigemptyset(&swarm.stop_signals);
    sigaddset(&swarm.stop_signals, SIGINT);
    sigaddset(&swarm.stop_signals, SIGTERM);
    sigprocmask(SIG_BLOCK, &swarm.stop_signals, NULL);

    while (going && swarm.result.joined + swarm.result.refused < def->players) {
        going = take_turn(&swarm);
    }
    if (going) {
        measure(&swarm);
    }
    for (int i = 0; i < def->players; i++) {
        session_close(swarm.bots[i].session);
    }
    free(swarm.bots);
    return swarm.result;
}
