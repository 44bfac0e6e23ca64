/* schema.c: prints the JSON Schema for level files. */
#include "tools/authoring/schema.h"
#include "shared/options.h"
#include "tools/commands/subcommands.h"

#include <cJSON.h>
#include <stdio.h>
#include <stdlib.h>

static const Usage usage = {
    .program = "crownfire-tool schema",
    .summary = "Prints the JSON Schema with which text editors complete and check levels.",
};

int command_schema(int argc, char **argv)
{
    options_parse(&usage, argc, argv, NULL);
    char *text = schema_print();
    puts(text);
    cJSON_free(text);
    return EXIT_SUCCESS;
}
