#include "client/menu/title_draw.h"

#include "client/render/renderer.h"
#include "client/render/text.h"

enum { BOX_SIZE = 13, ROW_TOP = 25, NAME_TOP = 12, CAPTION_TOP = 41, CROWN_WIDTH = 13 };

/* Nine pixels square. The selected one alternates between its two frames. */
static const char *const buttons[TITLE_COUNT][2] = {
    [TITLE_PLAY] = {"......... .##...... .####.... ..#####.. #.##.#### ..#####.. .####.... "
                    ".##...... .........",
                    "......... .##...... .####.... +.#####.. .###.#### +.#####.. .####.... "
                    ".##...... ........."},
    [TITLE_JOIN] = {"......... .##...##. .##...##. ......... ####.#### ####.#### ####.#### "
                    ".##...##. .##...##.",
                    ".##...... .##...... ......##. ####..##. ####..... ####.#### .##..#### "
                    ".##..#### ......##."},
    [TITLE_SCORES] = {"..#####.. ######### #.#####.# #.#####.# .#######. ...###... ....#.... "
                      "....#.... ..#####..",
                      "..#####.. ###.##### #.#.###.# #.#####.# .#######. ...###... ....#.... "
                      "....#.... ..#####.."},
    [TITLE_REPLAYS] = {"######### #.#.#.#.# ######### ###.##### ###..#### ###.##### ######### "
                       "#.#.#.#.# #########",
                       "######### ##.#.#.## ######### ####.#### ####..### ####.#### ######### "
                       "##.#.#.## #########"},
    [TITLE_SETTINGS] = {".##...... ######### .##...... ......##. ######### ......##. ...##.... "
                        "######### ...##....",
                        ".....##.. ######### .....##.. ..##..... ######### ..##..... ......##. "
                        "######### ......##."},
    [TITLE_QUIT] = {"....#.... ..#.#.#.. .#..#..#. #...#...# #...#...# #.......# #.......# "
                    ".#.....#. ..#####..",
                    "....+.... ..#.+.#.. .#..+..#. #...+...# #...+...# #.......# #.......# "
                    ".#.....#. ..#####.."},
};

static const char crown[] = "#.....#.....# ##...###...## ###.#####.### ############# "
                            ".##.##.##.##. .###########.";
static const char *const flames[] = {
    "......+...... +.....++....+ ++...+++...++ ++...+#+...++",
    ".....+....... .....++...... +....+++...++ ++...+#+....+",
    ".......+..... .+....+....+. ++...+++...++ +....+#+...++",
};
static const char ship[] = ".###..... ..#####.. #.###.### ..#####.. .###.....";

Box title_button_box(TitleButton button)
{
    int left = (GRID_WIDTH - TITLE_COUNT * BOX_SIZE) / 2;
    return (Box){left + (int)button * BOX_SIZE, ROW_TOP, BOX_SIZE, BOX_SIZE};
}

static void draw_hills(Frame *frame, Tick now)
{
    for (int x = 0; x < GRID_WIDTH; x++) {
        Tick along = (Tick)x + now / 6;
        int height =
            5 + (2 * sine((Angle)(along * 5)) + sine((Angle)(along * 13))) * 3 / (2 * SINE_ONE);
        frame_fill(frame, (Box){x, GRID_HEIGHT - height, 1, height}, TONE_GHOST);
    }
}

/* Two of a crew cross behind the crown, firing. */
static void draw_fly_past(Frame *frame, Tick now)
{
    enum { LAP = 2 * GRID_WIDTH, SHOT_GAP = 16 };

    for (Tick i = 0; i < 2; i++) {
        Point at = {(int)((now / 4 + 38 - i * 14) % LAP) - 2 * SHOT_GAP + 4,
                    3 + 3 * sine((Angle)(now + i * ANGLE_LEFT)) / SINE_ONE};
        frame_draw_art(frame, at, ship, TONE_FAINT);
        frame_fill(frame, (Box){at.x + 9 + (int)((now + i * 9) / 2 % SHOT_GAP), at.y + 2, 3, 1},
                   TONE_FAINT);
    }
}

void title_draw(Frame *frame, TitleButton chosen, int highlight_x, const char *caption, Tick now)
{
    Point crown_at = {(GRID_WIDTH - CROWN_WIDTH) / 2, 4};

    draw_stars(frame, (Box){0, 0, GRID_WIDTH, NAME_TOP}, now);
    draw_hills(frame, now);
    draw_fly_past(frame, now);
    frame_fill(frame, (Box){crown_at.x - 1, 0, CROWN_WIDTH + 2, NAME_TOP - 1}, TONE_PAPER);
    frame_draw_art(frame, (Point){crown_at.x, 0}, flames[now / 8 % COUNT_OF(flames)], TONE_INK);
    frame_draw_art(frame, crown_at, crown, TONE_INK);
    text_draw_title(frame, NAME_TOP + 1, "Crownfire", TONE_GHOST);
    text_draw_title(frame, NAME_TOP, "Crownfire", TONE_INK);

    for (TitleButton button = 0; button < TITLE_COUNT; button++) {
        Box box = title_button_box(button);
        bool is_chosen = button == chosen;
        frame_draw_art(frame, (Point){box.x + 2, box.y + 2},
                       buttons[button][is_chosen && now / 24 % 2 == 1],
                       is_chosen ? TONE_INK : TONE_FAINT);
    }
    frame_highlight(frame, (Box){highlight_x, ROW_TOP, BOX_SIZE, BOX_SIZE});
    text_draw_centred(frame, CAPTION_TOP, caption, TONE_INK);
}

void title_draw_best(Frame *frame, const char *game, uint64_t score)
{
    Box left = {0, 0, (GRID_WIDTH - CROWN_WIDTH) / 2, NAME_TOP};
    Box right = {GRID_WIDTH - left.width, 0, left.width, NAME_TOP};

    frame_fill(frame, left, TONE_PAPER);
    frame_fill(frame, right, TONE_PAPER);
    text_draw(frame, (Point){1, 3}, game, TONE_FAINT);
    text_draw_right(
        frame, (Box){right.x, 3, right.width - 1, GLYPH_HEIGHT},
        label_of("Hi %s", label_of_count(score, right.width - text_width("Hi ") - 2).text).text,
        TONE_INK);
}
