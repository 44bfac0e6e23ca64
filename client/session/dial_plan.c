#include "client/session/dial_plan.h"

#include <string.h>

static DialTarget open_target(const ClientTransport *transport, const Address *address)
{
    return (DialTarget){*address, transport->open_dialler != NULL ? transport->open_dialler(address)
                                                                  : transport->context};
}

static void close_target(const ClientTransport *transport, DialTarget *target)
{
    if (transport->close_dialler != NULL && target->dialler != NULL) {
        transport->close_dialler(target->dialler);
    }
    *target = (DialTarget){0};
}

void dial_plan_open(DialPlan *plan, const ClientTransport *transport, const Address *chosen)
{
    *plan = (DialPlan){.transport = transport, .chosen = open_target(transport, chosen)};
}

void dial_plan_close(DialPlan *plan)
{
    close_target(plan->transport, &plan->chosen);
    close_target(plan->transport, &plan->redirected);
}

static const DialTarget *target_in_use(const DialPlan *plan)
{
    return plan->is_redirected ? &plan->redirected : &plan->chosen;
}

const Address *dial_plan_address(const DialPlan *plan)
{
    return &target_in_use(plan)->address;
}

void *dial_plan_connect(const DialPlan *plan, uint32_t connect_data,
                        char problem[static SENTENCE_BYTES])
{
    const DialTarget *target = target_in_use(plan);
    return plan->transport->dial(target->dialler, &target->address, connect_data, problem);
}

bool dial_plan_follow(DialPlan *plan, Address address)
{
    const Address *last = &plan->redirected.address;

    if (plan->redirects == REDIRECTS_MAX) {
        return false;
    }
    /* The same dialler still knows where a name leads, and what its path can carry. */
    if (address.port != last->port || strcmp(address.host, last->host) != 0) {
        address.is_redirect = true;
        close_target(plan->transport, &plan->redirected);
        plan->redirected = open_target(plan->transport, &address);
    }
    plan->is_redirected = true;
    plan->redirects++;
    return true;
}

void dial_plan_note_playing(DialPlan *plan)
{
    plan->has_played_redirected = plan->is_redirected;
    plan->redirects = 0;
}

void dial_plan_start_over(DialPlan *plan)
{
    plan->is_redirected = !plan->is_redirected && plan->has_played_redirected;
    plan->redirects = 0;
}
