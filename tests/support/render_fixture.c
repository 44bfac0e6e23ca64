#include "tests/support/render_fixture.h"

int render_fixture_set_up(void **state)
{
    RenderFixture *fixture = test_calloc(1, sizeof *fixture);
    stage_view(&fixture->staged);
    *state = fixture;
    return 0;
}

int render_fixture_tear_down(void **state)
{
    test_free(*state);
    return 0;
}

const Frame *render(RenderFixture *fixture)
{
    render_view(&fixture->renderer, &fixture->staged.view, fixture->overlay, &fixture->frame);
    return &fixture->frame;
}

Figure *add_figure(RenderFixture *fixture, BodyKind kind, SpriteId sprite, Point at)
{
    View *view = &fixture->staged.view;
    Figure *figure = &view->figures[view->figure_count++];
    *figure =
        (Figure){sprite_box(view->assets, sprite, at), .sprite = sprite, .kind = (uint8_t)kind};
    return figure;
}

int count_tone(const Frame *frame, Box box, Tone tone)
{
    int count = 0;
    for (int y = box.y; y < box.y + box.height; y++) {
        for (int x = box.x; x < box.x + box.width; x++) {
            count += frame->tones[y][x] == tone;
        }
    }
    return count;
}

void show_message(RenderFixture *fixture, const char *const *text)
{
    fixture->staged.assets.texts = text;
    fixture->staged.assets.text_count = 1;
    fixture->staged.scene.run.message = 1;
    fixture->staged.scene.run.message_from = fixture->staged.view.tick;
    fixture->staged.scene.run.message_until = fixture->staged.view.tick + 100;
}

void assert_no_bullet_can_hide(RenderFixture *fixture)
{
    for (int y = HUD_HEIGHT; y + 2 <= GRID_HEIGHT; y += 2) {
        for (int x = 1; x + 4 <= GRID_WIDTH; x += 3) {
            fixture->staged.view.figure_count = 0;
            Box box = add_figure(fixture, BODY_BULLET, STAGED_BULLET, (Point){x, y})->box;
            assert_int_equal(count_tone(render(fixture), box, TONE_INK), 6);
            assert_int_equal(count_tone(&fixture->frame, (Box){x - 1, y, 5, 2}, TONE_PAPER), 4);
        }
    }
}
