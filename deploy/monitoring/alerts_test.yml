# For `promtool test rules`. In each case the shard `ill` must raise the alert, and `well`, which comes close, must not.
rule_files: [alerts.yml]
evaluation_interval: 15s

tests:
  - interval: 1m
    input_series:
      - {series: 'up{job="hearsay", instance="ill"}', values: 1 0 0 0}
      - {series: 'up{job="hearsay", instance="well"}', values: 1 1 1 0}
      - {series: 'up{job="other", instance="well"}', values: 0 0 0 0}
    alert_rule_test:
      - alertname: HearsayDown
        eval_time: 3m
        exp_alerts:
          - exp_labels: {job: hearsay, instance: ill, severity: critical}
            exp_annotations: {summary: ill is out of reach.}
      - alertname: HearsayDown
        eval_time: 15m
        exp_alerts:
          - exp_labels: {job: hearsay, severity: critical}
            exp_annotations: {summary: Every shard is out of reach.}

  - interval: 1m
    input_series:
      - {series: 'hearsay_ready{instance="ill"}', values: 1 0 0 0}
      - {series: 'hearsay_ready{instance="well"}', values: 0 0 1 1}
    alert_rule_test:
      - alertname: HearsayNotReady
        eval_time: 3m
        exp_alerts:
          - exp_labels: {instance: ill, severity: critical}
            exp_annotations: {summary: "ill is running, but not ready."}

  - interval: 1m
    input_series:
      - {series: 'hearsay_start_time_seconds{instance="ill"}', values: 1 60 120 180 180}
      - {series: 'hearsay_start_time_seconds{instance="well"}', values: 1 1 120 120 240}
    alert_rule_test:
      - alertname: HearsayRestarting
        eval_time: 4m
        exp_alerts:
          - exp_labels: {instance: ill, severity: warning}
            exp_annotations: {summary: "ill started 3 times in 30 minutes."}

  - interval: 15s
    input_series:
      - {series: 'hearsay_ticks_skipped_total{instance="ill"}', values: 0+30x40}
      - {series: 'hearsay_ticks_skipped_total{instance="well"}', values: 0x16 500x24}
      - {series: 'hearsay_tick_rate{instance="ill"}', values: 20x40}
      - {series: 'hearsay_tick_rate{instance="well"}', values: 20x40}
    alert_rule_test:
      - alertname: HearsayRunningSlow
        eval_time: 10m
        exp_alerts:
          - exp_labels: {instance: ill, severity: critical}
            exp_annotations: {summary: "ill gives up 10% of its ticks."}

  - interval: 1m
    input_series:
      - {series: 'hearsay_tick_seconds_sum{instance="ill"}', values: 0+48x25}
      - {series: 'hearsay_tick_seconds_sum{instance="well"}', values: 0+42x25}
    alert_rule_test:
      - alertname: HearsayLittleHeadroom
        eval_time: 25m
        exp_alerts:
          - exp_labels: {instance: ill, severity: warning}
            exp_annotations: {summary: "ill spends 80% of its time in ticks."}

  - interval: 1m
    input_series:
      - {series: 'hearsay_paused{instance="ill"}', values: 1x16}
      - {series: 'hearsay_paused{instance="well"}', values: 0x5 1x10}
    alert_rule_test:
      - alertname: HearsayLeftPaused
        eval_time: 16m
        exp_alerts:
          - exp_labels: {instance: ill, severity: warning}
            exp_annotations: {summary: "ill has been paused for 15 minutes."}

  - interval: 1m
    input_series:
      - {series: 'hearsay_connections{instance="ill"}', values: 95x6}
      - {series: 'hearsay_connections{instance="well"}', values: 950x6}
      - {series: 'hearsay_connections_limit{instance="ill"}', values: 100x6}
      - {series: 'hearsay_connections_limit{instance="well"}', values: 10000x6}
    alert_rule_test:
      - alertname: HearsayNearlyFull
        eval_time: 6m
        exp_alerts:
          - exp_labels: {instance: ill, severity: warning}
            exp_annotations: {summary: "ill is at 95% of --max-connections."}

  - interval: 15s
    input_series:
      - {series: 'hearsay_accept_failures_total{instance="ill"}', values: 0+150x16}
      - {series: 'hearsay_accept_failures_total{instance="well"}', values: 0x12 40x3}
    alert_rule_test:
      - alertname: HearsayCannotAccept
        eval_time: 4m
        exp_alerts:
          - exp_labels: {instance: ill, severity: critical}
            exp_annotations: {summary: "ill cannot accept connections."}

  - interval: 1m
    input_series:
      - {series: 'hearsay_clients_behind{instance="ill"}', values: 20x6}
      - {series: 'hearsay_clients_behind{instance="well"}', values: 1x6}
      - {series: 'hearsay_connections{instance="ill"}', values: 100x6}
      - {series: 'hearsay_connections{instance="well"}', values: 2x6}
    alert_rule_test:
      - alertname: HearsayClientsBehind
        eval_time: 6m
        exp_alerts:
          - exp_labels: {instance: ill, severity: warning}
            exp_annotations: {summary: "20 clients of ill cannot keep up with their updates."}

  - interval: 15s
    input_series:
      - {series: 'hearsay_disconnects_total{instance="ill", reason="bad_login"}', values: 0+15x32}
      - {series: 'hearsay_disconnects_total{instance="well", reason="idle"}', values: 0+15x32}
    alert_rule_test:
      - alertname: HearsayLoginsRefused
        eval_time: 8m
        exp_alerts:
          - exp_labels: {instance: ill, reason: bad_login, severity: warning}
            exp_annotations: {summary: "ill keeps refusing logins: bad_login."}

  - interval: 1m
    input_series:
      - {series: 'hearsay_reloads_total{instance="ill", result="refused"}', values: 0 0 1 1}
      - {series: 'hearsay_reloads_total{instance="well", result="ok"}', values: 0 0 1 1}
    alert_rule_test:
      - alertname: HearsayReloadRefused
        eval_time: 3m
        exp_alerts:
          - exp_labels: {instance: ill, result: refused, severity: warning}
            exp_annotations: {summary: "ill refused a reload, and kept its old rules."}

  - interval: 1m
    input_series:
      - {series: 'hearsay_problems_total{instance="ill", problem="stuck", kind="wolf"}', values: 0+200x25}
      - {series: 'hearsay_problems_total{instance="well", problem="stuck", kind="wolf"}', values: 0+200x25}
      - {series: 'hearsay_agents{instance="ill"}', values: 100x25}
      - {series: 'hearsay_agents{instance="well"}', values: 1000x25}
    alert_rule_test:
      - alertname: HearsayRulesGoingWrong
        eval_time: 25m
        exp_alerts:
          - exp_labels: {instance: ill, problem: stuck, severity: warning}
            exp_annotations: {summary: "The agents of ill keep running into 'stuck'."}

  - interval: 1m
    input_series:
      - {series: 'hearsay_routes_waiting{instance="ill"}', values: 250x11}
      - {series: 'hearsay_routes_waiting{instance="well"}', values: 50x11}
      - {series: 'hearsay_agents{instance="ill"}', values: 1000x11}
      - {series: 'hearsay_agents{instance="well"}', values: 1000x11}
    alert_rule_test:
      - alertname: HearsayRoutesBackedUp
        eval_time: 11m
        exp_alerts:
          - exp_labels: {instance: ill, severity: warning}
            exp_annotations: {summary: "On ill, 25% of agents wait for a path."}

  - interval: 15s
    input_series:
      - {series: 'hearsay_store_failing{instance="ill"}', values: 0 1 1 1 1}
      - {series: 'hearsay_store_failing{instance="well"}', values: 0 1 0 0 1}
    alert_rule_test:
      - alertname: HearsayCannotSave
        eval_time: 1m
        exp_alerts:
          - exp_labels: {instance: ill, severity: critical}
            exp_annotations: {summary: "ill cannot write to its disk."}

  - interval: 1m
    input_series:
      - {series: 'hearsay_store_unsaved_seconds{instance="ill"}', values: 3x3}
      - {series: 'hearsay_store_unsaved_seconds{instance="well"}', values: 3 0.5 3 3}
      - {series: 'hearsay_store_failing{instance="ill"}', values: 0x3}
      - {series: 'hearsay_store_failing{instance="well"}', values: 0x3}
    alert_rule_test:
      - alertname: HearsaySavingLags
        eval_time: 3m
        exp_alerts:
          - exp_labels: {instance: ill, severity: warning}
            exp_annotations: {summary: "A crash of ill would lose 3s."}

  - interval: 1m
    input_series:
      - {series: 'hearsay_store_free_bytes{instance="ill"}', values: 1073741824x11}
      - {series: 'hearsay_store_free_bytes{instance="well"}', values: 1073741824x11}
      - {series: 'hearsay_store_bytes{instance="ill"}', values: 2e9x11}
      - {series: 'hearsay_store_bytes{instance="well"}', values: 1e9x11}
    alert_rule_test:
      - alertname: HearsayDiskNearlyFull
        eval_time: 11m
        exp_alerts:
          - exp_labels: {instance: ill, severity: warning}
            exp_annotations: {summary: "ill has 1GiB of disk left."}

  - interval: 15s
    input_series:
      - {series: 'hearsay_zone_lease_held{instance="ill"}', values: 1 0 0 0 0}
      - {series: 'hearsay_zone_lease_held{instance="well"}', values: 1 0 1 1 0}
    alert_rule_test:
      - alertname: HearsayLeaseLost
        eval_time: 1m
        exp_alerts:
          - exp_labels: {instance: ill, severity: critical}
            exp_annotations: {summary: "ill stands still, for want of its lease."}

  - interval: 1m
    input_series:
      - {series: 'hearsay_zone_portal_open{instance="ill", zone="pass"}', values: 0x6}
      - {series: 'hearsay_zone_portal_open{instance="well", zone="pass"}', values: 1x3 0x2}
    alert_rule_test:
      - alertname: HearsayPortalShut
        eval_time: 6m
        exp_alerts:
          - exp_labels: {instance: ill, zone: pass, severity: warning}
            exp_annotations: {summary: "The way from ill to pass is shut."}

  - interval: 15s
    input_series:
      - {series: 'hearsay_zone_travellers_waiting{instance="ill", zone="pass"}', values: 4x32}
      - {series: 'hearsay_zone_travellers_waiting{instance="well", zone="pass"}', values: 4x32}
      - {series: 'hearsay_zone_resends_total{instance="ill", zone="pass"}', values: 0+6x32}
      - {series: 'hearsay_zone_resends_total{instance="well", zone="pass"}', values: 9x32}
    alert_rule_test:
      - alertname: HearsayTravellersStuck
        eval_time: 8m
        exp_alerts:
          - exp_labels: {instance: ill, zone: pass, severity: warning}
            exp_annotations: {summary: "4 wait to go from ill to pass."}

  - interval: 1m
    input_series:
      - {series: 'hearsay_zone_events_waiting{instance="ill"}', values: 5000x6}
      - {series: 'hearsay_zone_events_waiting{instance="well"}', values: 200x6}
    alert_rule_test:
      - alertname: HearsayEventsPilingUp
        eval_time: 6m
        exp_alerts:
          - exp_labels: {instance: ill, severity: warning}
            exp_annotations: {summary: "ill has 5000 events that the broker has not taken."}

  - interval: 1m
    input_series:
      - {series: 'hearsay_zone_events_dropped_total{instance="ill"}', values: 0x14 1x15}
      - {series: 'hearsay_zone_events_dropped_total{instance="new"}', values: _x15 7x15}
      - {series: 'hearsay_zone_events_dropped_total{instance="well"}', values: 3x30}
    alert_rule_test:
      - alertname: HearsayEventsDropped
        eval_time: 16m
        exp_alerts:
          - exp_labels: {instance: ill, severity: critical}
            exp_annotations: {summary: "ill has dropped events, which are lost."}
          - exp_labels: {instance: new, severity: critical}
            exp_annotations: {summary: "new has dropped events, which are lost."}
      - {alertname: HearsayEventsDropped, eval_time: 28m}
