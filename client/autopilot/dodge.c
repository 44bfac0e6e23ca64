#include "client/autopilot/dodge.h"

#include "shared/ship.h"

#include <limits.h>
#include <stdlib.h>

enum {
    SAMPLE_TICKS = 3,
    SAMPLE_COUNT = 10,
    MOVE_TICKS_MAX = 12,
    THREAT_MAX = 48,
    NOTICE_DISTANCE = 44,
    HOME_X = 8,
    CROWD = 5,
    WALL_SIGHT = 14,
    COST_OF_HIT = 4000,
    COST_OF_GRAZE = 60,
    COST_OF_WALL = 40,
};

typedef struct Forecast {
    const View *view;
    DodgeStyle style;
    Point goal;
    Terrain terrains[SAMPLE_COUNT];
    int threat_count;
    Box threats[THREAT_MAX][SAMPLE_COUNT];
} Forecast;

static Box grown(Box box, int margin)
{
    return (Box){box.x - margin, box.y - margin, box.width + 2 * margin, box.height + 2 * margin};
}

static Box own_box(const View *view)
{
    return sprite_box(view->assets, view->assets->ship, view->ships[view->seat].pose.position);
}

static Box box_after(const View *view, BodyId id, int ticks)
{
    return body_box(&view->scene->bodies[id], view->assets, view->threat_tick + (Tick)ticks);
}

/* A figure may outlive its body by a snapshot. */
static bool is_live(const View *view, const Figure *figure, BodyKind kind)
{
    return figure->kind == kind && scene_has(view->scene, figure->body);
}

static bool is_beacon(const View *view, const Figure *figure)
{
    return is_live(view, figure, BODY_PICKUP) &&
           scene_beacon_owner(view->scene, figure->body) != NO_SEAT;
}

static void note_threats(Forecast *forecast)
{
    const View *view = forecast->view;
    Point ship = box_centre(own_box(view));

    for (int i = 0; i < view->figure_count && forecast->threat_count < THREAT_MAX; i++) {
        const Figure *figure = &view->figures[i];
        int reach = NOTICE_DISTANCE + figure->box.width / 2;
        if ((is_live(view, figure, BODY_ENEMY) || is_live(view, figure, BODY_BULLET) ||
             (forecast->style.avoids_beacons && is_beacon(view, figure))) &&
            distance_squared(ship, box_centre(figure->box)) < reach * reach) {
            /* The whole ship collects, where only its hull is hit. */
            int margin = figure->kind == BODY_PICKUP ? 2 : 0;
            for (int sample = 0; sample < SAMPLE_COUNT; sample++) {
                forecast->threats[forecast->threat_count][sample] =
                    grown(box_after(view, figure->body, (sample + 1) * SAMPLE_TICKS), margin);
            }
            forecast->threat_count++;
        }
    }
}

/* A crew shares out the playfield's height, so that its ships do not all chase one enemy. */
static int lane_of(const View *view, int *crew)
{
    int before = 0;

    *crew = 0;
    for (int seat = 0; seat < SEAT_MAX; seat++) {
        bool flies = seat == view->seat || view->scene->seats[seat].state == SEAT_FLYING;
        *crew += flies;
        before += flies && seat < view->seat;
    }
    return playfield(view->assets).y +
           PLAYFIELD_HEIGHT * (2 * before + 1) / (2 * max_int(*crew, 1));
}

/* Where the ship's centre should be: at a pickup, or in line with where its shot meets an enemy. */
static Point choose_goal(const View *view, DodgeStyle style)
{
    Point ship = box_centre(own_box(view));
    int home_x = HOME_X + view->seat % 4 * 3 + (view->assets->map_count != 0 ? 2 * HOME_X : 0);
    int crew = 0;
    int lane = lane_of(view, &crew);
    Point goal = {home_x, lane};
    int least = INT_MAX;

    for (const Figure *figure = view->figures;
         !style.only_survives && figure < view->figures + view->figure_count; figure++) {
        Point at = box_centre(figure->box);
        int effort =
            2 * abs(at.y - ship.y) + abs(at.x - ship.x) + (crew > 1 ? 3 * abs(at.y - lane) : 0);

        if (is_beacon(view, figure)) {
            effort = style.avoids_beacons ? INT_MAX : effort - 2 * GRID_WIDTH;
        } else if (is_live(view, figure, BODY_PICKUP) && at.x < GRID_WIDTH * 2 / 3) {
            effort -= GRID_WIDTH / 2;
        } else if (is_live(view, figure, BODY_ENEMY) && at.x > ship.x && !view->assets->free_aim) {
            int flight_ticks = motion_leg(0, ship, at, view->assets->shot_speed).period_ticks;
            at = (Point){home_x, box_centre(box_after(view, figure->body, flight_ticks * 2 / 3)).y};
        } else {
            continue;
        }
        if (effort < least) {
            least = effort;
            goal = at;
        }
    }
    return goal;
}

static int danger_at(const Forecast *forecast, Box hull, int sample)
{
    Box near = grown(hull, 2);
    int cost = 0;

    for (int i = 0; i < forecast->threat_count; i++) {
        Box threat = forecast->threats[i][sample];
        if (boxes_overlap(near, threat)) {
            cost += boxes_overlap(hull, threat) ? COST_OF_HIT : COST_OF_GRAZE;
        }
    }
    return cost * (2 * SAMPLE_COUNT - sample) / SAMPLE_COUNT;
}

/* More for a wall that is nearer, and for one that is far to get round. */
static int wall_cost(const Terrain *terrain, const Ship *ship)
{
    Box hull = ship_hull(ship_position(ship), terrain->assets);
    Box field = playfield(terrain->assets);

    hull.width += WALL_SIGHT;
    for (int detour = 0; detour < PLAYFIELD_HEIGHT; detour++) {
        for (int y = hull.y - detour; y <= hull.y + detour; y += max_int(2 * detour, 1)) {
            Box lane = {hull.x, y, hull.width, hull.height};
            if (y > field.y && y + hull.height < field.y + field.height &&
                !terrain_blocks(terrain, lane, ship->black_world)) {
                return detour * COST_OF_WALL;
            }
        }
    }
    return PLAYFIELD_HEIGHT * COST_OF_WALL;
}

/* Gives up, to save time, once the cost reaches `ceiling`. */
static int cost_of(const Forecast *forecast, Move move, int ceiling)
{
    const View *view = forecast->view;
    Speed speed = (Speed)view->scene->seats[view->seat].speed;
    Ship ship = ship_at(view->ships[view->seat].pose.position);
    Box hull = {0};
    bool has_walls = view->assets->map_count != 0;
    int cost = 0;

    ship.black_world = view->ships[view->seat].pose.black_world;
    for (int sample = 0; sample < SAMPLE_COUNT && cost < ceiling; sample++) {
        bool moving = sample * SAMPLE_TICKS < move.ticks;
        if (moving || has_walls) {
            bool fits = ship_step(&ship, (Input){.buttons = moving ? move.buttons : 0},
                                  (Speed)(speed * SAMPLE_TICKS), &forecast->terrains[sample]);
            cost += fits ? 0 : COST_OF_HIT;
            hull = ship_hull(ship_position(&ship), view->assets);
        }
        cost += danger_at(forecast, hull, sample);
    }
    Point centre = box_centre(hull);
    cost += 3 * abs(centre.y - forecast->goal.y) + abs(centre.x - forecast->goal.x);
    if (has_walls && cost < ceiling) {
        cost += wall_cost(&forecast->terrains[SAMPLE_COUNT - 1], &ship);
    }
    return cost;
}

Move dodge_choose(const View *view, uint8_t held, DodgeStyle style)
{
    static const uint8_t moves[] = {
        0,
        BUTTON_UP,
        BUTTON_DOWN,
        BUTTON_LEFT,
        BUTTON_RIGHT,
        BUTTON_UP | BUTTON_LEFT,
        BUTTON_UP | BUTTON_RIGHT,
        BUTTON_DOWN | BUTTON_LEFT,
        BUTTON_DOWN | BUTTON_RIGHT,
        BUTTON_SHIFT,
    };
    Forecast forecast;
    Move best = {0};
    int least = INT_MAX;

    forecast.view = view;
    forecast.style = style;
    forecast.goal = choose_goal(view, style);
    forecast.threat_count = 0;
    note_threats(&forecast);
    for (int sample = 0; sample < SAMPLE_COUNT; sample++) {
        Tick tick = view->tick + (Tick)((sample + 1) * SAMPLE_TICKS);
        forecast.terrains[sample] =
            terrain_at(view->assets, ticks_since(view->scene->run.level_from, tick));
    }
    for (size_t i = 0; i < COUNT_OF(moves); i++) {
        int longest = moves[i] == 0 || moves[i] == BUTTON_SHIFT ? SAMPLE_TICKS : MOVE_TICKS_MAX;
        for (Move move = {moves[i], SAMPLE_TICKS}; move.ticks <= longest; move.ticks *= 2) {
            int cost = 2 * cost_of(&forecast, move, least / 2 + 1) + (move.buttons != held) +
                       (move.buttons == BUTTON_SHIFT ? COST_OF_WALL : 0);
            if (cost < least) {
                least = cost;
                best = move;
            }
        }
    }
    return best;
}

bool dodge_wants_special(const View *view)
{
    int enemies = 0;
    for (int i = 0; i < view->figure_count; i++) {
        enemies += view->figures[i].kind == BODY_ENEMY && !view->figures[i].arriving;
    }
    return enemies >= CROWD || (enemies > 0 && view->scene->run.boss_health != 0);
}
