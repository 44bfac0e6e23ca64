pkg_check_modules(SQLITE REQUIRED IMPORTED_TARGET sqlite3)
pkg_check_modules(LIBPQ REQUIRED libpq)

add_library(store STATIC
    backlog.c
    courier.c
    examiner.c
    folder.c
    ledger_copy.c
    ledger_lists.c
    ledger_runs.c
    ledger_schema.c
    patrol.c
    pruner.c
    questions.c
    scribe.c
    spool.c
    sql.c
    sql_postgres.c
    sql_sqlite.c
    standing.c
    store.c
    worker.c)
# libpq is not linked: sql_postgres.c loads it when it is wanted.
target_include_directories(store SYSTEM PRIVATE ${LIBPQ_INCLUDE_DIRS})
target_link_libraries(store
    PUBLIC rooms PkgConfig::LIBUV
    PRIVATE PkgConfig::SQLITE PkgConfig::UTF8PROC ${CMAKE_DL_LIBS})
