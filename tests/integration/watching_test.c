/* A replay, in the real client and as a GIF. */
#include "client/core/playback.h"
#include "client/render/renderer.h"
#include "shared/files.h"
#include "tests/support/client_fixture.h"

#include <gif_lib.h>
#include <stdlib.h>
#include <unistd.h>

static const char replay_path[] = SOURCE_DIR "/tests/fixtures/replay-1.replay";

static Bytes read_replay(ServerFixture *fixture)
{
    Bytes contents;

    assert_true(file_read(replay_path, REPLAY_BYTES_MAX, &contents));
    Bytes kept = {arena_copy(&fixture->arena, contents.data, contents.size, 1), contents.size};
    free((void *)contents.data);
    return kept;
}

static void a_replay_is_paused_slowed_and_sought_in(void **state)
{
    ClientFixture *ui = *state;

    client_fixture_launch(ui, (Launch){.replay = replay_path});
    client_fixture_pass_ms(ui, 1200);
    assert_true(client_fixture_says(ui, "0:01 /"));
    client_fixture_press(ui, SDL_SCANCODE_SPACE);
    Frame paused = *client_fixture_frame(ui);
    frame_assert_pinned(&paused, "replay");
    client_fixture_pass_ms(ui, 2000);
    assert_memory_equal(client_fixture_frame(ui), &paused, sizeof paused);

    client_fixture_press(ui, SDL_SCANCODE_RIGHT);
    assert_true(client_fixture_says(ui, "0:06 /"));
    assert_memory_not_equal(client_fixture_frame(ui), &paused, sizeof paused);
    client_fixture_press(ui, SDL_SCANCODE_LEFT);
    assert_memory_equal(client_fixture_frame(ui), &paused, sizeof paused);

    client_fixture_press(ui, SDL_SCANCODE_DOWN);
    client_fixture_press(ui, SDL_SCANCODE_SPACE);
    client_fixture_pass_ms(ui, 4000);
    assert_true(client_fixture_says(ui, "0:03 /"));
    client_fixture_press(ui, SDL_SCANCODE_SPACE);
    client_fixture_press(ui, SDL_SCANCODE_UP);
    client_fixture_press(ui, SDL_SCANCODE_UP);
    client_fixture_press(ui, SDL_SCANCODE_SPACE);
    client_fixture_pass_ms(ui, 1000);
    assert_true(client_fixture_says(ui, "0:05 /"));
}

static void a_cut_off_replay_is_named_by_the_client_and_by_the_tool(void **state)
{
    ClientFixture *ui = *state;
    ServerFixture *fixture = ui->fixture;
    Bytes half = read_replay(fixture);

    half.size /= 2;
    assert_true(file_write(server_fixture_path(fixture, "half.replay"), half));
    client_fixture_launch(ui, (Launch){.replay = server_fixture_path(fixture, "half.replay")});
    assert_true(client_fixture_says(ui, "half.replay: This replay is cut off or damaged."));
    UNTIL(ui, ui->app == NULL);
    assert_int_equal(ui->exit_status, EXIT_FAILURE);

    Process *tool =
        server_fixture_run(fixture, WORDS("crownfire-tool", "gif", "half.replay", "-o", "a.gif"));
    assert_int_equal(tool->status, EXIT_FAILURE);
    assert_mentions(process_errors(tool), "cut off");
    assert_int_not_equal(access(server_fixture_path(fixture, "a.gif"), F_OK), 0);
}

static void a_span_past_the_end_is_refused(void **state)
{
    ServerFixture *fixture = ((ClientFixture *)*state)->fixture;
    Process *tool = server_fixture_run(
        fixture, WORDS("crownfire-tool", "gif", replay_path, "-o", "a.gif", "--from", "9000"));

    assert_int_equal(tool->status, EXIT_FAILURE);
    assert_mentions(process_errors(tool), "earlier --from");
}

/* As a viewer shows it: the last colour drawn there, past the GIF's one-pixel border. */
static Colour colour_at(GifFileType *gif, int image, Point at)
{
    for (;; image--) {
        assert_true(image >= 0);
        GifImageDesc area = gif->SavedImages[image].ImageDesc;
        Point in = {at.x + 1 - area.Left, at.y + 1 - area.Top};
        GraphicsControlBlock control;

        if (in.x < 0 || in.y < 0 || in.x >= area.Width || in.y >= area.Height) {
            continue;
        }
        int index = gif->SavedImages[image].RasterBits[in.y * area.Width + in.x];
        DGifSavedExtensionToGCB(gif, image, &control);
        if (index != control.TransparentColor) {
            GifColorType colour = gif->SColorMap->Colors[index];
            return (Colour)(colour.Red << 16 | colour.Green << 8 | colour.Blue);
        }
    }
}

static void a_gif_shows_the_renderers_frames_for_as_long_as_was_asked(void **state)
{
    ServerFixture *fixture = ((ClientFixture *)*state)->fixture;
    Process *tool =
        server_fixture_run(fixture, WORDS("crownfire-tool", "gif", replay_path, "-o", "a.gif",
                                          "--from", "3", "--seconds", "2", "--scale", "1"));
    Renderer renderer = {0};
    ReplayFile file;
    int hundredths = 0;

    assert_int_equal(tool->status, 0);
    GifFileType *gif = DGifOpenFileName(server_fixture_path(fixture, "a.gif"), NULL);
    assert_non_null(gif);
    assert_int_equal(DGifSlurp(gif), GIF_OK);
    assert_int_equal(gif->ImageCount, 60);
    assert_null(replay_file_read(read_replay(fixture), &file));
    Playback *playback = playback_create(&file);

    for (int image = 0; image < gif->ImageCount; image++) {
        Colour pixels[GRID_HEIGHT * GRID_WIDTH];
        GraphicsControlBlock control;
        Frame frame;

        assert_true(playback_seek(playback, (uint32_t)(3 * TICKS_PER_SECOND + 2 * image)));
        render_view(&renderer, playback_view(playback), (Overlay){0}, &frame);
        palette_paint(PALETTE_GREEN, &frame, pixels);
        for (int i = 0; i < GRID_HEIGHT * GRID_WIDTH; i++) {
            assert_int_equal(colour_at(gif, image, (Point){i % GRID_WIDTH, i / GRID_WIDTH}),
                             pixels[i]);
        }
        DGifSavedExtensionToGCB(gif, image, &control);
        hundredths += control.DelayTime;
    }
    assert_int_equal(hundredths, 200);
    playback_destroy(playback);
    DGifCloseFile(gif, NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CLIENT_FIXTURE_TEST(a_replay_is_paused_slowed_and_sought_in),
        CLIENT_FIXTURE_TEST(a_cut_off_replay_is_named_by_the_client_and_by_the_tool),
        CLIENT_FIXTURE_TEST(a_span_past_the_end_is_refused),
        CLIENT_FIXTURE_TEST(a_gif_shows_the_renderers_frames_for_as_long_as_was_asked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
