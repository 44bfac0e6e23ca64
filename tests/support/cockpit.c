#include "tests/support/cockpit.h"

#include "client/sdl/side_panel.h"

#include <stdlib.h>

enum { SETTLE_MS = 150 }; /* for a screen to slide in, or a highlight to arrive */

int cockpit_set_up(void **state)
{
    Cockpit *cockpit = allocate(1, sizeof *cockpit);
    int status = venue_set_up(state);

    *cockpit = (Cockpit){.venue = *state, .now = US_PER_SECOND, .frames_per_second = 60};
    *state = cockpit;
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    setenv("SDL_AUDIODRIVER", "none", 1);
    setenv("SDL_RENDER_DRIVER", "software", 1);
    setenv("SDL_FRAMEBUFFER_ACCELERATION", "0", 1);
    setenv("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1", 1);
    return status;
}

int cockpit_tear_down(void **state)
{
    Cockpit *cockpit = *state;

    cockpit_quit(cockpit);
    if (cockpit->booth.lobby != NULL) {
        booth_close(&cockpit->booth);
    }
    *state = cockpit->venue;
    free(cockpit);
    return venue_tear_down(state);
}

void cockpit_host(Cockpit *cockpit, const char *level)
{
    Venue *venue = cockpit->venue;
    char problem[SENTENCE_BYTES];

    venue_write(venue, "level.json", level);
    booth_open(&cockpit->booth, venue_path(venue, "level.json"));
    cockpit->hosted_from = cockpit->now;
    venue->address_text = venue_format(venue, "127.0.0.1:%u", cockpit->booth.host->address.port);
    assert_true(address_parse(&venue->address, venue->address_text, problem));
}

void cockpit_launch(Cockpit *cockpit, Launch launch)
{
    const char *path = getenv("PATH");

    if (path == NULL || strstr(path, PROGRAM_DIR) != path) {
        setenv("PATH", venue_format(cockpit->venue, PROGRAM_DIR ":%s", path ? path : ""), 1);
    }
    cockpit->in_real_time |= cockpit->venue->server != NULL;
    cockpit->now = cockpit->in_real_time ? clock_now() : cockpit->now;
    cockpit->app = app_open(&launch, venue_path(cockpit->venue, "crownfire"), cockpit->now);
    assert_non_null(cockpit->app);
    cockpit_settings(cockpit)->scale = SCALE_MIN;
    cockpit_step(cockpit);
}

void cockpit_join(Cockpit *cockpit, JoinDef join)
{
    cockpit_launch(cockpit, (Launch){.server = &cockpit->venue->address, .join = join});
    /* A thread looks the address up, in real time. */
    AWAIT(cockpit->venue, (cockpit_step(cockpit), cockpit_view(cockpit) != NULL));
}

void cockpit_quit(Cockpit *cockpit)
{
    if (cockpit->app != NULL) {
        cockpit->exit_status = app_close(cockpit->app);
    }
    cockpit->app = NULL;
    cockpit->pad = NULL;
}

void cockpit_step(Cockpit *cockpit)
{
    if (cockpit->in_real_time) {
        venue_step(cockpit->venue);
        cockpit->now = clock_now();
    } else {
        cockpit->now += US_PER_SECOND / cockpit->frames_per_second;
    }
    int64_t due = (cockpit->now - cockpit->hosted_from) * TICKS_PER_SECOND / US_PER_SECOND;
    while (cockpit->booth.lobby != NULL && cockpit->booth.ticks < due) {
        booth_tick(&cockpit->booth);
    }
    if (cockpit->app != NULL && !app_step(cockpit->app, cockpit->now)) {
        cockpit_quit(cockpit);
    }
}

void cockpit_pass_ms(Cockpit *cockpit, int ms)
{
    for (Microseconds end = cockpit->now + (Microseconds)ms * 1000; cockpit->now < end;) {
        cockpit_step(cockpit);
    }
}

void cockpit_check_patience(Cockpit *cockpit, Microseconds since, const char *awaited)
{
    if (cockpit->now - since > PATIENCE_US) {
        (void)fputs(cockpit->app != NULL ? frame_as_text(cockpit_frame(cockpit)) : "", stderr);
        fail_msg("Gave up waiting for %s.", awaited);
    }
}

static void push(SDL_Event event)
{
    assert_int_equal(SDL_PushEvent(&event), 1);
}

void push_key(SDL_Scancode position, Uint8 state)
{
    push((SDL_Event){.key = {state == SDL_PRESSED ? SDL_KEYDOWN : SDL_KEYUP, .state = state,
                             .keysym.scancode = position}});
}

void push_wheel(float steps_down)
{
    push((SDL_Event){.wheel = {SDL_MOUSEWHEEL, .preciseY = -steps_down}});
}

void push_finger(Uint32 type, Point at)
{
    push((SDL_Event){.tfinger = {type, .x = ((float)(at.x + LCD_MARGIN) + 0.5F) / LAYOUT_WIDTH,
                                 .y = ((float)(at.y + LCD_MARGIN) + 0.5F) / LAYOUT_HEIGHT}});
}

void cockpit_press(Cockpit *cockpit, SDL_Scancode position)
{
    push_key(position, SDL_PRESSED);
    push_key(position, SDL_RELEASED);
    cockpit_pass_ms(cockpit, SETTLE_MS);
}

void cockpit_click(Cockpit *cockpit)
{
    push((SDL_Event){
        .button = {SDL_MOUSEBUTTONDOWN, .button = SDL_BUTTON_LEFT, .state = SDL_PRESSED}});
    push((SDL_Event){.button = {SDL_MOUSEBUTTONUP, .button = SDL_BUTTON_LEFT}});
    cockpit_pass_ms(cockpit, SETTLE_MS);
}

void cockpit_type(Cockpit *cockpit, const char *text)
{
    SDL_Event event = {.type = SDL_TEXTINPUT};

    assert_true(SDL_strlcpy(event.text.text, text, sizeof event.text.text) <
                sizeof event.text.text);
    push(event);
    cockpit_press(cockpit, SDL_SCANCODE_RETURN);
}

/* Whatever the real time, the picture has settled by the time that it is read. */
static void turn_until(Cockpit *cockpit, const char *text, Tone tone)
{
    enum { NOTCHES_MAX = 20 };

    cockpit_step(cockpit);
    for (int notches = 0; !frame_shows_in(cockpit_frame(cockpit), text, tone); notches++) {
        if (notches == NOTCHES_MAX) {
            (void)fputs(frame_as_text(cockpit_frame(cockpit)), stderr);
            fail_msg("The crown never came to \"%s\".", text);
        }
        push_wheel(1);
        cockpit_step(cockpit);
        cockpit_pass_ms(cockpit, SETTLE_MS);
    }
    cockpit_click(cockpit);
}

void cockpit_choose(Cockpit *cockpit, const char *label)
{
    cockpit_pass_ms(cockpit, SETTLE_MS);
    turn_until(cockpit, label, TONE_PAPER);
}

void cockpit_choose_on_title(Cockpit *cockpit, const char *caption)
{
    push_wheel(-10);
    cockpit_step(cockpit);
    cockpit_pass_ms(cockpit, SETTLE_MS);
    turn_until(cockpit, caption, TONE_INK);
}

static int note_rumble(void *context, Uint16 heavy, Uint16 light)
{
    Cockpit *cockpit = context;

    (void)light;
    cockpit->heaviest_rumble = max_int(cockpit->heaviest_rumble, heavy);
    return 0;
}

void cockpit_plug_in_pad(Cockpit *cockpit)
{
    int index = SDL_JoystickAttachVirtualEx(&(SDL_VirtualJoystickDesc){
        .version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION,
        .type = SDL_JOYSTICK_TYPE_GAMECONTROLLER,
        .naxes = SDL_CONTROLLER_AXIS_MAX,
        .nbuttons = SDL_CONTROLLER_BUTTON_MAX,
        .userdata = cockpit,
        .Rumble = note_rumble,
    });

    cockpit_step(cockpit);
    cockpit->pad = SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(index));
    assert_non_null(cockpit->pad);
}

void cockpit_press_pad(Cockpit *cockpit, SDL_GameControllerButton button)
{
    SDL_JoystickSetVirtualButton(cockpit->pad, button, SDL_PRESSED);
    cockpit_step(cockpit);
    SDL_JoystickSetVirtualButton(cockpit->pad, button, SDL_RELEASED);
    cockpit_pass_ms(cockpit, SETTLE_MS);
}

const Frame *cockpit_frame(const Cockpit *cockpit)
{
    assert_non_null(cockpit->app);
    return &app_contents(cockpit->app)->frame;
}

bool cockpit_shows(const Cockpit *cockpit, const char *text)
{
    return frame_shows(cockpit_frame(cockpit), text);
}

bool cockpit_says(const Cockpit *cockpit, const char *text)
{
    assert_non_null(cockpit->app);
    const Sidebar *sidebar = &app_contents(cockpit->app)->sidebar;

    for (const SidebarLine *line = sidebar->lines; line < sidebar->lines + sidebar->count; line++) {
        if (strstr(line->text, text) != NULL || strstr(line->value, text) != NULL) {
            return true;
        }
    }
    return false;
}

const View *cockpit_view(const Cockpit *cockpit)
{
    assert_non_null(cockpit->app);
    const Client *client = shell_client(app_shell(cockpit->app));
    return client != NULL ? client_view(client) : NULL;
}

Settings *cockpit_settings(const Cockpit *cockpit)
{
    return shell_settings(app_shell(cockpit->app));
}
