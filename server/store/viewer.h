/* viewer.h: who is asking, which decides the private runs that they see. */
#pragma once

#include "proto/identity.h"

/* {0} is the host, who sees all. */
typedef struct Viewer {
    bool is_visitor;
    Key identity; /* a visitor sees the private runs that it played in. May be unset */
} Viewer;
