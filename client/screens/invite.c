/* invite.c: the room's link for browsers, its QR code, and the command for another window. */
#include "client/screens/request.h"
#include "client/screens/screens.h"

#include <ctype.h>
#include <qrencode.h>
#include <string.h>

enum { LINK_SIZE = SIDEBAR_TEXT_SIZE, ESCAPED_ROOM_SIZE = 3 * NAME_BYTES_MAX + 1 };

typedef struct InviteScreen {
    Screen screen;
    ApiRequest request;
    char room[NAME_BYTES_MAX + 1];
    char link[LINK_SIZE]; /* "" unless the server has a browser client */
    QRcode *code;         /* NULL if the link has none that fits the grid */
    bool is_copied;
} InviteScreen;

static void escape(const char *text, char escaped[static ESCAPED_ROOM_SIZE])
{
    for (const unsigned char *c = (const unsigned char *)text; *c != '\0'; c++) {
        bool is_plain = *c < 128 && (isalnum(*c) || *c == '-' || *c == '_');
        escaped += snprintf(escaped, sizeof "%00", is_plain ? "%c" : "%%%02X", *c);
    }
    *escaped = '\0';
}

static bool is_loopback(const char *host)
{
    return strncmp(host, "127.", strlen("127.")) == 0 || strcmp(host, "localhost") == 0;
}

/* What the host says, or else the address that this player came by, if others can use it. */
static void make_link(InviteScreen *invite, const Address *dialled)
{
    const cJSON *server = invite->request.json;
    const char *url = json_text(server, "url");
    unsigned port = (uint16_t)json_count(server, "web_port");
    char room[ESCAPED_ROOM_SIZE];

    if (!json_flag(server, "browser_client") || (url[0] == '\0' && port == 0)) {
        return;
    }
    escape(invite->room, room);
    if (url[0] == '\0' && is_loopback(dialled->host)) {
        url = json_text(server, "lan_url");
    }
    if (url[0] != '\0') {
        (void)snprintf(invite->link, LINK_SIZE, "%.300splay?room=%s", url, room);
    } else {
        (void)snprintf(invite->link, LINK_SIZE, "http://%s:%u/play?room=%s", dialled->host, port,
                       room);
    }
    invite->code = QRcode_encodeString8bit(invite->link, 0, QR_ECLEVEL_L);
    if (invite->code != NULL && invite->code->width > GRID_HEIGHT) {
        QRcode_free(invite->code);
        invite->code = NULL;
    }
}

static void apply(Screen *screen, Gesture gesture)
{
    InviteScreen *invite = (InviteScreen *)screen;
    bool presses = gesture.kind == GESTURE_ACT || gesture.kind == GESTURE_TAP;

    if (presses && invite->link[0] != '\0' && !invite->is_copied) {
        screen->shell->copy_text(invite->link);
        invite->is_copied = true;
        shell_play(screen->shell, FEEDBACK_MENU_CHOOSE);
    } else if (presses || gesture.kind == GESTURE_BACK) {
        screen->closed = true;
        shell_play(screen->shell, FEEDBACK_MENU_BACK);
    }
}

static void update(Screen *screen)
{
    InviteScreen *invite = (InviteScreen *)screen;

    if (!invite->request.finished) {
        request_update(&invite->request, screen->shell);
        make_link(invite, &screen->shell->destination.address);
    }
}

static void draw_code(const QRcode *code, Frame *frame)
{
    Point corner = {(GRID_WIDTH - code->width) / 2, (GRID_HEIGHT - code->width) / 2};

    for (int i = 0; i < code->width * code->width; i++) {
        if (code->data[i] & 1) {
            frame_plot(frame, corner.x + i % code->width, corner.y + i / code->width, TONE_INK);
        }
    }
}

static void add_window_address(const InviteScreen *invite, Sidebar *sidebar)
{
    const Destination *destination = &invite->screen.shell->destination;
    const char *address = json_text(invite->request.json, "address");

    /* In a fleet the server that answered may be gone before the friend comes. */
    if ((address[0] == '\0' || json_flag(invite->request.json, "fleet")) &&
        !is_loopback(destination->address.host)) {
        address = destination->name;
    }
    sidebar_add(sidebar, LINE_HEADING, "With the game", "");
    sidebar_add(sidebar, LINE_NOTE, address[0] != '\0' ? address : "Join a game, Find LAN games",
                "");
    sidebar_add(sidebar, LINE_DETAIL, "Room", invite->room);
}

static void draw(Screen *screen, Frame *frame, Sidebar *sidebar)
{
    const InviteScreen *invite = (InviteScreen *)screen;
    const cJSON *server = invite->request.json;

    if (invite->code != NULL) {
        draw_code(invite->code, frame);
    } else {
        text_draw_centred(frame, (GRID_HEIGHT - GLYPH_HEIGHT) / 2,
                          !invite->request.finished ? "Asking the server"
                          : invite->link[0] != '\0' ? "Too long for a code"
                                                    : "No link for browsers",
                          TONE_INK);
    }
    if (invite->link[0] != '\0') {
        sidebar_add(sidebar, LINE_HEADING, "In a browser", "");
        sidebar_add(sidebar, LINE_LOUD, invite->link, "");
        sidebar_add(sidebar, LINE_DETAIL, invite->is_copied ? "Copied" : "Press to copy", "");
    }
    if (json_flag(server, "web_is_local") && json_text(server, "url")[0] == '\0') {
        sidebar_explain(sidebar, "Only this computer",
                        screen->shell->destination.is_here
                            ? "For friends, leave and switch on Open to LAN."
                            : "The server's page is closed to others.");
    } else if (invite->request.finished) {
        add_window_address(invite, sidebar);
    }
}

static void release(Screen *screen)
{
    InviteScreen *invite = (InviteScreen *)screen;

    request_close(&invite->request);
    QRcode_free(invite->code);
}

void open_invite(Shell *shell, const char *room)
{
    static const ScreenKind kind = {INPUT_MENU, apply, update, draw, release};
    InviteScreen *invite = screen_open(shell, &kind, sizeof *invite);

    COPY_TEXT(invite->request.path, "/api/v1/server");
    COPY_TEXT(invite->room, room);
}
