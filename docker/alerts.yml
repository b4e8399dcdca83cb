# Prometheus alert rules for fourlined. Name this file under `rule_files`, and call the job that
# scrapes the replicas "fourline".
groups:
  - name: fourline
    rules:
      - alert: FourlineDown
        expr: up{job="fourline"} == 0
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} does not answer."

      # Saturation
      - alert: FourlineQueueFilling
        expr: avg_over_time(fourline_lane_queue_length[5m]) / fourline_lane_queue_limit > 0.75
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "The {{ $labels.lane }} queue of {{ $labels.instance }} is nearly full."

      # A full long lane harms only long work. This is worse.
      - alert: FourlineRefusingShortWork
        expr: rate(fourline_lane_refusals_total{lane!="long"}[5m]) > 0
        for: 10m
        labels: { severity: critical }
        annotations:
          summary: "The {{ $labels.lane }} lane of {{ $labels.instance }} keeps refusing requests."

      - alert: FourlineConnectionsFilling
        expr: fourline_open_connections / fourline_max_connections > 0.9
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} is near its limit of connections."

      # Large bodies are refused from three quarters of the limit.
      - alert: FourlineBuffersFilling
        expr: avg_over_time(fourline_buffered_bytes[5m]) / fourline_max_buffered_bytes > 0.625
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} is near its limit of memory for bodies."

      # Errors. Probes are left out: they would dilute the share, and /healthz is 503 in a shutdown.
      - alert: FourlineErrors
        expr: |
          sum by (job, instance) (rate(fourline_http_requests_total{route!~"/healthz|/metrics", status=~"5.."}[5m]))
            / sum by (job, instance) (rate(fourline_http_requests_total{route!~"/healthz|/metrics"}[5m]))
            > 0.05
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: "Over 5% of the requests to {{ $labels.instance }} fail."

      # Latency. A long search is slow by nature, so the pool is judged by its waits.
      - alert: FourlineSlowReplies
        expr: |
          histogram_quantile(0.5, sum by (job, instance, le) (rate(fourline_http_request_duration_seconds_bucket{route="/solve"}[5m])))
            > 0.25
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: "Half of the solves on {{ $labels.instance }} take over 250 ms."

      - alert: FourlineLongWaits
        expr: |
          histogram_quantile(0.9, rate(fourline_lane_wait_seconds_bucket{lane="short"}[5m])) > 1
            or histogram_quantile(0.9, rate(fourline_lane_wait_seconds_bucket[5m])) > 10
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: "Requests wait too long in the {{ $labels.lane }} lane of {{ $labels.instance }}."
