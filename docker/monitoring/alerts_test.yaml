# promtool test rules alerts_test.yaml. The server "ill" has each fault, and "well" has only what
# should wake nobody.
rule_files: [alerts.yaml]
tests:
  - name: play
    interval: 1m
    input_series:
      - {series: 'up{job="a", instance="ill"}', values: 1 0x20}
      - {series: 'crownfire_build_info{job="a", instance="ill"}', values: 1 stale}
      - {series: 'up{job="a", instance="well"}', values: 1x18 0 0}
      - {series: 'crownfire_build_info{job="a", instance="well"}', values: 1x18}
      - {series: 'up{job="b", instance="other-program"}', values: 0x20}
      - {series: 'crownfire_tick_seconds_count{instance="ill"}', values: 0+3600x20}
      - {series: 'crownfire_late_ticks_total{instance="ill"}', values: 0+60x20}
      - {series: 'crownfire_tick_seconds_count{instance="well"}', values: 0+3600x20}
      - {series: 'crownfire_late_ticks_total{instance="well"}', values: 0+5x20}
      - {series: 'crownfire_tick_seconds_count{instance="asleep"}', values: 9x20}
      - {series: 'crownfire_late_ticks_total{instance="asleep"}', values: 9x20}
    promql_expr_test:
      - expr: &firing count by (alertname, instance) (ALERTS{alertstate="firing"})
        eval_time: 20m
        exp_samples:
          - {labels: '{alertname="CrownfireServerDown", instance="ill"}', value: 1}
          - {labels: '{alertname="CrownfireTicksLate", instance="ill"}', value: 1}

  - name: one full server is how a fleet packs, and only a full fleet is news
    interval: 1m
    input_series:
      - {series: 'crownfire_max_clients{job="a", instance="one"}', values: 100x20}
      - {series: 'crownfire_players{job="a", instance="one"}', values: 100x20}
      - {series: 'crownfire_spectators{job="a", instance="one"}', values: 0x20}
      - {series: 'crownfire_max_clients{job="a", instance="two"}', values: 100x20}
      - {series: 'crownfire_players{job="a", instance="two"}', values: 10x10 75x10}
      - {series: 'crownfire_spectators{job="a", instance="two"}', values: 10x20}
    alert_rule_test:
      - {alertname: CrownfireNearlyFull, eval_time: 10m}
      - alertname: CrownfireNearlyFull
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: warning, job: a}
            exp_annotations: {summary: Over 90% of all places are taken. Add a server.}

  - name: fleet
    interval: 1m
    input_series:
      - {series: 'crownfire_directory_up{instance="ill"}', values: 1x10 0x10}
      - {series: 'crownfire_directory_up{instance="well"}', values: 1x18 0 0}
      - {series: 'crownfire_relay_failures_total{instance="ill"}', values: 0+3x20}
      - {series: 'crownfire_relay_failures_total{instance="well"}', values: 0x17 40x3}
      - {series: 'crownfire_failed_handovers_total{instance="ill"}', values: 0x15 1x5}
      - {series: 'crownfire_failed_handovers_total{instance="well"}', values: 0 1x20}
    promql_expr_test:
      - expr: *firing
        eval_time: 20m
        exp_samples:
          - {labels: '{alertname="CrownfireDirectoryDown", instance="ill"}', value: 1}
          - {labels: '{alertname="CrownfireRelaysFailing", instance="ill"}', value: 1}
          - {labels: '{alertname="CrownfireHandoversFailing", instance="ill"}', value: 1}

  - name: storage
    interval: 1m
    input_series:
      - {series: 'crownfire_database_up{instance="ill"}', values: 1x10 0x10}
      - {series: 'crownfire_database_up{instance="well"}', values: 1x18 0 0}
      - {series: 'crownfire_storage_saving{instance="ill"}', values: 1x10 0x10}
      - {series: 'crownfire_storage_saving{instance="well"}', values: 1x20}
      - {series: 'crownfire_lost_runs_total{instance="ill"}', values: 0x15 2x5}
      - {series: 'crownfire_lost_runs_total{instance="well"}', values: 2x15 0x5}
      - {series: 'crownfire_refused_runs{instance="ill"}', values: 0x10 1x10}
      - {series: 'crownfire_refused_runs{instance="well"}', values: 0x20}
      - {series: 'crownfire_failed_checks_total{instance="ill"}', values: 0 1x20}
      - {series: 'crownfire_failed_backups_total{instance="ill"}', values: 0 1x20}
      - {series: 'crownfire_dropped_log_lines_total{instance="ill"}', values: 0+9x20}
    promql_expr_test:
      - expr: *firing
        eval_time: 20m
        exp_samples:
          - {labels: '{alertname="CrownfireDatabaseDown", instance="ill"}', value: 1}
          - {labels: '{alertname="CrownfireNotSaving", instance="ill"}', value: 1}
          - {labels: '{alertname="CrownfireRunsLost", instance="ill"}', value: 1}
          - {labels: '{alertname="CrownfireRunsRefused", instance="ill"}', value: 1}
          - {labels: '{alertname="CrownfireScoreCheckFailed", instance="ill"}', value: 1}
          - {labels: '{alertname="CrownfireBackupFailed", instance="ill"}', value: 1}
          - {labels: '{alertname="CrownfireLogBlocked", instance="ill"}', value: 1}
