# Prometheus's alert rules, for one server or a fleet. They suit a job of any name.
groups:
  - name: crownfire-play
    rules:
      - alert: CrownfireServerDown
        expr: up == 0 and on (job, instance) last_over_time(crownfire_build_info[1d])
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} does not answer."
      - alert: CrownfireTicksLate
        expr: rate(crownfire_late_ticks_total[5m]) / rate(crownfire_tick_seconds_count[5m]) > 0.01
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} stutters. Give it a core of its own, or lower max-clients."
      - alert: CrownfireNearlyFull
        expr: >-
          sum by (job) (crownfire_players + crownfire_spectators)
          / sum by (job) (crownfire_max_clients) > 0.9
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: Over 90% of all places are taken. Add a server.

  - name: crownfire-fleet
    rules:
      - alert: CrownfireDirectoryDown
        expr: crownfire_directory_up == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} goes on alone, so friends may not find each other's rooms."
      - alert: CrownfireRelaysFailing
        expr: rate(crownfire_relay_failures_total[2m]) > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "Browsers cannot get from {{ $labels.instance }} to other servers. Check relay-address."
      - alert: CrownfireHandoversFailing
        expr: increase(crownfire_failed_handovers_total[15m]) > 0
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} could not hand a room over. Keep a server free for upgrades."

  - name: crownfire-storage
    rules:
      - alert: CrownfireDatabaseDown
        expr: crownfire_database_up == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} cannot deliver scores. They wait in its data folder."
      - alert: CrownfireNotSaving
        expr: crownfire_storage_saving == 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} cannot write to its data folder. Is the disk full?"
      - alert: CrownfireRunsLost
        expr: increase(crownfire_lost_runs_total[15m]) > 0
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} has given up runs that it could not store."
      - alert: CrownfireRunsRefused
        expr: crownfire_refused_runs > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "The database refuses runs from {{ $labels.instance }}. Its log says why."
      - alert: CrownfireScoreCheckFailed
        expr: increase(crownfire_failed_checks_total[1h]) > 0
        labels: {severity: warning}
        annotations:
          summary: "A run on {{ $labels.instance }} gave another score when it was played again."
      - alert: CrownfireBackupFailed
        expr: increase(crownfire_failed_backups_total[1d]) > 0
        labels: {severity: warning}
        annotations:
          summary: "A backup failed on {{ $labels.instance }}."
      - alert: CrownfireLogBlocked
        expr: increase(crownfire_dropped_log_lines_total[15m]) > 0
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} drops log lines, because nothing reads them."
