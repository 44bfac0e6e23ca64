/* data_folder.h: the data folder itself: who may use it, and opening its databases. */
#pragma once

#include "server/store/sql.h"

/*
 * Makes it if need be. A descriptor that keeps other servers out, or -1 after logging why not.
 * `remedy` is for when a server is using it.
 */
int data_folder_lock(const char *folder, const char *remedy);
/* Each gives a connection, or NULL after logging why not. A damaged runs database is set aside. */
Sql *data_folder_open_scores_db(const char *folder);
Sql *data_folder_open_runs_db(const char *folder);
/* "folder/STEM-20260314-201502-417ENDING", in UTC. free() it. */
char *data_folder_name_by_time(const char *folder, const char *stem, const char *ending);
