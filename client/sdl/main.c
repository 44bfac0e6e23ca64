/* main.c: the crownfire program: its command line, and the loop that paces it. */
#include "client/platform/platform.h"
#include "client/sdl/app.h"
#include "shared/options.h"
#include "shared/places.h"

#include <SDL.h>
#include <stdlib.h>

/* Four steps to a tick: each tick is shown within 4 ms, whatever the display's refresh rate. */
enum { TICK_MICROSECONDS = 1000000 / TICKS_PER_SECOND, STEP_MICROSECONDS = TICK_MICROSECONDS / 4 };

static const Option options[] = {
    {"name", OPTION_TEXT, offsetof(Launch, join.name), "N",
     .help = "your name for this once, up to 16 characters"},
    {"room", OPTION_TEXT, offsetof(Launch, join.room), "R",
     .help = "join or open this room, instead of any public one"},
    {"mode", OPTION_TEXT, offsetof(Launch, join.mode), "M",
     .help = "for a new room: endless, rhythm, survival or campaign"},
    {"level", OPTION_TEXT, offsetof(Launch, join.level), "NAME",
     .help = "for a new room: one of the server's levels"},
    {"spectate", OPTION_SWITCH, offsetof(Launch, join.spectate), .help = "watch, and take no seat"},
    {"password", OPTION_TEXT, offsetof(Launch, join.password), "TEXT",
     .help = "the server's; without this flag the game asks"},
    {"room-password", OPTION_TEXT, offsetof(Launch, join.room_password), "TEXT",
     .help = "the room's, which whoever opens the room sets"},
    {"replay", OPTION_PATH, offsetof(Launch, replay), "FILE", .help = "watch a replay file"},
};

static const Usage usage = {
    .program = "crownfire",
    .operands = "[HOST[:PORT]]",
    .summary = "Play Crownfire. With a HOST it joins that server; with none it opens the menus.",
    .epilogue = "An option about a game, given without a HOST, is for 127.0.0.1.\n"
                "Steer with the wheel, arrows or WASD. Space or a click fires the special weapon,\n"
                "Shift or a right click changes world, and Esc opens the pause menu.",
    .operands_max = 1,
    .options = options,
    .option_count = COUNT_OF(options),
};

static Launch read_launch(int argc, char **argv, Address *server)
{
    Launch launch = {0};
    Arguments arguments = options_parse(&usage, argc, argv, &launch);
    const JoinDef *join = &launch.join;
    bool joins = arguments.operand_count > 0 || join->room != NULL || join->mode != NULL ||
                 join->level != NULL || join->spectate || join->password != NULL ||
                 join->room_password != NULL;
    const char *refusal = join_problem(join);
    char problem[SENTENCE_BYTES];

    if (joins && launch.replay != NULL) {
        options_fail(&usage, "--replay needs no server, and takes no option about a game");
    }
    if (!address_parse(server, arguments.operand_count > 0 ? arguments.operands[0] : "127.0.0.1",
                       problem)) {
        options_fail(&usage, "%s", problem);
    }
    if (refusal != NULL) {
        options_fail(&usage, "%s", refusal);
    }
    launch.server = joins ? server : NULL;
    return launch;
}

int main(int argc, char **argv)
{
    Address server;
    Launch launch = read_launch(argc, argv, &server);
    char *folder = places_data();
    App *app = app_open(&launch, folder, clock_now());

    free(folder);
    if (app == NULL) {
        return EXIT_FAILURE;
    }
    for (Microseconds now = clock_now(); app_step(app, now); now = clock_now()) {
        Microseconds step = app_is_hidden(app) ? TICK_MICROSECONDS : STEP_MICROSECONDS;
        Microseconds spare = now + step - clock_now();
        SDL_Delay(spare > 1000 ? (Uint32)(spare / 1000) : 1);
    }
    return app_close(app);
}
