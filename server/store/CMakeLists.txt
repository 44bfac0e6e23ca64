add_library(store STATIC
    write_queue.c
    result_uploader.c
    score_verifier.c
    backup_timer.c
    backups.c
    data_folder.c
    eraser.c
    scores_db_bans.c
    scores_db_copy.c
    scores_db_lists.c
    scores_db_removal.c
    scores_db_runs.c
    scores_db_schema.c
    database_poller.c
    pruner.c
    store_queries.c
    journal_writer.c
    open_run.c
    run_restorer.c
    run_saver.c
    run_sweeper.c
    runs_db.c
    save_batch.c
    saved_runs.c
    scheduler.c
    sql.c
    sql_escape.c
    sql_postgres.c
    sql_sqlite.c
    standing_codec.c
    store.c
    store_health.c
    worker.c)
# libpq is not linked: sql_postgres.c loads it when it is wanted.
target_include_directories(store SYSTEM PRIVATE ${LIBPQ_INCLUDE_DIRS})
target_link_libraries(store
    PUBLIC rooms PkgConfig::LIBUV
    PRIVATE PkgConfig::SQLITE PkgConfig::UTF8PROC ${CMAKE_DL_LIBS})
