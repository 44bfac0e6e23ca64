#include "client/autopilot/novice.h"

#include "client/autopilot/dodge.h"
#include "shared/ship.h"

#include <limits.h>
#include <stdlib.h>

enum {
    REACTION_TICKS_MIN = TICKS_PER_SECOND * 250 / 1000,
    REACTION_TICKS_MAX = TICKS_PER_SECOND * 400 / 1000,
    AIM_ERROR = 2, /* pixels, either way */
    NOTCH_PIXELS = 3,
    NOTICED_MAX = 6,   /* the threats that are furthest left */
    GLANCE_TICKS = 12, /* over which it judges a velocity */
    SAMPLE_TICKS = 4,
    FORESIGHT_TICKS = 72,
    COST_OF_HIT = 40,
    COST_OF_GRAZE = 4,
};

/* As the eye has it: flying straight on. It knows no announced course. */
typedef struct Noticed {
    Box box;
    Point moved; /* in GLANCE_TICKS */
} Noticed;

typedef struct Glance {
    int count;
    Noticed threats[NOTICED_MAX + 1];
} Glance;

static Noticed notice(const View *view, const Figure *figure)
{
    const Body *body = &view->scene->bodies[figure->body];
    int age_ticks = clamp_int(ticks_since(body->appears, view->threat_tick), 1, GLANCE_TICKS);
    Box before = body_box(body, view->assets, view->threat_tick - (Tick)age_ticks);

    return (Noticed){figure->box,
                     {(figure->box.x - before.x) * GLANCE_TICKS / age_ticks,
                      (figure->box.y - before.y) * GLANCE_TICKS / age_ticks}};
}

static Box box_after(const Noticed *noticed, int ticks)
{
    Box box = noticed->box;

    box.x += noticed->moved.x * ticks / GLANCE_TICKS;
    box.y += noticed->moved.y * ticks / GLANCE_TICKS;
    return box;
}

static bool is_ahead(const View *view, const Figure *figure)
{
    return !figure->arriving && scene_has(view->scene, figure->body) &&
           figure->box.x + figure->box.width > view->ships[view->seat].pose.position.x;
}

static Glance look(const View *view)
{
    Glance glance = {0};

    for (const Figure *figure = view->figures; figure < view->figures + view->figure_count;
         figure++) {
        if ((figure->kind == BODY_ENEMY || figure->kind == BODY_BULLET) && is_ahead(view, figure)) {
            int place = glance.count;
            for (; place > 0 && glance.threats[place - 1].box.x > figure->box.x; place--) {
                glance.threats[place] = glance.threats[place - 1];
            }
            glance.threats[place] = notice(view, figure);
            glance.count = min_int(glance.count + 1, NOTICED_MAX);
        }
    }
    return glance;
}

/* The row of a pickup that is near, or else of an enemy, which it does not lead. */
static int wanted_row(const View *view, Point centre)
{
    int row = centre.y;
    int least = INT_MAX;

    for (const Figure *figure = view->figures; figure < view->figures + view->figure_count;
         figure++) {
        Point at = box_centre(figure->box);
        bool is_pickup = figure->kind == BODY_PICKUP && at.x < GRID_WIDTH / 2;
        int effort = 2 * abs(at.y - centre.y) + at.x - (is_pickup ? GRID_WIDTH : 0);
        if ((is_pickup || figure->kind == BODY_ENEMY) && is_ahead(view, figure) && effort < least) {
            least = effort;
            row = at.y;
        }
    }
    return row;
}

/* Of turning the crown to `y`, once the hand has got round to it. */
static int danger_of(const Novice *novice, const View *view, const Glance *glance, int y)
{
    Point ship = view->ships[view->seat].pose.position;
    int reach = (int)(distance_covered((Speed)view->scene->seats[view->seat].speed, SAMPLE_TICKS) /
                      FIX_ONE);
    int cost = 0;

    for (int ticks = SAMPLE_TICKS; ticks <= FORESIGHT_TICKS; ticks += SAMPLE_TICKS) {
        int target = ticks > novice->reaction_ticks ? y
                     : novice->held.crown == 0      ? ship.y
                                                    : novice->held.crown - 1;
        ship.y += clamp_int(target - ship.y, -reach, reach);
        Box hull = ship_hull(ship, view->assets);
        Box near = {hull.x - 2, hull.y - 2, hull.width + 4, hull.height + 4};
        for (int i = 0; i < glance->count; i++) {
            Box threat = box_after(&glance->threats[i], ticks);
            int weight = boxes_overlap(hull, threat)   ? COST_OF_HIT
                         : boxes_overlap(near, threat) ? COST_OF_GRAZE
                                                       : 0;
            cost += weight * (FORESIGHT_TICKS + SAMPLE_TICKS - ticks) / SAMPLE_TICKS;
        }
    }
    return cost;
}

static Input intend(const Novice *novice, const View *view, Random *random)
{
    Box ship = sprite_box(view->assets, view->assets->ship, view->ships[view->seat].pose.position);
    Glance glance = look(view);
    int top = playfield(view->assets).y;
    int bottom = top + PLAYFIELD_HEIGHT - ship.height;
    int wanted = wanted_row(view, box_centre(ship)) - ship.height / 2 +
                 random_below(random, 2 * AIM_ERROR + 1) - AIM_ERROR;
    int best = ship.y;
    int least = INT_MAX;

    for (int y = top + (ship.y - top) % NOTCH_PIXELS; y <= bottom; y += NOTCH_PIXELS) {
        int cost = danger_of(novice, view, &glance, y) + 2 * abs(y - wanted) + abs(y - ship.y);
        if (cost < least) {
            least = cost;
            best = y;
        }
    }
    return (Input){
        .crown = (uint8_t)(best + 1),
        .buttons = dodge_wants_special(view) && random_below(random, 4) == 0 ? BUTTON_SPECIAL : 0};
}

Input novice_decide(Novice *novice, const View *view, Random *random)
{
    if (--novice->reaction_ticks <= 0) {
        novice->held = novice->intended;
        novice->reaction_ticks =
            REACTION_TICKS_MIN + random_below(random, REACTION_TICKS_MAX - REACTION_TICKS_MIN + 1);
        novice->intended = intend(novice, view, random);
    }
    return novice->held;
}
