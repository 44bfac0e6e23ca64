/* bot.c: plays on a server with a swarm of bots, and prints what they saw. */
#include "client/net/enet_client.h"
#include "client/net/resolver.h"
#include "shared/log.h"
#include "shared/options.h"
#include "tools/bots/swarm.h"
#include "tools/bots/websocket_client.h"
#include "tools/commands/subcommands.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct BotOptions {
    uint64_t players;
    double seconds;
    Skill skill;
    uint64_t seed;
    uint64_t protocol;
    JoinDef join;
} BotOptions;

#define FIELD(name) offsetof(BotOptions, name)

static const Option options[] = {
    {"players", OPTION_WHOLE, FIELD(players), "N", "how many bots", .preset = "1", .min = 1,
     .max = 10000},
    {"seconds", OPTION_DECIMAL, FIELD(seconds), "S",
     "how long to play once every bot has joined or been refused", .preset = "10",
     .max = 365 * 24 * 60 * 60},
    {"skill", OPTION_CHOICE, FIELD(skill), "SKILL", "how they fly", .preset = "random",
     .choices = skill_names},
    {"room", OPTION_TEXT, FIELD(join.room), "NAME", .help = "a named room, not a public one"},
    {"mode", OPTION_TEXT, FIELD(join.mode), "MODE",
     .help = "what to play, not the server's choice: a mode, or daily"},
    {"level", OPTION_TEXT, FIELD(join.level), "NAME", .help = "one of the server's levels"},
    {"password", OPTION_TEXT, FIELD(join.password), "TEXT", .help = "the server's"},
    {"room-password", OPTION_TEXT, FIELD(join.room_password), "TEXT", .help = "the room's"},
    {"seed", OPTION_WHOLE, FIELD(seed), "N", "for the bots' own whims", .preset = "1",
     .max = UINT64_MAX},
    {"protocol", OPTION_WHOLE, FIELD(protocol), "N",
     .help = "speak only this one (default: 2, or 1 to a server that has no other)",
     .min = PROTOCOL_PLAIN, .max = PROTOCOL_NEWEST},
    {"draw-late", OPTION_SWITCH, FIELD(join.draw_late),
     .help = "draw threats at the newest snapshot's tick: the control for unseen_hits"},
    {"no-prediction", OPTION_SWITCH, FIELD(join.waits_for_kills),
     .help = "leave kills and specials to the server: the control for void_strikes, and less CPU"},
    {"no-view", OPTION_SWITCH, FIELD(join.draws_nothing),
     .help = "draw no frames and count nothing of fairness, for the most random bots on a core"},
};

static const Usage usage = {
    .program = "crownfire-tool bot",
    .operands = "HOST[:PORT]|LINK",
    .summary = "Plays on a server with bots, and prints what they saw as one JSON line.",
    .epilogue = "With the page's link, such as http://HOST:8448/, they play over WebSocket.\n"
                "The status is 1 if no bot could join, or if one was out of the game at the end.",
    .operands_min = 1,
    .operands_max = 1,
    .options = options,
    .option_count = COUNT_OF(options),
};

static double ratio(double amount, double total)
{
    return total > 0 ? amount / total : 0;
}

static void print_result(const SwarmResult *result)
{
    const ClientStats *totals = &result->totals;
    double seconds = (double)result->measured / 1e6;

    printf("{\"joined\":%d,\"refused\":%d,\"snapshots_per_player_second\":%.2f,"
           "\"desyncs\":%" PRIu64 ",\"score_mean\":%.1f,\"reconnects\":%" PRIu64 ",\"dropped\":%d,"
           "\"seconds\":%.2f,\"snapshot_bytes_mean\":%.1f,\"highest_wave\":%" PRIu64
           ",\"protocol\":%d,\"rejected_packets\":%" PRIu64 ",\"redirects\":%" PRIu64,
           result->joined, result->refused,
           ratio((double)totals->snapshots, result->joined * seconds), totals->desyncs,
           ratio(result->score_sum, result->joined), result->reconnects, result->dropped, seconds,
           ratio((double)totals->snapshot_bytes, (double)totals->snapshots), result->highest_wave,
           result->protocol, result->rejected_packets, result->redirects);
#define PRINT(count) printf(",\"" #count "\":%" PRIu64, totals->count);
    FAIRNESS_COUNTS(PRINT)
    puts("}");
}

/* Exits on wrong usage. False if the name cannot be found. */
static bool find_server(SwarmDef *def, WebSocketClient *websocket, const char *text,
                        char problem[static SENTENCE_BYTES])
{
    bool is_link = strstr(text, "://") != NULL;

    if (is_link ? !websocket_client_parse(websocket, text, problem)
                : !address_parse(&def->address, text, problem)) {
        options_fail(&usage, "%s", problem);
    }
    if (!is_link) {
        def->transport = &enet_client_transport;
        return address_resolve(&def->address, problem);
    }
    def->transport = &websocket->transport;
    def->address = websocket->address;
    return websocket_client_resolve(websocket, problem);
}

int command_bot(int argc, char **argv)
{
    BotOptions chosen = {0};
    Arguments arguments = options_parse(&usage, argc, argv, &chosen);
    SwarmDef def = {
        .join = chosen.join,
        .players = (int)chosen.players,
        .duration = (Microseconds)(chosen.seconds * 1e6),
        .skill = chosen.skill,
        .seed = chosen.seed,
    };
    SwarmResult result = {.refused = def.players};
    WebSocketClient websocket;
    char problem[SENTENCE_BYTES];

    def.join.protocol = (int)chosen.protocol;
    if (join_problem(&def.join) != NULL) {
        options_fail(&usage, "%s", join_problem(&def.join));
    }
    if (def.join.draws_nothing && def.skill != SKILL_RANDOM && def.skill != SKILL_IDLE) {
        options_fail(&usage, "--skill %s steers by what it sees, so it cannot go with --no-view",
                     skill_names[def.skill]);
    }
    if (find_server(&def, &websocket, arguments.operands[0], problem)) {
        result = swarm_run(&def);
    } else {
        log_line(LOG_ERROR, "%s", problem);
    }
    print_result(&result);
    return result.joined > 0 && result.dropped == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
