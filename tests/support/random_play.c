#include "tests/support/random_play.h"

enum { CREW = 3, SEATS_USED = 5, HOLD_TICKS = 16, TICKS_BETWEEN_DROPS = 400 };

static const char *const open_level =
    "{'aim':'free','hud':'bottom','commands':["
    "{'type':'ShowMessage','timestamp':0,'text':'Go'},"
    "{'type':'SpawnEnemy','timestamp':1,'enemyId':'fighter','position':{'x':84,'y':8},"
    " 'path':[{'x':50,'y':30},{'x':60,'y':4},{'x':0,'y':20}],'count':5,'interval':0.35,"
    " 'shots':[0.5,1.2]},"
    "{'type':'SpawnPowerUp','timestamp':1,'position':{'x':40,'y':20}},"
    "{'type':'WaitForKills','timestamp':2,'kills':3,'timeout':4},"
    "{'type':'SpawnEnemy','timestamp':3,'enemyId':'blinker','position':{'x':84,'y':20}},"
    "{'type':'SpawnEnemy','timestamp':3,'enemyId':'tank','position':{'x':84,'y':30},'pattern':6,"
    " 'charge':{'interval':2,'speed':300},'spawner':{'interval':1.5,'enemyId':'drone'}},"
    "{'type':'SpawnPowerUp','timestamp':4,'kind':'life','position':{'x':40,'y':10}},"
    "{'type':'WaitUntilClear','timestamp':4,'timeout':8},"
    "{'type':'Cutscene','timestamp':4,'sprite':'huge','text':'Boss','duration':1},"
    "{'type':'SpawnBoss','timestamp':4,'enemyId':'boss','position':{'x':84,'y':12}},"
    "{'type':'WaitForBossPhase','timestamp':4,'phase':2},"
    "{'type':'SetTheme','timestamp':4,'theme':'dark'},"
    "{'type':'WaitTime','timestamp':4,'duration':1}]}";

static const char *const walled_level =
    "{'map':[{'file':'walls.png','speed':20},{'file':'walls.png','speed':33}],'commands':["
    "{'type':'SpawnPowerUp','timestamp':1,'kind':'line','position':{'x':30,'y':20}},"
    "{'type':'SpawnEnemy','timestamp':1,'enemyId':'bomber','position':{'x':84,'y':9},'pattern':9,"
    " 'count':6},"
    "{'type':'SpawnPowerUp','timestamp':5,'kind':'laser','position':{'x':30,'y':20}}]}";

static const char walls[] = "....W.......B......E..\n"
                            "....W.......B.....WWW.\n"
                            "....W...E...B.........\n"
                            "....W..BBB..B.........\n"
                            "....W.......B...WB....\n"
                            "....W.......B...BW....\n"
                            ".E..W.......B.......E.\n"
                            "WWWWWWWWWBBBBBBBBBBBBB\n";

/* Kinds of enemy are numbered in the order of their names. */
static Mechanics every_mechanic(Mode mode)
{
    enum { BASIC, BLINKER, BOMBER, BOSS, DRONE, FAST, FIGHTER, ROCK, TANK, TURRET };
    const ArcRules arc = {
        .enemies = {60, 20, 120},
        .gunners = {8, 2, 20},
        .crowd = 12,
        .waves_per_kind = 5,
        .enemies_percent_per_ship = 30,
        .health_percent_per_ship = 20,
        .bullet_speed_percent_per_block = 10,
        .escorts = {2, {BASIC, FAST}},
        .gunner_kinds = {2, {TURRET, FIGHTER}},
        .elites = {1, {TANK}},
        .mini_bosses = {1, {BLINKER}},
        .bosses = {1, {BOSS}},
    };
    Mechanics mechanics = {
        .entry_margin = 6,
        .member_ticks = 10 * TICKS_PER_SECOND,
        .gun = {3, 25, {{24, 1, 1}, {16, 1, 2}, {16, 2, 3}}},
        .chain = {2 * TICKS_PER_SECOND, 4, 8},
        .bonuses = {10, 20 * TICKS_PER_SECOND, 50, 100, true, 2, {PICKUP_GUN, PICKUP_GEM}},
        .rescue = {60, 30, 300, 100, 0},
        .arc = mode == MODE_ENDLESS || mode == MODE_RHYTHM ? arc : (ArcRules){.waves_per_kind = 0},
    };

    if (mode == MODE_SURVIVAL) {
        mechanics.first_shop_wave = 4;
        mechanics.waves_per_boss = 5;
        mechanics.survival_bosses = (Roster){1, {BOSS}};
    }
    return mechanics;
}

/* What rules 1 could not hold. */
static const char *const set_pieces_level =
    "{'enemies':{'fort':{'sprite':'huge','boss':true,'health':20,'behavior':'boss','parts':["
    " {'enemyId':'turret','at':{'x':-7,'y':0}},{'enemyId':'tank','at':{'x':-11,'y':8},'role':'"
    "armour'},"
    " {'enemyId':'basic','at':{'x':-7,'y':16},'role':'weakPoint'}]},"
    "'worm':{'sprite':'large','health':3,'behavior':'dart','tail':{'enemyId':'egg','count':3}},"
    "'egg':{'sprite':'small','shotInterval':2,'onDeath':{'split':{'enemyId':'fast'},'drop':'gem',"
    " 'gun':{'type':'ring','count':3,'curve':40}},'gun':{'type':'aimed','homing':50,"
    " 'finalSpeed':50,'split':{'after':0.7,'gun':{'type':'fan'}}}}},'commands':["
    "{'type':'Checkpoint','timestamp':0},"
    "{'type':'Repeat','timestamp':1,'count':3,'interval':2,'commands':["
    " {'type':'Random','timestamp':0,'choices':["
    "  [{'type':'SpawnEnemy','timestamp':0,'enemyId':'worm','position':{'x':84,'y':9}}],"
    "  [{'type':'SpawnEnemy','timestamp':0,'enemyId':'egg','position':{'x':84,'y':20},"
    "    'count':3,'formation':'v'}]]}]},"
    "{'type':'SpawnBoss','timestamp':6,'enemyId':'fort','position':{'x':95,'y':12}}]}";

void random_play_start(WorldFixture *sim, Mode mode, uint64_t seed)
{
    static const uint64_t start_waves[MODE_COUNT] = {[MODE_ENDLESS] = 114,
                                                     [MODE_RHYTHM] = 24,
                                                     [MODE_SURVIVAL] = 3,
                                                     [MODE_CAMPAIGN] = 1,
                                                     [MODE_CLASSIC] = 114};

    sim->mechanics =
        sim->is_rules_1 || mode == MODE_CLASSIC ? (Mechanics){0} : every_mechanic(mode);

    sim->def.seed = seed;
    sim->def.start_wave = start_waves[mode];
    sim->def.wait_until_ready = true;
    if (mode == MODE_CAMPAIGN) {
        level_fixture_draw(sim->files, "walls.png", walls);
        world_fixture_start_campaign(
            sim, CREW,
            (const char *[]){sim->is_rules_1 ? open_level : set_pieces_level, walled_level,
                             open_level},
            sim->is_rules_1 ? 2 : 3);
    } else {
        world_fixture_start_mode(sim, mode, CREW);
    }
}

static Input random_input(const SeatStatus *status, uint64_t bits)
{
    ShopItem item = (bits >> 32) % SHOP_ITEM_COUNT;
    return (Input){
        .buttons = (uint8_t)(bits & (BUTTON_PAUSE - 1)),
        .crown = (uint8_t)((bits >> 8) % (GRID_HEIGHT + 1)),
        .aim = (uint8_t)((bits >> 16) % 2 == 0 ? 0 : (bits >> 24) % (AIM_DIRECTIONS + 1)),
        .buy_item = (uint8_t)item,
        .buy_level = (uint8_t)(shop_level(status, item) + 1),
    };
}

void random_play_step(const WorldFixture *sim, World *world)
{
    const SeatStatus *seats = world_scene(world)->seats;
    uint64_t elapsed = world_tick(world) - sim->def.first_tick;
    Input inputs[SEAT_MAX];

    if (elapsed % TICKS_BETWEEN_DROPS == TICKS_BETWEEN_DROPS - 1) {
        int seat = 1 + (int)(splitmix(sim->def.seed, elapsed) % (SEATS_USED - 1));
        if (seats[seat].state == SEAT_EMPTY) {
            world_join(world, seat, (PlayerId)seat + 1);
        } else {
            world_leave(world, seat);
        }
    }
    for (uint64_t seat = 0; seat < SEAT_MAX; seat++) {
        inputs[seat] = random_input(
            &seats[seat], splitmix(~sim->def.seed, elapsed / HOLD_TICKS * SEAT_MAX + seat));
    }
    /* Chance alone seldom makes a rescue. */
    for (int seat = 0; seat < SEATS_USED; seat++) {
        if (seats[seat].beacon != 0) {
            const Body *beacon = &world_scene(world)->bodies[seats[seat].beacon - 1];
            inputs[(seat + 1) % CREW] = (Input){.crown = (uint8_t)(beacon->course.y + 1)};
        }
    }
    world_step(world, inputs);
}
