/* metrics.c: the server's figures, in Prometheus's text format. No user's text is among them. */
#include "server/ops/log_writer.h"
#include "server/ops/routes.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

static void write_heading(FILE *out, const char *name, const char *type, const char *help)
{
    (void)fprintf(out, "# HELP %s %s\n# TYPE %s %s\n", name, help, name, type);
}

/* By Prometheus's convention, the name tells a counter from a gauge. */
static void write_real(FILE *out, const char *name, double value, const char *help)
{
    write_heading(out, name, strstr(name, "_total") != NULL ? "counter" : "gauge", help);
    (void)fprintf(out, "%s %.15g\n", name, value);
}

static void write_whole(FILE *out, const char *name, uint64_t value, const char *help)
{
    write_real(out, name, (double)value, help);
}

static void write_ticks(FILE *out, const TickTimes *times)
{
    static const char name[] = "crownfire_tick_seconds";
    double count = (double)times->count;

    write_heading(out, name, "histogram", "Time to receive, step every room and send.");
    for (size_t i = 0; i < COUNT_OF(tick_bucket_us); i++) {
        (void)fprintf(out, "%s_bucket{le=\"%g\"} %.0f\n", name, tick_bucket_us[i] / 1e6,
                      (double)times->within[i]);
    }
    (void)fprintf(out, "%s_bucket{le=\"+Inf\"} %.0f\n", name, count);
    (void)fprintf(out, "%s_sum %.6f\n%s_count %.0f\n", name, (double)times->total_ns / 1e9, name,
                  count);
    write_whole(out, "crownfire_late_ticks_total", times->late,
                "Ticks begun more than a tick after they were due.");
}

static void write_play(FILE *out, const Api *api)
{
    LobbyStatus status = lobby_status(api->lobby);

    write_real(out, "crownfire_players", status.players, "Players connected.");
    write_real(out, "crownfire_spectators", status.spectators, "Spectators connected.");
    write_real(out, "crownfire_max_clients", api->max_clients, "The most that may connect.");
    write_real(out, "crownfire_rooms", status.rooms, "Rooms open, empty ones included.");
}

static void write_lobby(FILE *out, LobbyCounters counters)
{
    write_whole(out, "crownfire_joins_total", counters.joins, "People let in.");
    write_whole(out, "crownfire_refusals_total", counters.refusals, "People turned away.");
    write_whole(out, "crownfire_redirects_total", counters.redirects,
                "People sent on to another server.");
    write_whole(out, "crownfire_bad_packets_total", counters.bad_packets, "Malformed packets.");
    write_whole(out, "crownfire_inputs_total", counters.inputs, "Ticks played, for each player.");
    write_whole(out, "crownfire_late_inputs_total", counters.late_inputs,
                "Of those, the ones whose input had not arrived.");
    write_whole(out, "crownfire_snapshots_total", counters.snapshots, "Snapshots sent.");
    write_whole(out, "crownfire_full_states_total", counters.states, "Whole states sent.");
    write_whole(out, "crownfire_runs_total", counters.runs, "Runs begun.");
    write_whole(out, "crownfire_kills_total", counters.kills, "Enemies destroyed.");
}

static void write_storage(FILE *out, StoreHealth health)
{
    write_whole(out, "crownfire_storage_errors_total", health.errors, "Failed reads and writes.");
    write_whole(out, "crownfire_storage_saving", health.is_saving,
                "0 while the data folder takes no writes.");
    write_whole(out, "crownfire_database_up", health.is_database_up,
                "0 while scores cannot be delivered.");
    write_whole(out, "crownfire_storage_unsaved_bytes", health.unsaved_bytes,
                "Journals that are only in memory.");
    write_whole(out, "crownfire_storage_bytes", health.stored_bytes, "Journals and replays kept.");
    write_whole(out, "crownfire_storage_commits_total", health.commits,
                "Commits of runs in progress.");
    write_whole(out, "crownfire_storage_written_bytes_total", health.written_bytes,
                "Bytes in those commits.");
    write_whole(out, "crownfire_waiting_runs", health.waiting_runs,
                "Ended runs that the database has yet to take.");
    write_whole(out, "crownfire_refused_runs", health.refused_runs,
                "Ended runs that the database refuses. They are kept for another try.");
    write_whole(out, "crownfire_failed_backups_total", health.failed_backups,
                "Scheduled backups that failed.");
    write_whole(out, "crownfire_restored_runs_total", health.restored_runs,
                "Runs brought back at the start.");
    write_whole(out, "crownfire_recorded_runs_total", health.recorded_runs, "Ended runs stored.");
    write_whole(out, "crownfire_verified_runs_total", health.verified_runs,
                "Runs whose replay gave their score.");
    write_whole(out, "crownfire_failed_checks_total", health.failed_checks,
                "Runs whose replay did not.");
    write_whole(out, "crownfire_pruned_runs_total", health.pruned_runs,
                "Runs that lost their replay to the disk limit.");
    write_whole(out, "crownfire_lost_journals_total", health.lost_journals,
                "Journals given up while nothing could be written.");
    write_whole(out, "crownfire_lost_runs_total", health.lost_runs, "Runs given up likewise.");
}

static void write_directory(FILE *out, const Api *api)
{
    DirectoryStatus status = directory_status(api->directory);

    write_whole(out, "crownfire_directory_up", status.is_up, "0 while this server goes on alone.");
    write_real(out, "crownfire_directory_servers", (double)status.servers, "Servers in the fleet.");
    write_real(out, "crownfire_directory_rooms", (double)status.rooms, "Rooms in the fleet.");
    write_whole(out, "crownfire_directory_errors_total", status.errors,
                "Failed transactions with the directory.");
    write_real(out, "crownfire_duplicate_rooms", lobby_status(api->lobby).duplicate_rooms,
               "Rooms with players here whose names another server has.");
    write_real(out, "crownfire_relays", api->relays.count, "WebSockets relayed to other servers.");
    write_whole(out, "crownfire_relay_failures_total", api->relays.failures,
                "Those that the other server did not take.");
}

static void write_handover(FILE *out, HandoverCounters counters, StoreHealth health)
{
    write_whole(out, "crownfire_handed_over_runs_total", counters.handed_over_runs,
                "Runs given to other servers in a drain.");
    write_whole(out, "crownfire_failed_handovers_total", counters.failures,
                "Tries at that which failed, after which the run played on here.");
    write_whole(out, "crownfire_adopted_runs_total", health.adopted_runs,
                "Runs of other servers that went on here.");
    write_whole(out, "crownfire_run_saves_total", health.run_saves,
                "Saves of runs in progress to the database.");
    write_whole(out, "crownfire_fenced_runs_total", health.fenced_runs,
                "Copies of runs that were dropped, as another server had taken them.");
    write_whole(out, "crownfire_abandoned_runs_total", health.abandoned_runs,
                "Saved runs that nobody came back to, and that were ended here.");
}

static void write_traffic(FILE *out, TransportStats traffic)
{
    write_whole(out, "crownfire_received_bytes_total", traffic.received_bytes,
                "UDP and WebSocket payload received.");
    write_whole(out, "crownfire_sent_bytes_total", traffic.sent_bytes,
                "UDP and WebSocket payload sent.");
    write_whole(out, "crownfire_received_packets_total", traffic.received_packets,
                "Datagrams and WebSocket messages received.");
    write_whole(out, "crownfire_sent_packets_total", traffic.sent_packets,
                "Datagrams and WebSocket messages sent.");
    write_whole(out, "crownfire_websockets", traffic.websockets, "Open WebSockets.");
    write_whole(out, "crownfire_skipped_snapshots_total", traffic.skipped_snapshots,
                "Snapshots left out for slow WebSocket readers.");
    write_whole(out, "crownfire_input_packets_total", traffic.input_packets,
                "Packets of players' inputs received.");
    write_whole(out, "crownfire_handshakes_total", traffic.handshakes, "Handshakes of protocol 2.");
    write_whole(out, "crownfire_rejected_packets_total", traffic.rejected_packets,
                "Repeated, altered or forged packets that protocol 2 dropped.");
    write_whole(out, "crownfire_udp_batching", traffic.is_udp_batched,
                "1 if datagrams move many to a system call, which saves CPU.");
}

static void write_process(FILE *out)
{
    uv_rusage_t usage = {0};
    size_t resident_bytes = 0;

    (void)uv_getrusage(&usage);
    (void)uv_resident_set_memory(&resident_bytes);
    write_real(out, "process_cpu_seconds_total",
               (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
                   (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6,
               "User and system time of all threads.");
    write_whole(out, "process_resident_memory_bytes", resident_bytes, "Resident memory.");
    write_whole(out, "crownfire_dropped_log_lines_total", log_writer_dropped_lines(),
                "Lines that the log had no room for.");
    write_heading(out, "crownfire_build_info", "gauge", "The program's version, as a label.");
    (void)fputs("crownfire_build_info{version=\"" CROWNFIRE_VERSION "\"} 1\n", out);
}

void route_metrics(Call *call)
{
    const Api *api = call->api;
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);

    if (out == NULL) {
        abort(); /* out of memory */
    }
    write_ticks(out, api->tick_times);
    write_play(out, api);
    write_traffic(out, edge_stats(api->edge));
    write_lobby(out, lobby_counters(api->lobby));
    write_storage(out, store_health(api->store));
    if (api->directory != NULL) {
        write_directory(out, api);
        write_handover(out, handover_counters(api->handover), store_health(api->store));
    }
    write_process(out);
    (void)fclose(out);
    call_respond(call, (Response){HTTP_OK, "text/plain; version=0.0.4; charset=utf-8",
                                  .body = {(const uint8_t *)text, size}});
}
