global:
  scrape_interval: 15s

scrape_configs:
  - job_name: crownfire
    static_configs:
      - targets: ["one:8449", "two:8449"]
