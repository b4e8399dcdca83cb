# For `promtool test rules`. In each case only instance a is in trouble, and not at once.
rule_files: [../docker/alerts.yml]
tests:
  - name: a replica is down
    interval: 1m
    input_series:
      - series: 'up{job="fourline", instance="a"}'
        values: 0x20
      - series: 'up{job="fourline", instance="b"}'
        values: 1x20
      - series: 'up{job="other", instance="c"}'
        values: 0x20
    alert_rule_test:
      - { alertname: FourlineDown, eval_time: 1m, exp_alerts: [] }
      - alertname: FourlineDown
        eval_time: 20m
        exp_alerts:
          - exp_labels: { severity: critical, job: fourline, instance: a }
            exp_annotations: { summary: "a does not answer." }

  - name: a queue stays full, and another has a burst
    interval: 1m
    input_series:
      - series: 'fourline_lane_queue_length{instance="a", lane="long"}'
        values: 60x20
      - series: 'fourline_lane_queue_limit{instance="a", lane="long"}'
        values: 64x20
      - series: 'fourline_lane_queue_length{instance="b", lane="long"}'
        values: 0x17 64 64 64
      - series: 'fourline_lane_queue_limit{instance="b", lane="long"}'
        values: 64x20
    alert_rule_test:
      - { alertname: FourlineQueueFilling, eval_time: 1m, exp_alerts: [] }
      - alertname: FourlineQueueFilling
        eval_time: 20m
        exp_alerts:
          - exp_labels: { severity: warning, instance: a, lane: long }
            exp_annotations: { summary: "The long queue of a is nearly full." }

  - name: short work is refused
    interval: 1m
    input_series:
      - series: 'fourline_lane_refusals_total{instance="a", lane="short"}'
        values: 0+1x20
      - series: 'fourline_lane_refusals_total{instance="b", lane="short"}'
        values: 7x20
      - series: 'fourline_lane_refusals_total{instance="b", lane="long"}'
        values: 0+99x20
    alert_rule_test:
      - { alertname: FourlineRefusingShortWork, eval_time: 1m, exp_alerts: [] }
      - alertname: FourlineRefusingShortWork
        eval_time: 20m
        exp_alerts:
          - exp_labels: { severity: critical, instance: a, lane: short }
            exp_annotations: { summary: "The short lane of a keeps refusing requests." }

  - name: connections run out
    interval: 1m
    input_series:
      - series: 'fourline_open_connections{instance="a"}'
        values: 95x20
      - series: 'fourline_max_connections{instance="a"}'
        values: 100x20
      - series: 'fourline_open_connections{instance="b"}'
        values: 95x20
      - series: 'fourline_max_connections{instance="b"}'
        values: 200x20
    alert_rule_test:
      - { alertname: FourlineConnectionsFilling, eval_time: 1m, exp_alerts: [] }
      - alertname: FourlineConnectionsFilling
        eval_time: 20m
        exp_alerts:
          - exp_labels: { severity: warning, instance: a }
            exp_annotations: { summary: "a is near its limit of connections." }

  - name: bodies fill their budget
    interval: 1m
    input_series:
      - series: 'fourline_buffered_bytes{instance="a"}'
        values: 45000000x20
      - series: 'fourline_buffered_bytes{instance="b"}'
        values: 35000000x20
      - series: 'fourline_max_buffered_bytes{instance="a"}'
        values: 67108864x20
      - series: 'fourline_max_buffered_bytes{instance="b"}'
        values: 67108864x20
    alert_rule_test:
      - { alertname: FourlineBuffersFilling, eval_time: 1m, exp_alerts: [] }
      - alertname: FourlineBuffersFilling
        eval_time: 20m
        exp_alerts:
          - exp_labels: { severity: warning, instance: a }
            exp_annotations: { summary: "a is near its limit of memory for bodies." }

  - name: requests fail, and not by their clients' fault
    interval: 1m
    input_series:
      - series: 'fourline_http_requests_total{instance="a", route="/solve", status="200"}'
        values: 0+90x20
      - series: 'fourline_http_requests_total{instance="a", route="/solve", status="503"}'
        values: 0+10x20
      - series: 'fourline_http_requests_total{instance="a", route="/healthz", status="200"}'
        values: 0+900x20
      - series: 'fourline_http_requests_total{instance="b", route="/solve", status="422"}'
        values: 0+90x20
      - series: 'fourline_http_requests_total{instance="b", route="/healthz", status="503"}'
        values: 0+90x20
    alert_rule_test:
      - { alertname: FourlineErrors, eval_time: 1m, exp_alerts: [] }
      - alertname: FourlineErrors
        eval_time: 20m
        exp_alerts:
          - exp_labels: { severity: critical, instance: a }
            exp_annotations: { summary: "Over 5% of the requests to a fail." }

  - name: solves are slow
    interval: 1m
    input_series:
      - series: 'fourline_http_request_duration_seconds_bucket{instance="a", route="/solve", le="0.25"}'
        values: 0+1x20
      - series: 'fourline_http_request_duration_seconds_bucket{instance="a", route="/solve", le="1"}'
        values: 0+60x20
      - series: 'fourline_http_request_duration_seconds_bucket{instance="a", route="/solve", le="+Inf"}'
        values: 0+60x20
      - series: 'fourline_http_request_duration_seconds_bucket{instance="b", route="/solve", le="0.1"}'
        values: 0+1x20
      - series: 'fourline_http_request_duration_seconds_bucket{instance="b", route="/solve", le="0.25"}'
        values: 0+60x20
      - series: 'fourline_http_request_duration_seconds_bucket{instance="b", route="/solve", le="+Inf"}'
        values: 0+60x20
    alert_rule_test:
      - { alertname: FourlineSlowReplies, eval_time: 1m, exp_alerts: [] }
      - alertname: FourlineSlowReplies
        eval_time: 20m
        exp_alerts:
          - exp_labels: { severity: warning, instance: a }
            exp_annotations: { summary: "Half of the solves on a take over 250 ms." }

  - name: a wait of seconds is too long only for short work
    interval: 1m
    input_series:
      - series: 'fourline_lane_wait_seconds_bucket{instance="a", lane="short", le="1"}'
        values: 0+1x20
      - series: 'fourline_lane_wait_seconds_bucket{instance="a", lane="short", le="10"}'
        values: 0+60x20
      - series: 'fourline_lane_wait_seconds_bucket{instance="a", lane="short", le="+Inf"}'
        values: 0+60x20
      - series: 'fourline_lane_wait_seconds_bucket{instance="a", lane="long", le="10"}'
        values: 0+1x20
      - series: 'fourline_lane_wait_seconds_bucket{instance="a", lane="long", le="60"}'
        values: 0+60x20
      - series: 'fourline_lane_wait_seconds_bucket{instance="a", lane="long", le="+Inf"}'
        values: 0+60x20
      - series: 'fourline_lane_wait_seconds_bucket{instance="b", lane="long", le="1"}'
        values: 0+1x20
      - series: 'fourline_lane_wait_seconds_bucket{instance="b", lane="long", le="10"}'
        values: 0+60x20
      - series: 'fourline_lane_wait_seconds_bucket{instance="b", lane="long", le="+Inf"}'
        values: 0+60x20
    alert_rule_test:
      - { alertname: FourlineLongWaits, eval_time: 1m, exp_alerts: [] }
      - alertname: FourlineLongWaits
        eval_time: 20m
        exp_alerts:
          - exp_labels: { severity: warning, instance: a, lane: short }
            exp_annotations: { summary: "Requests wait too long in the short lane of a." }
          - exp_labels: { severity: warning, instance: a, lane: long }
            exp_annotations: { summary: "Requests wait too long in the long lane of a." }
