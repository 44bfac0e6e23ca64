global:
  scrape_interval: 15s

rule_files: [alerts.yaml]

scrape_configs:
  - job_name: crownfire
    static_configs:
      - targets: ["one:8449", "two:8449"]
