/* popups.c: bonuses and a grown gun, told in a few words where they were earned. */
#include "client/render/layers.h"

enum {
    SHORT_TICKS = TICKS_PER_SECOND,
    RESCUE_TICKS = 2 * TICKS_PER_SECOND,
    LONG_TICKS = 5 * TICKS_PER_SECOND / 2,
    TICKS_PER_PIXEL = 14,
    RESCUE_WORDS_LEAD = 26,
    MULTIPLIER_MARK_TICKS = TICKS_PER_SECOND * 2 / 3,
};

static Point latest_cue_place(const View *view, CueKind kind)
{
    for (int back = 1; back <= count_up_to(view->cue_total, CUE_MAX); back++) {
        const Cue *cue = &view->cues[(view->cue_total - (uint32_t)back) % CUE_MAX];
        if (cue->kind == kind) {
            return box_centre(cue->box);
        }
    }
    return box_centre(GRID_BOX);
}

/* Clear of a ship, or of what a formation drops: above, where there is room to rise. */
static Point beside(Point at)
{
    return (Point){at.x, at.y >= GRID_HEIGHT * 2 / 5 ? at.y - 7 : at.y + 11};
}

static Popup bonus_popup(const View *view)
{
    const RunStatus *run = &view->scene->run;
    bool quick = (run->bonus & BONUS_QUICK_BOSS) != 0;
    bool flawless = (run->bonus & BONUS_FLAWLESS_BOSS) != 0;
    Label score = label_of_count(run->bonus_score, GRID_WIDTH / 3);

    if (quick || flawless) {
        /* So low that it never rises: the end of a boss brings a banner or a message too. */
        Point foot = {GRID_WIDTH / 2, 2 * GRID_HEIGHT};
        return (Popup){
            label_of("%s%s\n+%s", quick ? "Quick! " : "", flawless ? "Flawless!" : "", score.text),
            foot, view->tick, LONG_TICKS};
    }
    if ((run->bonus & BONUS_RESCUE) != 0) {
        /* Two ships are where the beacon was, so the words go ahead of them. */
        Point at = latest_cue_place(view, CUE_PICKUP);
        at.x += RESCUE_WORDS_LEAD;
        return (Popup){label_of("Rescue!\n+%s", score.text), at, view->tick, RESCUE_TICKS};
    }
    return (Popup){label_of("All +%s", score.text), beside(latest_cue_place(view, CUE_KILL)),
                   view->tick, SHORT_TICKS};
}

static bool popup_shows(const Popup *popup, Tick tick)
{
    return tick - popup->from < popup->ticks;
}

void rewards_follow(Rewards *rewards, const View *view)
{
    const RunStatus *run = &view->scene->run;
    uint32_t gun_step =
        view->seat >= 0 && view->seat < SEAT_MAX ? view->scene->seats[view->seat].gun_step : 0;

    /* A replay may have jumped far past the bonus. */
    if (rewards->started && run->bonus != 0 && run->bonus_at != rewards->bonus_at &&
        ticks_since(run->bonus_at, view->tick) < LONG_TICKS) {
        Popup popup = bonus_popup(view);
        if (!popup_shows(&rewards->bonus, view->tick) || popup.ticks >= rewards->bonus.ticks) {
            rewards->bonus = popup;
        }
    }
    if (rewards->started && view->seat == rewards->seat && gun_step > rewards->gun_step) {
        Point ship = view->ships[view->seat].pose.position;
        rewards->gun = (Popup){label_of("Gun %d!", 1 + count_up_to(gun_step, 98)),
                               beside((Point){ship.x + 8, ship.y + 2}), view->tick, SHORT_TICKS};
    }
    /* A new run has lost no chain. */
    if (rewards->multiplier != 0 && run->crew_score != 0 &&
        run->multiplier != rewards->multiplier) {
        rewards->multiplier_change = run->multiplier > rewards->multiplier ? 1 : -1;
        rewards->multiplier_changed_at = view->tick;
    } else if (view->tick - rewards->multiplier_changed_at >= MULTIPLIER_MARK_TICKS) {
        rewards->multiplier_change = 0;
    }
    rewards->started = true;
    rewards->seat = view->seat;
    rewards->gun_step = gun_step;
    rewards->multiplier = run->multiplier;
    rewards->bonus_at = run->bonus_at;
}

static void draw_popup(const Canvas *canvas, const Popup *popup)
{
    Box field = canvas->field;
    Box box = text_block_box(popup->label.text);

    if (popup_shows(popup, canvas->view->tick)) {
        int risen = (int)(canvas->view->tick - popup->from) / TICKS_PER_PIXEL;
        box.x = clamp_int(popup->at.x - box.width / 2, 1, max_int(GRID_WIDTH - 1 - box.width, 1));
        box.y = clamp_int(popup->at.y - box.height / 2 - risen, field.y + 1,
                          field.y + field.height - 1 - box.height);
        text_draw_paragraph(canvas->frame, &(Paragraph){popup->label.text, box, 0, 1}, TONE_FAINT);
    }
}

bool boss_bonus_shows(const Canvas *canvas)
{
    const Popup *bonus = &canvas->rewards->bonus;
    return bonus->ticks == LONG_TICKS && popup_shows(bonus, canvas->view->tick);
}

void draw_popups(const Canvas *canvas)
{
    /* A call for rescue matters more, and the two could overlap. */
    if (rescue_note(canvas).text[0] == '\0' || canvas->rewards->bonus.ticks == RESCUE_TICKS) {
        draw_popup(canvas, &canvas->rewards->bonus);
    }
    draw_popup(canvas, &canvas->rewards->gun);
}
