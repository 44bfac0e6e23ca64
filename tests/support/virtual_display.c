#include "tests/support/virtual_display.h"

#include <X11/Xutil.h>
#include <gio/gio.h>
#include <signal.h>
#include <sys/prctl.h>

struct VirtualDisplay {
    GSubprocess *server;
    const char *variable; /* "DISPLAY=:7" */
    Display *display;
};

static bool is_installed(const char *program)
{
    g_autofree char *path = g_find_program_in_path(program);
    return path != NULL;
}

static void end_with_the_test(void *unused)
{
    (void)unused;
    (void)prctl(PR_SET_PDEATHSIG, SIGTERM);
}

VirtualDisplay *virtual_display_open(ServerFixture *fixture)
{
    if (!is_installed("Xvfb") || !is_installed("xdotool")) {
        return NULL;
    }
    g_autoptr(GSubprocessLauncher) launcher = g_subprocess_launcher_new(
        G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_SILENCE);
    VirtualDisplay *screen = g_new0(VirtualDisplay, 1);

    /* It picks a free display, and prints its number when it is ready. */
    g_subprocess_launcher_set_child_setup(launcher, end_with_the_test, NULL, NULL);
    screen->server =
        g_subprocess_launcher_spawn(launcher, NULL, "Xvfb", "-displayfd", "1", "-screen", "0",
                                    "1280x800x24", "-nolisten", "tcp", NULL);
    g_autoptr(GDataInputStream) output =
        g_data_input_stream_new(g_subprocess_get_stdout_pipe(screen->server));
    g_autofree char *number = g_data_input_stream_read_line(output, NULL, NULL, NULL);
    assert_non_null(number);

    fixture->variables[0] = screen->variable =
        server_fixture_format(fixture, "DISPLAY=:%s", number);
    screen->display = XOpenDisplay(strchr(screen->variable, ':'));
    assert_non_null(screen->display);
    return screen;
}

void virtual_display_close(VirtualDisplay *screen)
{
    if (screen != NULL) {
        XCloseDisplay(screen->display);
        g_subprocess_send_signal(screen->server, SIGTERM);
        g_subprocess_wait(screen->server, NULL, NULL);
        g_object_unref(screen->server);
        g_free(screen);
    }
}

bool virtual_display_do(VirtualDisplay *screen, const char *format, ...)
{
    va_list arguments;
    int status = -1;

    va_start(arguments, format);
    g_autofree char *words = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *command = g_strdup_printf("env %s xdotool %s", screen->variable, words);
    g_autofree char *output = NULL;
    g_autofree char *errors = NULL;
    return g_spawn_command_line_sync(command, &output, &errors, &status, NULL) && status == 0;
}

bool virtual_display_has_window(VirtualDisplay *screen, const char *title)
{
    return virtual_display_do(screen, "search --onlyvisible --name '%s'", title);
}

Box virtual_display_find(VirtualDisplay *screen, uint32_t colour, Box area)
{
    XImage *image = XGetImage(screen->display, DefaultRootWindow(screen->display), area.x, area.y,
                              (unsigned)area.width, (unsigned)area.height, AllPlanes, ZPixmap);
    Point first = {area.width, area.height};
    Point last = {-1, -1};

    for (int y = 0; y < area.height; y++) {
        for (int x = 0; x < area.width; x++) {
            if ((XGetPixel(image, x, y) & 0xFFFFFF) == colour) {
                first = (Point){min_int(first.x, x), min_int(first.y, y)};
                last = (Point){max_int(last.x, x), max_int(last.y, y)};
            }
        }
    }
    XDestroyImage(image);
    return (Box){area.x + first.x, area.y + first.y, max_int(last.x - first.x + 1, 0),
                 max_int(last.y - first.y + 1, 0)};
}
