#include "tests/support/frame_checks.h"

#include "client/render/text.h"
#include "shared/files.h"
#include "tests/support/test.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { TEXT_BYTES = GRID_HEIGHT * (GRID_WIDTH + 1) };

static bool matches_at(const Frame *frame, const Frame *words, Box box, Tone tone)
{
    for (int y = 0; y < box.height; y++) {
        for (int x = 0; x < box.width; x++) {
            if ((frame->tones[box.y + y][box.x + x] == tone) != (words->tones[y][x] == TONE_INK)) {
                return false;
            }
        }
    }
    return true;
}

bool frame_shows_in(const Frame *frame, const char *text, Tone tone)
{
    Frame words = {0};
    Box box = {0, 0, text_width(text), GLYPH_HEIGHT};

    text_draw(&words, (Point){0, 0}, text, TONE_INK);
    for (box.y = 0; box.y + box.height <= GRID_HEIGHT; box.y++) {
        for (box.x = 0; box.x + box.width <= GRID_WIDTH; box.x++) {
            if (matches_at(frame, &words, box, tone)) {
                return true;
            }
        }
    }
    return false;
}

bool frame_shows(const Frame *frame, const char *text)
{
    for (Tone tone = 0; tone < TONE_COUNT; tone++) {
        if (frame_shows_in(frame, text, tone)) {
            return true;
        }
    }
    return false;
}

const char *frame_as_text(const Frame *frame)
{
    static char text[TEXT_BYTES + 1];
    char *at = text;

    for (int y = 0; y < GRID_HEIGHT; y++) {
        for (int x = 0; x < GRID_WIDTH; x++) {
            *at++ = (frame->dark ? "#+:." : ".:+#")[frame->tones[y][x]];
        }
        *at++ = '\n';
    }
    return text;
}

void frame_assert_pinned(const Frame *frame, const char *name)
{
    const char *text = frame_as_text(frame);
    char path[PATH_MAX];
    Bytes pinned;

    (void)snprintf(path, sizeof path, SOURCE_DIR "/tests/fixtures/frames/%s.txt", name);
    if (getenv("REPIN") != NULL) {
        assert_true(file_write(path, (Bytes){(const uint8_t *)text, TEXT_BYTES}));
    }
    assert_true(file_read(path, TEXT_BYTES, &pinned));
    bool is_same = strcmp((const char *)pinned.data, text) == 0;
    free((void *)pinned.data);
    if (!is_same) {
        (void)fputs(text, stderr);
        fail_msg("That is not %s. If it is right, run the test with REPIN=1.", path);
    }
}
