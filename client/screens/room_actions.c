#include "client/screens/room_actions.h"

#include <stdio.h>
#include <string.h>

static bool is_owner(const View *view)
{
    return view->room_news.owner_seat == view->seat;
}

static bool is_teammate(const View *view, int seat)
{
    return seat != view->seat && view->ships[seat].name[0] != '\0';
}

static bool waits_for_teammate(const View *view)
{
    for (int seat = 0; seat < SEAT_MAX && view->scene->run.phase == PHASE_WAITING; seat++) {
        const SeatStatus *status = &view->scene->seats[seat];
        if (seat != view->seat && status->state != SEAT_EMPTY && !status->ready) {
            return true;
        }
    }
    return false;
}

static void add_owner_settings(RoomActions *actions, const View *view)
{
    const RoomNews *news = &view->room_news;

    if (waits_for_teammate(view)) {
        actions->items[actions->count++] = (RoomAction){
            {.kind = ROOM_COMMAND_START},
            "Start now",
            .help = "Starts without those who are not ready. They join when they next move.",
        };
    }
    actions->items[actions->count++] = (RoomAction){
        {.kind = news->is_locked ? ROOM_COMMAND_UNLOCK : ROOM_COMMAND_LOCK},
        "Lock room",
        .help = "Nobody new can join or watch. Those who hold a seat can still return.",
        .is_switch = true,
        .is_on = news->is_locked,
    };
    if (news->has_password) {
        actions->items[actions->count++] = (RoomAction){
            {.kind = news->shares_runs ? ROOM_COMMAND_HIDE_RUNS : ROOM_COMMAND_SHARE_RUNS},
            "Share runs",
            .help =
                "Anybody can see the scores, names and replays of runs that end while this is on.",
            .is_switch = true,
            .is_on = news->shares_runs,
        };
    }
}

static RoomAction action_on_teammate(const View *view, int seat)
{
    const VoteTally *tally = &view->room_news.votes[seat];
    RoomAction action = {.label = view->ships[seat].name};

    memcpy(action.command.player, view->ships[seat].name, sizeof action.command.player);
    if (is_owner(view)) {
        action.command.kind = ROOM_COMMAND_KICK;
        action.value = label_of("Kick");
        action.help = "Removes this player from the room for ten minutes.";
    } else if (tally->has_own_vote) {
        action.command.kind = ROOM_COMMAND_WITHDRAW_VOTE;
        action.value = label_of("Undo %d/%d", tally->count, tally->needed);
        action.help = "You have voted to remove this player. Press to take that back.";
    } else {
        action.command.kind = ROOM_COMMAND_VOTE;
        action.value = tally->count == 0 ? label_of("Vote out")
                                         : label_of("Vote %d/%d", tally->count, tally->needed);
        action.help =
            "Votes to remove this player. A vote lasts a minute, and it takes a majority.";
    }
    return action;
}

RoomActions room_actions(const View *view)
{
    RoomActions actions = {0};

    if (view == NULL || !view->has_room_news) {
        return actions;
    }
    if (is_owner(view)) {
        add_owner_settings(&actions, view);
    }
    for (int seat = 0; seat < SEAT_MAX; seat++) {
        if (is_teammate(view, seat) &&
            (is_owner(view) || view->room_news.votes[seat].needed != 0)) {
            actions.items[actions.count++] = action_on_teammate(view, seat);
        }
    }
    return actions;
}

static void add_vote(Sidebar *sidebar, const View *view, int seat)
{
    const VoteTally *tally = &view->room_news.votes[seat];
    bool is_asked = seat != view->seat && !tally->has_own_vote;
    char text[SIDEBAR_TEXT_SIZE];

    (void)snprintf(text, sizeof text, "Remove %s?%s",
                   seat == view->seat ? "you" : view->ships[seat].name,
                   is_asked ? " Vote in the menu." : "");
    sidebar_add(sidebar, LINE_HEADING, "Vote",
                label_of("%d of %d", tally->count, tally->needed).text);
    sidebar_add(sidebar, LINE_LOUD, text, "");
}

void sidebar_add_room_news(Sidebar *sidebar, const View *view)
{
    const RoomNews *news = &view->room_news;
    char text[SIDEBAR_TEXT_SIZE];

    if (!view->has_room_news) {
        return;
    }
    for (int seat = 0; seat < SEAT_MAX; seat++) {
        if (news->votes[seat].count != 0 && news->votes[seat].needed != 0) {
            add_vote(sidebar, view, seat);
        }
    }
    if (news->owner_seat == NO_SEAT) {
        return;
    }
    (void)snprintf(text, sizeof text, "Owner: %s",
                   is_owner(view) ? "you" : view->ships[news->owner_seat].name);
    sidebar_add(sidebar, LINE_DETAIL, text, news->is_locked ? "locked" : "");
    if (news->has_password) {
        sidebar_add(sidebar, LINE_DETAIL, "Runs", news->shares_runs ? "shared" : "private");
    }
    if (is_owner(view) && waits_for_teammate(view)) {
        sidebar_add(sidebar, LINE_DETAIL, "Start now", "in the menu");
    }
}
