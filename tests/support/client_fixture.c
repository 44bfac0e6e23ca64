#include "tests/support/client_fixture.h"

#include "client/sdl/side_panel.h"

#include <stdlib.h>

enum { SETTLE_MS = 150 }; /* for a screen to slide in, or a highlight to arrive */

int client_fixture_set_up(void **state)
{
    ClientFixture *ui = allocate(1, sizeof *ui);
    int status = server_fixture_set_up(state);

    *ui = (ClientFixture){.fixture = *state, .now = US_PER_SECOND, .frames_per_second = 60};
    *state = ui;
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    setenv("SDL_AUDIODRIVER", "none", 1);
    setenv("SDL_RENDER_DRIVER", "software", 1);
    setenv("SDL_FRAMEBUFFER_ACCELERATION", "0", 1);
    setenv("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1", 1);
    return status;
}

int client_fixture_tear_down(void **state)
{
    ClientFixture *ui = *state;

    client_fixture_quit(ui);
    if (ui->udp.lobby != NULL) {
        udp_fixture_close(&ui->udp);
    }
    *state = ui->fixture;
    free(ui);
    return server_fixture_tear_down(state);
}

void client_fixture_host(ClientFixture *ui, const char *level)
{
    ServerFixture *fixture = ui->fixture;
    char problem[SENTENCE_BYTES];

    server_fixture_write(fixture, "level.json", level);
    udp_fixture_open(&ui->udp, server_fixture_path(fixture, "level.json"));
    ui->hosted_from = ui->now;
    fixture->address_text = server_fixture_format(fixture, "127.0.0.1:%u", ui->udp.port);
    assert_true(address_parse(&fixture->address, fixture->address_text, problem));
}

void client_fixture_launch(ClientFixture *ui, Launch launch)
{
    const char *path = getenv("PATH");

    if (path == NULL || strstr(path, PROGRAM_DIR) != path) {
        setenv("PATH", server_fixture_format(ui->fixture, PROGRAM_DIR ":%s", path ? path : ""), 1);
    }
    ui->in_real_time |= ui->fixture->server != NULL;
    ui->now = ui->in_real_time ? clock_now() : ui->now;
    ui->app = app_open(&launch, server_fixture_path(ui->fixture, "crownfire"), ui->now);
    assert_non_null(ui->app);
    client_fixture_settings(ui)->scale = SCALE_MIN;
    client_fixture_step(ui);
}

void client_fixture_join(ClientFixture *ui, JoinDef join)
{
    client_fixture_launch(ui, (Launch){.server = &ui->fixture->address, .join = join});
    /* A thread looks the address up, in real time. */
    AWAIT(ui->fixture, (client_fixture_step(ui), client_fixture_view(ui) != NULL));
}

void client_fixture_quit(ClientFixture *ui)
{
    if (ui->app != NULL) {
        ui->exit_status = app_close(ui->app);
    }
    ui->app = NULL;
    ui->pad = NULL;
}

void client_fixture_step(ClientFixture *ui)
{
    if (ui->in_real_time) {
        server_fixture_step(ui->fixture);
        ui->now = clock_now();
    } else {
        ui->now += US_PER_SECOND / ui->frames_per_second;
    }
    int64_t due = (ui->now - ui->hosted_from) * TICKS_PER_SECOND / US_PER_SECOND;
    while (ui->udp.lobby != NULL && ui->udp.ticks < due) {
        udp_fixture_tick(&ui->udp);
    }
    if (ui->app != NULL && !app_step(ui->app, ui->now)) {
        client_fixture_quit(ui);
    }
}

void client_fixture_pass_ms(ClientFixture *ui, int ms)
{
    for (Microseconds end = ui->now + (Microseconds)ms * 1000; ui->now < end;) {
        client_fixture_step(ui);
    }
}

void client_fixture_check_patience(ClientFixture *ui, Microseconds since, const char *awaited)
{
    if (ui->now - since > PATIENCE_US) {
        (void)fputs(ui->app != NULL ? frame_as_text(client_fixture_frame(ui)) : "", stderr);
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

void client_fixture_press(ClientFixture *ui, SDL_Scancode position)
{
    push_key(position, SDL_PRESSED);
    push_key(position, SDL_RELEASED);
    client_fixture_pass_ms(ui, SETTLE_MS);
}

void client_fixture_click(ClientFixture *ui)
{
    push((SDL_Event){
        .button = {SDL_MOUSEBUTTONDOWN, .button = SDL_BUTTON_LEFT, .state = SDL_PRESSED}});
    push((SDL_Event){.button = {SDL_MOUSEBUTTONUP, .button = SDL_BUTTON_LEFT}});
    client_fixture_pass_ms(ui, SETTLE_MS);
}

void client_fixture_type(ClientFixture *ui, const char *text)
{
    SDL_Event event = {.type = SDL_TEXTINPUT};

    assert_true(SDL_strlcpy(event.text.text, text, sizeof event.text.text) <
                sizeof event.text.text);
    push(event);
    client_fixture_press(ui, SDL_SCANCODE_RETURN);
}

/* Whatever the real time, the frame has settled by the time that it is read. */
static void turn_until(ClientFixture *ui, const char *text, Tone tone)
{
    enum { NOTCHES_MAX = 20 };

    client_fixture_step(ui);
    for (int notches = 0; !frame_shows_in(client_fixture_frame(ui), text, tone); notches++) {
        if (notches == NOTCHES_MAX) {
            (void)fputs(frame_as_text(client_fixture_frame(ui)), stderr);
            fail_msg("The crown never came to \"%s\".", text);
        }
        push_wheel(1);
        client_fixture_step(ui);
        client_fixture_pass_ms(ui, SETTLE_MS);
    }
    client_fixture_click(ui);
}

void client_fixture_choose(ClientFixture *ui, const char *label)
{
    client_fixture_pass_ms(ui, SETTLE_MS);
    turn_until(ui, label, TONE_PAPER);
}

void client_fixture_choose_on_title(ClientFixture *ui, const char *caption)
{
    push_wheel(-10);
    client_fixture_step(ui);
    client_fixture_pass_ms(ui, SETTLE_MS);
    turn_until(ui, caption, TONE_INK);
}

static int note_rumble(void *context, Uint16 heavy, Uint16 light)
{
    ClientFixture *ui = context;

    (void)light;
    ui->heaviest_rumble = max_int(ui->heaviest_rumble, heavy);
    return 0;
}

void client_fixture_plug_in_pad(ClientFixture *ui)
{
    int index = SDL_JoystickAttachVirtualEx(&(SDL_VirtualJoystickDesc){
        .version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION,
        .type = SDL_JOYSTICK_TYPE_GAMECONTROLLER,
        .naxes = SDL_CONTROLLER_AXIS_MAX,
        .nbuttons = SDL_CONTROLLER_BUTTON_MAX,
        .userdata = ui,
        .Rumble = note_rumble,
    });

    client_fixture_step(ui);
    ui->pad = SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(index));
    assert_non_null(ui->pad);
}

void client_fixture_press_pad(ClientFixture *ui, SDL_GameControllerButton button)
{
    SDL_JoystickSetVirtualButton(ui->pad, button, SDL_PRESSED);
    client_fixture_step(ui);
    SDL_JoystickSetVirtualButton(ui->pad, button, SDL_RELEASED);
    client_fixture_pass_ms(ui, SETTLE_MS);
}

const Frame *client_fixture_frame(const ClientFixture *ui)
{
    assert_non_null(ui->app);
    return &app_contents(ui->app)->frame;
}

bool client_fixture_shows(const ClientFixture *ui, const char *text)
{
    return frame_shows(client_fixture_frame(ui), text);
}

bool client_fixture_says(const ClientFixture *ui, const char *text)
{
    assert_non_null(ui->app);
    const Sidebar *sidebar = &app_contents(ui->app)->sidebar;

    for (const SidebarLine *line = sidebar->lines; line < sidebar->lines + sidebar->count; line++) {
        if (strstr(line->text, text) != NULL || strstr(line->value, text) != NULL) {
            return true;
        }
    }
    return false;
}

const View *client_fixture_view(const ClientFixture *ui)
{
    assert_non_null(ui->app);
    const Client *client = shell_client(app_shell(ui->app));
    return client != NULL ? client_view(client) : NULL;
}

Settings *client_fixture_settings(const ClientFixture *ui)
{
    return shell_settings(app_shell(ui->app));
}
