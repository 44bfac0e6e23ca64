/* settings.h: what a player has chosen. */
#pragma once

#include "client/controls/controls.h"
#include "client/net/address.h"
#include "client/render/palette.h"

typedef struct Settings {
    Address server; /* parsed, and not yet resolved */
    JoinDef join;   /* its texts outlive the app */
    CrownSettings crown;
    Palette palette;
    int scale; /* of the window when it opens */
} Settings;
