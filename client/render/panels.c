/* panels.c: the screens that replace the field: the shop and cutscenes. */
#include "client/render/layers.h"
#include "client/render/text.h"
#include "shared/shop_price.h"

enum {

    SHOP_ROW_COUNT = 1 + SHOP_ITEM_COUNT,
    SHOP_ROWS_SHOWN = 5,
    PIPS_X = 36,
    PIPS_WIDTH = 24,
    PRICE_WIDTH = 19,

    ENTRANCE_TICKS = TICKS_PER_SECOND / 2,
};

/* A mark for each player: solid once they are ready. */
static void draw_ready_row(const Canvas *canvas, Box row, Tone tone)
{
    Label label = label_of("Ready %c", canvas->own->ready ? ICON_TICK : ' ');
    text_draw(canvas->frame, (Point){row.x, row.y}, label.text, tone);

    Point at = {row.x + row.width + 1, row.y};
    for (int seat = SEAT_MAX - 1; seat >= 0; seat--) {
        const SeatStatus *status = &canvas->view->scene->seats[seat];
        if (status->state != SEAT_EMPTY && seat != canvas->view->seat) {
            at.x -= 5;
            text_draw(canvas->frame, at, label_of("%c", ICON_FIRST_MARK + seat).text,
                      status->ready ? tone : TONE_FAINT);
        }
    }
}

static uint32_t price_of(const Canvas *canvas, ShopItem item)
{
    const View *view = canvas->view;
    return shop_price(view->scene, view->assets, view->seat, item);
}

static void draw_item_row(const Canvas *canvas, Box row, ShopItem item, Tone tone)
{
    const ShopOffer *offer = &canvas->view->assets->shop[item];
    int level_count = min_int(offer->level_count, SHOP_LEVEL_MAX);
    int level = (int)shop_level(canvas->own, item);
    uint32_t price = price_of(canvas, item);
    bool affordable = price != NOT_ON_SALE && price <= canvas->own->points;
    Label tag = price == NOT_ON_SALE ? label_of("Max") : label_of_count(price, PRICE_WIDTH);
    int pitch = clamp_int(PIPS_WIDTH / max_int(level_count, 1), 1, 3);

    text_draw(canvas->frame, (Point){row.x, row.y}, shop_item_names[item], tone);
    for (int i = 0; i < level_count; i++) {
        int height = i < level ? GLYPH_HEIGHT : 1;
        Box pip = {PIPS_X + i * pitch, row.y + GLYPH_HEIGHT - height, max_int(pitch - 1, 1),
                   height};
        frame_fill(canvas->frame, pip, tone);
    }
    text_draw_right(canvas->frame, row, tag.text, affordable ? tone : TONE_FAINT);
}

static void draw_shop_rows(const Canvas *canvas, int selected)
{
    int first = clamp_int(selected - SHOP_ROWS_SHOWN / 2, 0, SHOP_ROW_COUNT - SHOP_ROWS_SHOWN);
    Box track = {GRID_WIDTH - 1, BAR_HEIGHT, 1, SHOP_ROWS_SHOWN * BAR_HEIGHT - 1};

    for (int i = first; i < first + SHOP_ROWS_SHOWN; i++) {
        Box bar = {0, BAR_HEIGHT - 1 + (i - first) * BAR_HEIGHT, GRID_WIDTH - 2, BAR_HEIGHT};
        Box row = {1, bar.y + 1, bar.width - 2, GLYPH_HEIGHT};
        Tone tone = i == selected ? TONE_PAPER : TONE_INK;
        frame_fill(canvas->frame, bar, i == selected ? TONE_INK : TONE_PAPER);
        if (i == 0) {
            draw_ready_row(canvas, row, tone);
        } else {
            draw_item_row(canvas, row, (ShopItem)(i - 1), tone);
        }
    }
    frame_fill(canvas->frame, track, TONE_GHOST);
    track.y += (track.height * first + SHOP_ROW_COUNT - 1) / SHOP_ROW_COUNT;
    track.height = track.height * SHOP_ROWS_SHOWN / SHOP_ROW_COUNT;
    frame_fill(canvas->frame, track, TONE_FAINT);
}

/* What the chosen row does, or why pressing it did nothing. */
static Label shop_hint(const Canvas *canvas, int selected)
{
    if (selected == 0) {
        return canvas->own->ready
                   ? label_of("Waiting for the crew")
                   : label_of("Start wave %s", label_of_count(canvas->run->wave, PRICE_WIDTH).text);
    }
    ShopItem item = (ShopItem)(selected - 1);
    uint64_t price = price_of(canvas, item);

    if (canvas->overlay.ordering && price > canvas->own->points) {
        return label_of("Need %c%s more", ICON_GEM,
                        label_of_count(price - canvas->own->points, PRICE_WIDTH).text);
    }
    return label_of("%s", shop_item_hints[item]);
}

void draw_shop(const Canvas *canvas)
{
    Frame *frame = canvas->frame;
    int selected = clamp_int(canvas->overlay.shop_row, 0, SHOP_ROW_COUNT - 1);
    int seconds = phase_seconds_left(canvas);
    Label title = label_of("Shop  %d:%02d", seconds / 60, seconds % 60);
    int x = text_draw(frame, (Point){1, 0}, title.text, TONE_INK);
    Label points =
        label_of("%c%s", ICON_GEM, label_of_count(canvas->own->points, GRID_WIDTH - x - 9).text);

    text_draw_right(frame, (Box){0, 0, GRID_WIDTH - 1, GLYPH_HEIGHT}, points.text, TONE_INK);
    draw_shop_rows(canvas, selected);
    frame_fill(frame, (Box){0, GRID_HEIGHT - BAR_HEIGHT, GRID_WIDTH, BAR_HEIGHT}, TONE_GHOST);
    text_draw_centred(frame, GRID_HEIGHT - LINE_HEIGHT, shop_hint(canvas, selected).text, TONE_INK);
}

/* The sprite slides in from the right, between bars like a film's, and the words stand beside it.
 */
void draw_cutscene(const Canvas *canvas)
{
    const View *view = canvas->view;
    Box stage = {0, 4, GRID_WIDTH, GRID_HEIGHT - 8};
    Stamp star = stamp_of(view->assets, canvas->run->cutscene - 1, (Point){0, 0}, view->tick);
    int width = min_int(star.sprite->width + 3, GRID_WIDTH / 2);
    int age = clamp_int(ticks_since(canvas->run->message_from, view->tick), 0, ENTRANCE_TICKS);

    star.at.x = GRID_WIDTH + 1 - width * age / ENTRANCE_TICKS;
    star.at.y = (GRID_HEIGHT - star.sprite->height) / 2;
    frame_fill(canvas->frame, GRID_BOX, TONE_INK);
    frame_fill(canvas->frame, stage, TONE_PAPER);
    draw_stars(canvas->frame, stage, view->tick * 8);
    frame_stamp(canvas->frame, star, TONE_INK);
    draw_message(canvas, (Box){1, stage.y, GRID_WIDTH - width - 2, stage.height}, TONE_INK);
}
