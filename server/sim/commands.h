/* commands.h: what each kind of timeline command holds, and what it does. */
#pragma once

#include "server/sim/timeline.h"
#include "shared/fields.h"

/* What a member of a Command may hold, so that a stored one can be checked. */
typedef enum ParameterType {
    PARAMETER_END,
    PARAMETER_SPAWN,
    PARAMETER_COORDINATE,
    PARAMETER_PICKUP,
    PARAMETER_AMOUNT,
    PARAMETER_NUMBER, /* of 64 bits */
    PARAMETER_FRACTION,
    PARAMETER_TEXT,
    PARAMETER_OPTIONAL_SPRITE,
    PARAMETER_FLAG,
} ParameterType;

typedef struct Parameter {
    ParameterType type;
    Field field;
} Parameter;

enum { PARAMETER_MAX = 4 };

typedef struct CommandType {
    /* True when the command is complete. Until then it is run again each tick. */
    bool (*run)(const Command *command, CommandContext *context);
    Parameter parameters[PARAMETER_MAX + 1]; /* a level's, in their stored order */
    bool is_wait;                            /* it stops the clock on purpose */
    const char *generated_name;              /* for traces, if levels cannot give it */
} CommandType;

extern const CommandType command_types[COMMAND_KIND_COUNT];
