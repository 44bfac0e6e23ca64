/* copy.h: what `copy` does, for `restore` too. */
#pragma once

#include "server/store/sql.h"

/* Prints how many runs were new. False after logging why not. */
bool copy_to_postgres(Sql *from, const char *url);
