/* map.c: prints a PNG as the cells that a level would make of it. */
#include "server/content/image.h"
#include "shared/log.h"
#include "shared/options.h"
#include "tools/commands/subcommands.h"

#include <stdio.h>
#include <stdlib.h>

static const Usage usage = {
    .program = "crownfire-tool map",
    .operands = "FILE.png",
    .summary = "Prints a map, a line a row: . empty, W white block, B black block, E enemy.",
    .operands_min = 1,
    .operands_max = 1,
};

int command_map(int argc, char **argv)
{
    static const char letters[] = {
        [CELL_EMPTY] = '.', [CELL_WHITE] = 'W', [CELL_BLACK] = 'B', [CELL_ENEMY] = 'E'};
    const char *path = options_parse(&usage, argc, argv, NULL).operands[0];
    Image image = image_read(path);

    if (image.problem[0] != '\0') {
        log_line(image.cells == NULL ? LOG_ERROR : LOG_WARNING, "%s: %s", path, image.problem);
    }
    if (image.cells == NULL) {
        return EXIT_FAILURE;
    }
    if (image.surprise[0] != '\0') {
        log_line(LOG_WARNING, "%s: %s", path, image.surprise);
    }
    for (uint32_t row = 0; row < image.rows; row++) {
        for (uint32_t column = 0; column < image.columns; column++) {
            putchar(letters[image.cells[row * image.columns + column]]);
        }
        putchar('\n');
    }
    free(image.cells);
    return EXIT_SUCCESS;
}
