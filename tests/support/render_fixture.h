/* render_fixture.h: a staged view, and the frame that the renderer makes of it. */
#pragma once

#include "client/render/renderer.h"
#include "tests/support/frame_checks.h"
#include "tests/support/staged_view.h"
#include "tests/support/test.h"

typedef struct RenderFixture {
    StagedView staged;
    Renderer renderer;
    Overlay overlay;
    Frame frame;
} RenderFixture;

int render_fixture_set_up(void **state);
int render_fixture_tear_down(void **state);
const Frame *render(RenderFixture *fixture);
Figure *add_figure(RenderFixture *fixture, BodyKind kind, SpriteId sprite, Point at);
int count_tone(const Frame *frame, Box box, Tone tone);
void show_message(RenderFixture *fixture, const char *const *text);
void assert_no_bullet_can_hide(RenderFixture *fixture);

#define RENDER_TEST(name) \
    cmocka_unit_test_setup_teardown(name, render_fixture_set_up, render_fixture_tear_down)
