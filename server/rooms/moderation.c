#include "server/rooms/moderation.h"

#include "server/rooms/admission.h"
#include "server/rooms/room_table.h"
#include "server/rooms/seats.h"

#include <string.h>

static bool has_owner(const Room *room)
{
    return !room->config.is_public;
}

static bool is_waiting(const Room *room)
{
    return room_scene(room)->run.phase == PHASE_WAITING;
}

static int find_player(const Room *room, const char *name)
{
    int seat = 0;

    while (seat < SEAT_MAX &&
           !(room->seats[seat].is_held && strcmp(room->seats[seat].news.name, name) == 0)) {
        seat++;
    }
    return seat;
}

static DisconnectReason removal_reason(const Room *room)
{
    return has_owner(room) ? DISCONNECT_KICKED_BY_OWNER : DISCONNECT_VOTED_OUT;
}

/* Also from among the spectators. */
static void remove_player(RoomTable *table, Room *room, int seat)
{
    Moderation *moderation = &room->moderation;
    Key identity = room->seats[seat].identity;

    moderation->barred[moderation->barred_total++ % BARRED_MAX] =
        (BarredPlayer){identity, room->context->ticks + BARRED_TICKS};
    for (Connection *connection = LIST_FIRST(&room->connections), *next; connection != NULL;
         connection = next) {
        next = LIST_NEXT(connection, siblings);
        if (key_equal(&connection->identity, &identity)) {
            room_table_drop(table, connection, removal_reason(room));
        }
    }
    seats_release(room, seat);
}

static void remove_outvoted(RoomTable *table, Room *room)
{
    for (int seat = 0; seat < SEAT_MAX; seat++) {
        VoteTally tally = votes_tally(&room->moderation.votes, seat, seat);
        if (tally.needed != 0 && tally.count >= tally.needed) {
            remove_player(table, room, seat);
        }
    }
}

static void start_without_unready(Room *room)
{
    Moderation *moderation = &room->moderation;

    moderation->is_starting = is_waiting(room);
    moderation->left_out = 0;
    for (int seat = 0; seat < SEAT_MAX; seat++) {
        if (seat != moderation->owner_seat && run_has_seat(&room->run, seat) &&
            !room_scene(room)->seats[seat].ready) {
            moderation->left_out |= (uint8_t)(1U << seat);
        }
    }
}

static void change_setting(Room *room, bool *setting, bool value)
{
    room->recorder.needs_checkpoint |= *setting != value;
    *setting = value;
}

static void obey_owner(RoomTable *table, Room *room, uint32_t kind, int target)
{
    Moderation *moderation = &room->moderation;

    if (kind == ROOM_COMMAND_KICK && target != NO_SEAT) {
        remove_player(table, room, target);
    } else if (kind == ROOM_COMMAND_LOCK || kind == ROOM_COMMAND_UNLOCK) {
        change_setting(room, &moderation->is_locked, kind == ROOM_COMMAND_LOCK);
    } else if (kind == ROOM_COMMAND_SHARE_RUNS || kind == ROOM_COMMAND_HIDE_RUNS) {
        change_setting(room, &moderation->shares_runs, kind == ROOM_COMMAND_SHARE_RUNS);
    } else if (kind == ROOM_COMMAND_START) {
        start_without_unready(room);
    }
}

static void obey_voter(RoomTable *table, Room *room, uint32_t kind, int voter, int target)
{
    if (kind == ROOM_COMMAND_VOTE) {
        votes_cast(&room->moderation.votes, voter, target, room->context->ticks);
        remove_outvoted(table, room);
    } else if (kind == ROOM_COMMAND_WITHDRAW_VOTE) {
        votes_withdraw(&room->moderation.votes, voter, target);
    }
}

void moderation_obey(RoomTable *table, const Connection *sender, const RoomCommand *command)
{
    Room *room = sender->room;
    int target = find_player(room, command->player);

    if (sender->seat == NO_SEAT || sender->seat == target) {
        return;
    }
    if (has_owner(room) && sender->seat == room->moderation.owner_seat) {
        room->moderation.has_news = true;
        obey_owner(table, room, command->kind, target);
    } else if (!has_owner(room) && target != NO_SEAT) {
        room->moderation.has_news = true;
        obey_voter(table, room, command->kind, sender->seat, target);
    }
}

void moderation_sweep(RoomTable *table, Room *room)
{
    if (room->moderation.votes.standing_count > 0) {
        room->moderation.has_news |= votes_expire(&room->moderation.votes, room->context->ticks);
        remove_outvoted(table, room);
    }
}

/* To whoever has been there longest. A room that is left empty is as a new one. */
static void pass_ownership(Room *room)
{
    Moderation *moderation = &room->moderation;
    int heir = NO_SEAT;

    for (int seat = 0; seat < SEAT_MAX; seat++) {
        if (moderation->arrivals[seat] != 0 &&
            (heir == NO_SEAT || moderation->arrivals[seat] < moderation->arrivals[heir])) {
            heir = seat;
        }
    }
    moderation->owner_seat = heir;
    moderation->is_locked &= heir != NO_SEAT;
    room->recorder.needs_checkpoint |= heir != NO_SEAT;
}

void moderation_follow_seat(Room *room, int seat)
{
    Moderation *moderation = &room->moderation;
    const Seat *holder = &room->seats[seat];
    Votes *votes = &moderation->votes;
    uint8_t bit = (uint8_t)(1U << seat);

    moderation->has_news = true;
    votes->voters =
        run_has_seat(&room->run, seat) ? votes->voters | bit : votes->voters & (uint8_t)~bit;
    if (holder->connection != NULL) {
        votes->addresses[seat] =
            ip_address_subscriber(connection_peer_info(holder->connection).address);
    }
    if (!holder->is_held) {
        moderation->arrivals[seat] = 0;
        moderation->left_out &= (uint8_t)~bit;
        votes_forget_seat(votes, seat);
    } else if (moderation->arrivals[seat] == 0) {
        moderation->arrivals[seat] = ++moderation->arrival_total;
    }
    if (has_owner(room) && moderation->owner_seat == (holder->is_held ? NO_SEAT : seat)) {
        pass_ownership(room);
    }
}

static void send_news(const Room *room, const Connection *player)
{
    const Moderation *moderation = &room->moderation;
    Wire message = message_begin(MESSAGE_ROOM_NEWS);
    RoomNews news = {
        .owner_seat = has_owner(room) ? moderation->owner_seat : NO_SEAT,
        .is_locked = moderation->is_locked,
        .has_password = key_is_set(&room->config.password),
        .shares_runs = !moderation_hides_runs(room),
    };

    for (int seat = 0; seat < SEAT_MAX && !has_owner(room); seat++) {
        if (room->seats[seat].is_held) {
            news.votes[seat] = votes_tally(&moderation->votes, seat, player->seat);
        }
    }
    wire_room_news(&message, &news);
    connection_send_message(player, &message);
    wire_free(&message);
}

void moderation_send_news(Room *room)
{
    const Connection *connection = NULL;

    if (!room->moderation.has_news) {
        return;
    }
    room->moderation.has_news = false;
    LIST_FOREACH (connection, &room->connections, siblings) {
        if (connection->seat != NO_SEAT &&
            (connection->capabilities & CAPABILITY_MODERATION) != 0) {
            send_news(room, connection);
        }
    }
}

DisconnectReason moderation_refusal(const Room *room, const Key *identity)
{
    const Moderation *moderation = &room->moderation;

    for (const BarredPlayer *barred = moderation->barred; barred < moderation->barred + BARRED_MAX;
         barred++) {
        if (room->context->ticks < barred->until_ticks && key_equal(&barred->identity, identity)) {
            return removal_reason(room);
        }
    }
    return moderation->is_locked ? DISCONNECT_ROOM_LOCKED : ADMITTED;
}

bool moderation_is_starting(Room *room)
{
    room->moderation.is_starting = room->moderation.is_starting && is_waiting(room);
    return room->moderation.is_starting;
}

bool moderation_leaves_out(const Room *room, int seat)
{
    return room->moderation.is_starting && (room->moderation.left_out & 1U << seat) != 0;
}

bool moderation_hides_runs(const Room *room)
{
    return key_is_set(&room->config.password) && !room->moderation.shares_runs;
}

void wire_moderation(Wire *wire, Room *room)
{
    Moderation *moderation = &room->moderation;

    wire_align(wire);
    if (wire->reading && wire_rest(wire).size == 0) {
        return; /* 0.1.0's checkpoints end here */
    }
    moderation->owner_seat = wire_range(wire, moderation->owner_seat, 0, NO_SEAT);
    moderation->is_locked = wire_flag(wire, moderation->is_locked);
    moderation->shares_runs = wire_flag(wire, moderation->shares_runs);
}

/* Not all get their seats back, and a lock must not keep out the owner. */
void moderation_restore(Room *room)
{
    Moderation *moderation = &room->moderation;
    int owner = moderation->owner_seat;

    if (owner != NO_SEAT && !run_has_seat(&room->run, owner) && !room->seats[owner].is_held) {
        moderation->owner_seat = NO_SEAT;
        moderation->is_locked = false;
    }
}
