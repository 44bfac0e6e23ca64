/* main.c: the crownfire-editor program. */
#include "shared/log.h"
#include "shared/options.h"
#include "shared/places.h"
#include "tools/editor/ui/editor.h"

#include <stdlib.h>

typedef struct EditorOptions {
    const char *levels;
} EditorOptions;

static const Option options[] = {
    {"levels", OPTION_PATH, offsetof(EditorOptions, levels), "DIR",
     .help = "the game's content (default: the shipped levels)"},
};

static const Usage usage = {
    .program = "crownfire-editor",
    .operands = "[FILE]",
    .summary = "Edits a level on a timeline. FILE need not exist yet.",
    .operands_max = 1,
    .options = options,
    .option_count = COUNT_OF(options),
};

static bool edit(const char *levels, const char *path)
{
    Report report = {0};
    Catalogue *catalogue = catalogue_load(levels, &report);

    report_print(&report, stderr);
    report_free(&report);
    if (catalogue == NULL) {
        return false;
    }
    char *data = places_data();
    g_autofree char *recovery_folder = data != NULL ? g_build_filename(data, "editor", NULL) : NULL;
    free(data);
    Editor *editor = editor_create(catalogue, levels, path, recovery_folder);
    gtk_main();
    editor_destroy(editor);
    catalogue_free(catalogue);
    return true;
}

int main(int argc, char **argv)
{
    EditorOptions flags = {0};
    Arguments arguments = options_parse(&usage, argc, argv, &flags);

    if (!editor_start_gtk()) {
        log_line(LOG_ERROR, "cannot open a window: there is no display");
        return EXIT_FAILURE;
    }
    char *shipped = places_shipped_levels();
    bool edited = edit(flags.levels != NULL ? flags.levels : shipped,
                       arguments.operand_count == 1 ? arguments.operands[0] : NULL);
    free(shipped);
    return edited ? EXIT_SUCCESS : EXIT_FAILURE;
}
