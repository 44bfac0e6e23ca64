/* definitions.h: what content describes. The simulation trusts these, and never changes them. */
#pragma once

#include "server/sim/mechanics.h"
#include "shared/special_flight.h"
#include "shared/status.h"

enum {
    NO_INDEX = -1,
    NO_PATTERN = -1,
    FRACTION_ONE = 10000, /* health fractions */
    FINE_ANGLE_TURN = ANGLE_TURN * 256,
    TREE_NODE_MAX = 128,
    HEALTH_MAX = 1000000,

    GROUP_MAX = 10000,
    PART_MAX = 16,           /* of one kind of enemy, with its tail */
    FORMATION_SIZE_MAX = 12, /* of those that arrive at once */
};

/* A bullet pattern. Single, aimed, fan, ring and spiral are all settings of this one shape. */
typedef struct Volley {
    uint16_t count;          /* bullets in a burst, centred on the heading; at least 1 */
    uint16_t bursts;         /* at least 1 */
    uint32_t interval_ticks; /* between bursts; at least 1 */
    int32_t heading;         /* these three in 1/FINE_ANGLE_TURN of a turn, like Angle */
    int32_t gap;             /* between neighbours in a burst */
    int32_t turn;            /* of the heading, from one burst to the next */
    bool aimed;              /* the nearest ship replaces `heading` */
    Speed speed;             /* at least SPEED_ONE */
    SpriteId sprite;
    int16_t muzzle_x, muzzle_y; /* from the shooter's centre */
    uint32_t steer_ticks;       /* how long the next three act on a bullet; 0 if none does */
    int32_t speed_gain;         /* a second, like the next two */
    int32_t curve, homing;      /* fine angles; `homing` is not negative */
    uint32_t split_ticks; /* 0, or more than LEAD_TICKS: its age when it bursts into the next */
    Index split;          /* an earlier volley */
} Volley;

typedef enum NodeKind {
    NODE_SEQUENCE, /* each child in turn, until one fails */
    NODE_SELECTOR, /* the first child that does not fail; earlier ones interrupt later ones */
    NODE_PARALLEL, /* all at once, until all are done or one fails; with `flag`, until one is done
                    */
    NODE_REPEAT,   /* its child `count` times, or for ever if 0, until it fails */
    NODE_COOLDOWN, /* fails for `ticks` after its child succeeds */
    NODE_RANDOM,   /* one child, chosen by chance */

    NODE_HEALTH,  /* health is at most the fraction `count`; with `flag`, above it */
    NODE_DAMAGED, /* took damage in the last `ticks` */
    NODE_TIME,    /* is at least `ticks` old */
    NODE_SHIP,    /* the nearest ship is within `count` pixels; with `flag`, measured in y alone */

    NODE_MOVE,     /* to (x, y); with `flag`, by (x, y) */
    NODE_FLY,      /* sets off along Angle `count`, and succeeds at once */
    NODE_ORBIT,    /* one lap of radii (x, y) in `ticks` (1 to 65535), from Angle `count` */
    NODE_CHASE,    /* the nearest ship, for `ticks`, or for ever if 0 */
    NODE_CHARGE,   /* at the nearest ship and back, then carries on as before */
    NODE_TELEPORT, /* to (x, y); with `flag`, to a place of its own away from ships */
    NODE_SPAWN,    /* `count` (at least 1) minions of the enemy kind `target` */
    NODE_FIRE,     /* the volley `target` */
    NODE_WAIT,     /* `ticks` */
    NODE_PHASE,    /* enters phase `count`; enemies begin in phase 1 */
    NODE_KIND_COUNT,
} NodeKind;

/* A tree is at most TREE_NODE_MAX nodes in a row: each node, then its children's subtrees. */
typedef struct Node {
    NodeKind kind;
    uint16_t size; /* of its subtree, itself included */
    bool flag;
    Speed speed; /* move, fly, chase and charge; 0 for the enemy's own, tripled in a charge */
    int16_t x, y;
    uint32_t count;
    uint32_t ticks;
    Index target;
} Node;

typedef enum PartRole {
    PART_PLAIN,      /* such as a turret, or a segment */
    PART_ARMOUR,     /* while any is left, nothing hurts the enemy that carries it */
    PART_WEAK_POINT, /* passes twice the damage on, and takes none */
    PART_ROLE_COUNT,
} PartRole;

/* An enemy that another carries. A segment flies the course of the one before it, a little later.
 */
typedef struct Part {
    Index enemy;
    int16_t x, y; /* from its leader's position */
    uint8_t role;
    uint8_t lag_ticks; /* a segment's: 1 to LEAD_TICKS */
} Part;

/* What an enemy does when it is destroyed. */
typedef struct DeathActions {
    uint32_t split_count; /* of the kind `split` */
    Index split;
    uint32_t drop; /* 0, or 1 + a PickupKind */
    bool fires;    /* one burst of `volley` */
    Index volley;
} DeathActions;

typedef struct EnemyKind {
    const char *name;
    SpriteId sprite;
    Speed speed;
    uint32_t health; /* 1 to HEALTH_MAX */
    uint32_t contact_damage;
    uint32_t shot_damage;
    uint32_t score;
    bool boss;
    Index volley;                 /* its gun, one burst a shot; never NO_INDEX */
    uint32_t shot_interval_ticks; /* 0 if it fires only when a level or a behaviour says so */
    Index behavior;               /* the root node, or NO_INDEX */
    DeathActions on_death;
    uint32_t first_part, part_count; /* in the stage's; segments come last */
} EnemyKind;

/* A group in any formation earns a bonus and a reward if all of it is destroyed. */
typedef enum Formation {
    FORMATION_NONE,
    FORMATION_LINE,     /* one behind another */
    FORMATION_MIRRORED, /* in pairs, about the playfield's middle row */
    FORMATION_COLUMN,
    FORMATION_V,
    FORMATION_RING,
    FORMATION_COUNT,
} Formation;

/* An order for one enemy, or for a group that shares one movement. */
typedef struct Spawn {
    Index enemy;
    int16_t x, y;
    Speed speed;
    int8_t pattern; /* or NO_PATTERN */
    bool boss;
    bool is_mini_boss; /* a boss whose end brings nobody back */
    bool is_minion;
    uint8_t formation;
    uint8_t reward; /* a formation's: 0 for the rules' next drop, or 1 + a PickupKind */
    Index path;     /* into the assets, or NO_INDEX. A mirrored formation uses the next one too */
    Index behavior; /* all that it does: the kind's is not added. Or NO_INDEX */
    Index shots;    /* into shot_ticks, in place of the kind's interval; or NO_INDEX */
    uint32_t shot_count;
    uint32_t count;                /* 1 to GROUP_MAX */
    uint32_t extra_health_percent; /* for generated waves */
    uint64_t interval_us;          /* finer than a tick, so that delays sum before they round */
} Spawn;

typedef enum CommandKind {
    COMMAND_SPAWN_ENEMY,
    COMMAND_SPAWN_BOSS,
    COMMAND_SPAWN_POWER_UP,
    COMMAND_WAIT_UNTIL_CLEAR,
    COMMAND_WAIT_TIME,
    COMMAND_WAIT_FOR_KILLS,
    COMMAND_WAIT_FOR_BOSS_PHASE,
    COMMAND_SHOW_MESSAGE,
    COMMAND_SET_THEME,
    COMMAND_CUTSCENE,
    COMMAND_REPEAT, /* these two only mark a place: what they hold is written out after them */
    COMMAND_RANDOM,
    COMMAND_RETRY_POINT,
    /* Only generated modes give the rest, so their numbers are not stored. */
    COMMAND_FIRST_GENERATED,
    COMMAND_START_WAVE = COMMAND_FIRST_GENERATED,
    COMMAND_SPAWN_UNLESS_CROWDED,
    COMMAND_OPEN_SHOP,
    COMMAND_SPAWN_HORDE,
    COMMAND_WAIT_FOR_THRESHOLD,
    COMMAND_KIND_COUNT,
} CommandKind;

/* One of the choices of a Random command. A seed takes exactly one for each `draw`. */
typedef struct Branch {
    uint32_t parent; /* 0, or 1 + the earlier branch that this lies in */
    uint32_t draw;
    uint32_t choice, choice_count;
} Branch;

typedef struct Command {
    CommandKind kind;
    uint32_t at_ticks;      /* on the timeline's clock */
    uint32_t timeout_ticks; /* 0 for none */
    uint32_t branch;        /* 0, or 1 + the one that it is skipped without */
    union {
        Spawn spawn;
        struct {
            int16_t x, y;
            PickupKind kind;
        } power_up;
        struct {
            uint32_t health; /* a fraction; counts only if `phase` is 0 */
            uint32_t phase;
        } boss;
        struct {
            Index text;
            SpriteId sprite; /* a cutscene's */
            uint32_t duration_ticks;
        } message;
        uint32_t duration_ticks;
        uint32_t retries;
        uint64_t kills;
        uint64_t wave;
        bool dark;
    };
} Command;

/* An enemy cell to which a map's legend gives a kind of its own. */
typedef struct LegendEnemy {
    uint32_t map, cell; /* the cell's place in the map's `cells` */
    Index enemy;
} LegendEnemy;

typedef struct EndlessRules {
    Roster enemies, bosses; /* neither is empty */
} EndlessRules;

typedef enum HordeRole { HORDE_BASIC, HORDE_FAST, HORDE_TANK, HORDE_ROLE_COUNT } HordeRole;

typedef struct SurvivalRules {
    uint32_t basic_per_wave; /* Z, up to 1000 */
    uint32_t fast_per_wave;  /* N, up to 1000; Z + N is at least 1 */
    uint32_t waves_per_tank; /* H, 1 to 1000 */
    uint32_t countdown_ticks;
    uint32_t spawn_interval_ticks; /* at least 1 */
    uint32_t active_threshold;
    uint32_t health_percent_per_wave;
    uint32_t health_percent_per_ship; /* beyond the first */
    uint32_t kills_per_gem;           /* 0 for none, like the next */
    uint32_t kills_per_power_up;
    uint32_t gem_points;
    Index enemies[HORDE_ROLE_COUNT];
    Index behaviors[HORDE_ROLE_COUNT]; /* or NO_INDEX */
} SurvivalRules;

typedef struct Rules {
    Speed ship_speed;                         /* SPEED_ONE to 60 pixels a second */
    SpecialRules specials[PICKUP_KIND_COUNT]; /* zero for other pickups */
    SpriteId pickup_sprites[PICKUP_KIND_COUNT];
    EndlessRules endless;
    SurvivalRules survival;
    Mechanics mechanics;
} Rules;

/* A level, or the setting of a generated mode, with everything that it refers to. */
typedef struct Stage {
    const char *id; /* a level's file name without ".json", or the mode's name */
    Assets assets;
    Rules rules;
    bool dark;
    bool is_rules_1; /* compiled by 0.1.0: its hashes and checkpoints hold only what that had */

    const Command *commands; /* in timestamp order */
    const EnemyKind *enemies;
    const Node *nodes;
    const Volley *volleys;
    const Part *parts;
    const Branch *branches;
    const uint32_t *shot_ticks; /* runs of rising times, each counted from an enemy's appearing */
    const Index *map_enemies;   /* for each map, the kind that its enemy cells become */
    const LegendEnemy *legend_enemies; /* by map, then by cell */
    uint32_t command_count, enemy_count, node_count, volley_count, shot_tick_count;
    uint32_t part_count, branch_count, legend_enemy_count;
} Stage;
