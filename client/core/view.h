/* view.h: what the player sees of the world at one tick. Renderers and bots read only this. */
#pragma once

#include "proto/room_commands.h"
#include "shared/gun.h"

/* Something to draw. Enemies and bullets here are exactly what can hit the ship. */
typedef struct Figure {
    Box box;
    BodyId body;
    SpriteId sprite;
    uint8_t kind;  /* a BodyKind */
    bool arriving; /* harmless: marks where an enemy is about to appear, or teleport to */
    bool entering; /* dangerous already, but weapons pass through it */
    bool winding_up;
    bool flashing;
} Figure;

typedef struct ShipView {
    bool visible;
    bool shielded;
    Pose pose;
    Shots shots;
    char name[NAME_BYTES_MAX + 1]; /* "" for a free seat */
    Presence presence;
    int ping_ms;
    bool wants_again;       /* has agreed to skip the results */
    SeatStatus kept_status; /* see view_seat_status() */
    Signal signal;          /* for as long as it shows */
    int64_t signal_at_us;
} ShipView;

typedef enum CueKind {
    CUE_SHOT, /* the own gun */
    CUE_HIT,
    CUE_KILL,
    CUE_BOSS_KILL,
    CUE_SPECIAL,
    CUE_PICKUP,
    CUE_SHIP_HIT, /* armour took it */
    CUE_SHIP_LOST,
    CUE_SIGNAL_HELP, /* these four are in the order of Signal */
    CUE_SIGNAL_HERE,
    CUE_SIGNAL_THANKS,
    CUE_SIGNAL_AGAIN,
} CueKind;

/* An event worth a spark, a sound or a rumble. */
typedef struct Cue {
    CueKind kind;
    Tick tick; /* the view's, when it was learnt */
    Box box;
    int seat; /* or NO_SEAT */
} Cue;

enum { CUE_MAX = 64, WRECK_MAX = 64, FIGURE_MAX = BODY_MAX + ENEMY_MAX };

/* Numbers in the scene's statuses come from the network: check them before use as an index. */
typedef struct View {
    const Assets *assets;
    const Scene *scene;
    Tick tick;        /* the own ship's; it stands still in a pause */
    Tick threat_tick; /* the same, unless the client was made to draw late */
    Terrain terrain;
    int seat;        /* the own, or the one that a spectator follows */
    bool spectating; /* a replay's viewer too */
    bool can_signal;
    bool has_room_news; /* never for a spectator, or from a 0.1.0 server */
    RoomNews room_news;
    bool is_daily;
    bool paused;
    int resume_ticks; /* above 0 while a pause counts down to its end */
    bool stalled;     /* snapshots have stopped coming */
    char room[NAME_BYTES_MAX + 1];
    uint32_t
        announcement_total; /* a running count: it changes when the host has said something new */
    char announcement[ANNOUNCEMENT_BYTES_MAX + 1];

    ShipView ships[SEAT_MAX];
    uint32_t cue_total; /* a running count; cue n is at n % CUE_MAX until it is overwritten */
    Cue cues[CUE_MAX];
    /* Threats near the ship whose end is only predicted. If that was wrong, they can still hit. */
    int wreck_count;
    Figure wrecks[WRECK_MAX];
    int figure_count;
    Figure figures[FIGURE_MAX]; /* those that touch the grid */
} View;

static inline void view_add_cue(View *view, CueKind kind, Box box, int seat)
{
    view->cues[view->cue_total++ % CUE_MAX] = (Cue){kind, view->tick, box, seat};
}

/* Also for a player who is benched or away: then it is what they had, in the state SEAT_EMPTY. */
static inline const SeatStatus *view_seat_status(const View *view, int seat)
{
    const SeatStatus *status = &view->scene->seats[seat];
    return status->state != SEAT_EMPTY ? status : &view->ships[seat].kept_status;
}

static inline bool view_has_teammates(const View *view)
{
    for (int seat = 0; seat < SEAT_MAX; seat++) {
        if (seat != view->seat && view->ships[seat].name[0] != '\0') {
            return true;
        }
    }
    return false;
}

/* "" for none. */
static inline const char *signal_word(Signal signal)
{
    static const char *const words[SIGNAL_COUNT] = {"", "Help!", "Here!", "Thanks", "Again?"};
    return words[signal];
}
