global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [alerts.yml]

scrape_configs:
  # HearsayDown looks for this name.
  - job_name: hearsay
    static_configs:
      - targets: ["shard:7780"]
