/* background.h: slow work, kept off the window's thread. */
#pragma once

#include "tools/editor/ui/editor.h"

/*
 * Runs `work` on another thread, where it may touch only `job` and the catalogue. Then runs `done`
 * on the window's, always before the editor is destroyed.
 */
void background_run(Editor *editor, void (*work)(void *job),
                    void (*done)(Editor *editor, void *job), void *job);
/* Until nothing is left to be done. */
void background_finish(Editor *editor);
