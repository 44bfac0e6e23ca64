/* The JSON reader is in shared/json/. */
#pragma once

#include "shared/json/json.h"
