/* pack_action.c: Save a pack: the level and its maps in one file, for another server. */
#include "server/content/pack.h"
#include "server/content/pack_make.h"
#include "tools/editor/ui/background.h"
#include "tools/editor/ui/dialogs.h"
#include "tools/editor/ui/panels.h"

#include <stdlib.h>

typedef struct PackJob {
    const Catalogue *catalogue;
    char *level_path, *zip_path;
    Report report;
} PackJob;

static void write_pack(void *data)
{
    PackJob *job = data;
    pack_write(job->catalogue, job->level_path, job->zip_path, &job->report);
}

static void on_written(Editor *editor, void *data)
{
    PackJob *job = data;
    const Problem *error = NULL;

    for (size_t i = job->report.count; i-- > 0;) {
        error =
            job->report.problems[i].severity == SEVERITY_ERROR ? &job->report.problems[i] : error;
    }
    if (error == NULL) {
        editor_say(editor, "Packed %s. A host drops it into their data folder's levels/.",
                   job->zip_path);
    } else {
        editor_say(editor, "Not packed.");
        dialog_tell(editor, "Not packed", error->cause);
    }
    report_free(&job->report);
    g_free(job->level_path);
    g_free(job->zip_path);
    g_free(job);
}

void pack_action_save(Editor *editor)
{
    if (!files_save_if_changed(editor)) {
        return;
    }
    char *id = level_id(editor->file.path);
    g_autofree char *name = g_strconcat(id, PACK_SUFFIX, NULL);
    char *zip_path = dialog_choose_new_file(editor, "Save a pack", name, PACK_SUFFIX);

    free(id);
    if (zip_path != NULL) {
        PackJob *job = g_new(PackJob, 1);
        *job = (PackJob){editor->catalogue, g_strdup(editor->file.path), .zip_path = zip_path};
        editor_say(editor, "Packing…");
        background_run(editor, write_pack, on_written, job);
    }
}
