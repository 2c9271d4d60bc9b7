# Each alert has a section in docs/operations.md, and cases in alerts_test.yml.
groups:
  - name: hearsay-process
    rules:
      - alert: HearsayDown
        expr: up{job="hearsay"} == 0 or absent(up{job="hearsay"})
        for: 1m
        labels: {severity: critical}
        annotations: {summary: "{{ or $labels.instance \"Every shard\" }} is out of reach."}

      - alert: HearsayNotReady
        expr: hearsay_ready == 0
        for: 2m
        labels: {severity: critical}
        annotations: {summary: "{{ $labels.instance }} is running, but not ready."}

      - alert: HearsayRestarting
        expr: changes(hearsay_start_time_seconds[30m]) >= 3
        labels: {severity: warning}
        annotations: {summary: "{{ $labels.instance }} started {{ $value }} times in 30 minutes."}

  - name: hearsay-saving
    rules:
      - alert: HearsayCannotSave
        expr: hearsay_store_failing == 1
        for: 30s
        labels: {severity: critical}
        annotations: {summary: "{{ $labels.instance }} cannot write to its disk."}

      - alert: HearsaySavingLags
        expr: hearsay_store_unsaved_seconds > 2 and hearsay_store_failing == 0
        for: 2m
        labels: {severity: warning}
        annotations: {summary: "A crash of {{ $labels.instance }} would lose {{ $value | humanizeDuration }}."}

      - alert: HearsayDiskNearlyFull
        expr: hearsay_store_free_bytes < hearsay_store_bytes or hearsay_store_free_bytes < 2 ^ 28
        for: 10m
        labels: {severity: warning}
        annotations: {summary: "{{ $labels.instance }} has {{ $value | humanize1024 }}B of disk left."}

  - name: hearsay-ticks
    rules:
      - alert: HearsayRunningSlow
        expr: rate(hearsay_ticks_skipped_total[2m]) / hearsay_tick_rate > 0.02
        for: 5m
        labels: {severity: critical}
        annotations: {summary: "{{ $labels.instance }} gives up {{ $value | humanizePercentage }} of its ticks."}

      - alert: HearsayLittleHeadroom
        expr: rate(hearsay_tick_seconds_sum[5m]) > 0.75
        for: 15m
        labels: {severity: warning}
        annotations: {summary: "{{ $labels.instance }} spends {{ $value | humanizePercentage }} of its time in ticks."}

      - alert: HearsayLeftPaused
        expr: hearsay_paused == 1
        for: 15m
        labels: {severity: warning}
        annotations: {summary: "{{ $labels.instance }} has been paused for 15 minutes."}

  - name: hearsay-clients
    rules:
      - alert: HearsayNearlyFull
        expr: hearsay_connections / hearsay_connections_limit > 0.9
        for: 5m
        labels: {severity: warning}
        annotations: {summary: "{{ $labels.instance }} is at {{ $value | humanizePercentage }} of --max-connections."}

      - alert: HearsayCannotAccept
        expr: rate(hearsay_accept_failures_total[1m]) > 0
        for: 2m
        labels: {severity: critical}
        annotations: {summary: "{{ $labels.instance }} cannot accept connections."}

      - alert: HearsayClientsBehind
        expr: hearsay_clients_behind >= 5 and hearsay_clients_behind / hearsay_connections > 0.1
        for: 5m
        labels: {severity: warning}
        annotations: {summary: "{{ $value }} clients of {{ $labels.instance }} cannot keep up with their updates."}

      - alert: HearsayLoginsRefused
        expr: rate(hearsay_disconnects_total{reason=~"bad_login|bad_version|cannot_join"}[2m]) > 0.5
        for: 5m
        labels: {severity: warning}
        annotations: {summary: "{{ $labels.instance }} keeps refusing logins: {{ $labels.reason }}."}

  - name: hearsay-world
    rules:
      - alert: HearsayReloadRefused
        expr: increase(hearsay_reloads_total{result="refused"}[10m]) > 0
        labels: {severity: warning}
        annotations: {summary: "{{ $labels.instance }} refused a reload, and kept its old rules."}

      - alert: HearsayRulesGoingWrong
        expr: >
          60 * sum by (job, instance, problem) (rate(hearsay_problems_total[5m]))
          / on (job, instance) group_left () (hearsay_agents > 0) > 1
        for: 15m
        labels: {severity: warning}
        annotations: {summary: "The agents of {{ $labels.instance }} keep running into '{{ $labels.problem }}'."}

      - alert: HearsayRoutesBackedUp
        expr: hearsay_routes_waiting / hearsay_agents > 0.1
        for: 10m
        labels: {severity: warning}
        annotations: {summary: "On {{ $labels.instance }}, {{ $value | humanizePercentage }} of agents wait for a path."}

  - name: hearsay-zones
    rules:
      - alert: HearsayLeaseLost
        expr: hearsay_zone_lease_held == 0
        for: 30s
        labels: {severity: critical}
        annotations: {summary: "{{ $labels.instance }} stands still, for want of its lease."}

      - alert: HearsayPortalShut
        expr: hearsay_zone_portal_open == 0
        for: 5m
        labels: {severity: warning}
        annotations: {summary: "The way from {{ $labels.instance }} to {{ $labels.zone }} is shut."}

      - alert: HearsayTravellersStuck
        expr: hearsay_zone_travellers_waiting > 0 and rate(hearsay_zone_resends_total[2m]) > 0
        for: 5m
        labels: {severity: warning}
        annotations: {summary: "{{ $value }} wait to go from {{ $labels.instance }} to {{ $labels.zone }}."}

      - alert: HearsayEventsPilingUp
        expr: hearsay_zone_events_waiting > 1000
        for: 5m
        labels: {severity: warning}
        annotations: {summary: "{{ $labels.instance }} has {{ $value }} events that the broker has not taken."}

      # The second part catches those dropped before the first scrape.
      - alert: HearsayEventsDropped
        expr: >
          increase(hearsay_zone_events_dropped_total[10m]) > 0
          or (hearsay_zone_events_dropped_total > 0 unless hearsay_zone_events_dropped_total offset 10m)
        labels: {severity: critical}
        annotations: {summary: "{{ $labels.instance }} has dropped events, which are lost."}
