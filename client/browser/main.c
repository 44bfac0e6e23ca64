/* main.c: runs the shell for the page, and hands it the picture and the settings. */
#include "client/browser/bridge.h"
#include "client/browser/browser.h"
#include "proto/names.h"
#include "shared/files.h"

#include <stdlib.h>
#include <string.h>

#define FOLDER "crownfire"

Shell *page_shell;
Sidebar page_sidebar;

static Microseconds microseconds_of(double ms)
{
    return (Microseconds)(ms * 1000);
}

/* The page has no choice of keys, so these are those of settings_defaults(). */
static Label key_label(int position)
{
    enum { A = 4, Z = 29, ONE = 30, NINE = 38, SPACE = 44 };

    if (position >= A && position <= NINE) {
        return label_of("%c", position <= Z ? 'A' + position - A : '1' + position - ONE);
    }
    return label_of(position == SPACE ? "Space" : "Shift");
}

static const char *or_null(const char *text)
{
    return text[0] != '\0' ? text : NULL;
}

void browser_start(double now, const char *server, const char *name, const char *room,
                   const char *mode, const char *level, bool spectate, const char *replay)
{
    static char given_name[SENTENCE_BYTES]; /* the shell borrows it */
    Address address = {0};

    if (page_shell != NULL) {
        (void)shell_close(page_shell);
        page_shell = NULL;
    }
    COPY_TEXT(given_name, name);
    COPY_TEXT(address.host, server);
    ShellDef def = {
        .launch = {.server = &address,
                   .join = {.name = or_null(given_name),
                            .room = room,
                            .mode = mode,
                            .level = level,
                            .spectate = spectate},
                   .replay = or_null(replay)},
        .folder = FOLDER,
        .key_label = key_label,
    };
    outputs_attach(&def.feedback);
    page_shell = shell_open(&def, microseconds_of(now));
}

const uint8_t *browser_step(double now)
{
    static Colour colours[GRID_HEIGHT * GRID_WIDTH];
    static uint8_t pixels[GRID_HEIGHT * GRID_WIDTH][4];
    Frame frame;

    (void)shell_update(page_shell, microseconds_of(now)); /* the home screen never closes */
    shell_draw(page_shell, &frame, &page_sidebar);
    palette_paint((Palette)page_shell->settings.palette, &frame, colours);
    for (size_t i = 0; i < COUNT_OF(colours); i++) {
        pixels[i][0] = (uint8_t)(colours[i] >> 16);
        pixels[i][1] = (uint8_t)(colours[i] >> 8);
        pixels[i][2] = (uint8_t)colours[i];
        pixels[i][3] = UINT8_MAX;
    }
    return pixels[0];
}

const char *browser_glyph(int byte)
{
    return font_glyph((char)byte).rows;
}

/* Settings pass through the code for their file, which knows their names and limits. */
const char *browser_settings(void)
{
    static Bytes text;

    free((void *)text.data);
    (void)settings_write(DRAFT_PATH, &page_shell->settings);
    (void)file_read(DRAFT_PATH, SIZE_MAX, &text);
    return (const char *)text.data;
}

const char *browser_change_settings(const char *json)
{
    static char problem[SENTENCE_BYTES];
    Settings changed;
    char name[NAME_BYTES_MAX + 1];

    (void)file_replace(DRAFT_PATH, (Bytes){(const uint8_t *)json, strlen(json)});
    if (!settings_read(DRAFT_PATH, &changed, problem)) {
        return problem;
    }
    if (strcmp(changed.name, page_shell->settings.name) != 0 &&
        !name_normalise(changed.name, name)) {
        return disconnect_sentence(DISCONNECT_BAD_NAME);
    }
    page_shell->settings = changed;
    const ProfileFile *file = &page_shell->profile.files[PROFILE_SETTINGS];
    /* A page has no file for the player to mend. */
    if (file->outcome == SYNC_DAMAGED) {
        (void)settings_write(file->path, &changed);
    }
    /* At once, since a tab can close without warning. */
    profile_sync(&page_shell->profile);
    return "";
}
