#include "client/core/prediction.h"

void prediction_add_input(Prediction *prediction, Input input)
{
    prediction->inputs[++prediction->input_tick % INPUT_HISTORY_TICKS] = input;
}

static void note_pose(Prediction *prediction)
{
    Tick tick = prediction->ship_tick;

    prediction->poses[tick % INPUT_HISTORY_TICKS] =
        (Pose){ship_position(&prediction->ship), prediction_input(prediction, tick).aim,
               prediction->ship.black_world};
}

void prediction_step(Prediction *prediction, const Replica *replica, int seat)
{
    const SeatStatus *status = &replica->scene.seats[seat];
    Tick room_tick = ++prediction->ship_tick;
    Tick tick = pause_world_tick(&replica->pause, room_tick);

    prediction->crushed = false;
    if (seat_is_flying(status, tick) && !pause_holds(&replica->pause, room_tick)) {
        Terrain terrain =
            terrain_at(&replica->current.assets, ticks_since(replica->scene.run.level_from, tick));
        prediction->crushed = !ship_step(&prediction->ship, prediction_input(prediction, room_tick),
                                         (Speed)status->speed, &terrain);
    }
    note_pose(prediction);
}

void prediction_correct(Prediction *prediction, const Replica *replica, int seat, Ship ship,
                        Tick tick)
{
    Tick present = prediction->ship_tick;

    prediction->ship = ship;
    prediction->ship_tick = tick;
    note_pose(prediction);
    if (!tick_reached(tick, prediction->input_tick)) {
        prediction->input_tick = tick; /* the server went on without this client */
    }
    while (!tick_reached(present, prediction->ship_tick)) {
        prediction_step(prediction, replica, seat);
    }
}
