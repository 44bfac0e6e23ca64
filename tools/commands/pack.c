/* pack.c: puts a level or a campaign, with its maps, into one file. */
#include "server/content/pack.h"
#include "server/content/level.h"
#include "server/content/pack_make.h"
#include "tools/commands/level_input.h"
#include "tools/commands/subcommands.h"

#include <limits.h>
#include <stdlib.h>

typedef struct PackOptions {
    const char *output, *levels;
} PackOptions;

static const Option options[] = {
    {.name = "output",
     .letter = 'o',
     .type = OPTION_TEXT,
     .offset = offsetof(PackOptions, output),
     .placeholder = "NAME.zip",
     .help = "the file to write (default: FILE's name with .zip, in this folder)"},
    LEVELS_OPTION(PackOptions),
};

static const Usage usage = {
    .program = "crownfire-tool pack",
    .operands = "FILE",
    .summary = "Checks a level or a campaign, and packs it with its maps into one file.",
    .epilogue = "A host drops that in the data folder's levels/, or sends it with 'admin upload'.",
    .operands_min = 1,
    .operands_max = 1,
    .options = options,
    .option_count = COUNT_OF(options),
};

int command_pack(int argc, char **argv)
{
    PackOptions request = {0};
    const char *file = options_parse(&usage, argc, argv, &request).operands[0];
    if (pack_has_suffix(file)) {
        options_fail(&usage, "%s is a pack already", file);
    }
    char *id = level_id(file);
    char usual[PATH_MAX];
    const char *output = request.output != NULL ? request.output : usual;
    Catalogue *catalogue = level_input_catalogue(request.levels, stderr);
    Report report = {0};

    (void)snprintf(usual, sizeof usual, "%s" PACK_SUFFIX, id);
    bool is_written = catalogue != NULL && pack_write(catalogue, file, output, &report);
    report_print(&report, stderr);
    if (is_written) {
        puts(output);
    }
    report_free(&report);
    catalogue_free(catalogue);
    free(id);
    return is_written ? EXIT_SUCCESS : EXIT_FAILURE;
}
