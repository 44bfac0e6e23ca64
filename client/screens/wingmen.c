#include "client/screens/wingmen.h"

static Input decide(void *context, const View *view)
{
    Wingman *wingman = context;
    Pilot pilot = autopilot_pilot(&wingman->autopilot);
    Input input = pilot.decide(pilot.context, view);
    uint32_t phase = view->scene->run.phase;

    /* Whether to go again is the player's choice. */
    input.buttons |= phase == PHASE_DEFEAT || phase == PHASE_VICTORY ? BUTTON_READY : 0;
    input.buttons |= wingman->asks_for_pause ? BUTTON_PAUSE : 0;
    return input;
}

static void dial(Wingman *wingman, int number, Shell *shell, const View *view)
{
    static const char *const names[WINGMEN_MAX] = {"Bot Ash", "Bot Flint", "Bot Soot"};
    const Address *address = destination_reach(&shell->destination).address;

    if (address != NULL) {
        wingman->autopilot = autopilot_make(SKILL_DODGE, (uint64_t)(shell->now + number));
        wingman->session = session_open(
            destination_transport(&shell->destination), address,
            &(JoinDef){.name = names[number], .room = view->room, .is_bot = true}, shell->now);
    }
}

void wingmen_update(Wingmen *wingmen, Shell *shell, const View *view, bool asks_for_pause)
{
    for (int i = 0; i < wingmen->count; i++) {
        Wingman *wingman = &wingmen->members[i];
        wingman->asks_for_pause = asks_for_pause;
        if (wingman->session != NULL) {
            session_update(wingman->session, (Pilot){wingman, decide}, shell->now);
        } else if (view != NULL) {
            dial(wingman, i, shell, view);
        }
    }
}

void wingmen_leave(Wingmen *wingmen)
{
    for (int i = 0; i < wingmen->count; i++) {
        session_close(wingmen->members[i].session);
    }
    *wingmen = (Wingmen){0};
}
