/* main.c: the crownfire program: its command line, and the loop that paces it. */
#include "client/net/clock.h"
#include "client/sdl/app.h"
#include "shared/options.h"

#include <SDL.h>
#include <stdlib.h>

/* Four steps to a tick: each tick is shown within 4 ms, whatever the display's refresh rate. */
enum { STEP_MICROSECONDS = 1000000 / (4 * TICKS_PER_SECOND) };

typedef struct Flags {
    JoinDef join;
    double sensitivity;
    bool invert;
    uint64_t scale;
    int palette;
} Flags;

static const char *const palette_names[PALETTE_COUNT + 1] = {
    [PALETTE_GREEN] = "green",
    [PALETTE_HIGH_CONTRAST] = "contrast",
};

static const Option options[] = {
    {"name", OPTION_TEXT, offsetof(Flags, join.name), "N",
     .help = "your name, up to 16 characters"},
    {"room", OPTION_TEXT, offsetof(Flags, join.room), "R",
     .help = "join or open this room, instead of any public one"},
    {"mode", OPTION_TEXT, offsetof(Flags, join.mode), "M",
     .help = "for a new room: endless, rhythm, survival or campaign"},
    {"level", OPTION_TEXT, offsetof(Flags, join.level), "NAME",
     .help = "for a new room: one of the server's levels"},
    {"sensitivity", OPTION_DECIMAL, offsetof(Flags, sensitivity), "X",
     .help = "of the crown; at 1 a notch is 3 pixels", .preset = "1", .max = 10},
    {"invert", OPTION_SWITCH, offsetof(Flags, invert), .help = "reverse the crown's direction"},
    {"scale", OPTION_WHOLE, offsetof(Flags, scale), "N",
     .help = "the window's size, in screen pixels to one of the game's", .preset = "10", .min = 1,
     .max = 40},
    {"palette", OPTION_CHOICE, offsetof(Flags, palette), "P", .help = "green or contrast",
     .preset = "green", .choices = palette_names},
};

static const Usage usage = {
    .program = "crownfire",
    .operands = "[HOST[:PORT]]",
    .summary = "Play Crownfire on a server: the one on this machine, unless HOST names another.",
    .epilogue = "Steer with the wheel, arrows or WASD. Space or a click fires the special weapon,\n"
                "Shift or a right click changes world, and P asks for a pause.",
    .operands_max = 1,
    .options = options,
    .option_count = COUNT_OF(options),
};

static Settings read_settings(int argc, char **argv)
{
    Flags flags = {0};
    Arguments arguments = options_parse(&usage, argc, argv, &flags);
    const char *server = arguments.operand_count > 0 ? arguments.operands[0] : "127.0.0.1";
    const char *refusal = join_problem(&flags.join);
    char problem[SENTENCE_BYTES];
    Settings settings = {
        .join = flags.join,
        .crown = {(float)flags.sensitivity, flags.invert},
        .palette = (Palette)flags.palette,
        .scale = (int)flags.scale,
    };

    if (!address_parse(&settings.server, server, problem)) {
        options_fail(&usage, "%s", problem);
    }
    if (refusal != NULL) {
        options_fail(&usage, "%s", refusal);
    }
    return settings;
}

int main(int argc, char **argv)
{
    Settings settings = read_settings(argc, argv);
    App *app = app_open(&settings, clock_now());
    if (app == NULL) {
        return EXIT_FAILURE;
    }
    for (Microseconds now = clock_now(); app_step(app, now); now = clock_now()) {
        Microseconds spare = now + STEP_MICROSECONDS - clock_now();
        SDL_Delay(spare > 1000 ? (Uint32)(spare / 1000) : 1);
    }
    return app_close(app);
}
