# For `promtool test rules`. Each series is healthy for ten minutes and then goes wrong.
rule_files: [alerts.yml]
evaluation_interval: 30s
tests:
  - interval: 30s
    input_series:
      - {series: 'up{job="veni"}', values: 1x20 0x20}
    alert_rule_test:
      - {alertname: VeniNodeDown, eval_time: 10m, exp_alerts: []}
      - alertname: VeniNodeDown
        eval_time: 20m
        exp_alerts:
          - exp_labels: {job: veni, severity: critical}
            exp_annotations:
              summary: Prometheus cannot scrape a node.
  - interval: 30s
    input_series:
      - {series: 'veni_commit_failures_total{job="veni"}', values: 0x20 1+5x20}
    alert_rule_test:
      - {alertname: VeniDatabaseUnavailable, eval_time: 10m, exp_alerts: []}
      - alertname: VeniDatabaseUnavailable
        eval_time: 20m
        exp_alerts:
          - exp_labels: {job: veni, severity: critical}
            exp_annotations:
              summary: A node cannot read or write the database, and refuses events.
  - interval: 30s
    input_series:
      - {series: 'veni_oldest_due_age_seconds{job="veni"}', values: 2x20 400+30x20}
    alert_rule_test:
      - {alertname: VeniDeliveriesLate, eval_time: 10m, exp_alerts: []}
      - alertname: VeniDeliveriesLate
        eval_time: 20m
        exp_alerts:
          - exp_labels: {job: veni, severity: warning}
            exp_annotations:
              summary: A delivery has been due for over five minutes.
  - interval: 30s
    input_series:
      - {series: 'veni_attempts_total{job="veni",fault="internal"}', values: 0x20 1+1x20}
      - {series: 'veni_attempts_total{job="veni",fault="receiver"}', values: 0+9x41}
    alert_rule_test:
      - {alertname: VeniInternalFaults, eval_time: 10m, exp_alerts: []}
      - alertname: VeniInternalFaults
        eval_time: 20m
        exp_alerts:
          - exp_labels: {job: veni, severity: critical}
            exp_annotations:
              summary: Attempts keep failing on our side.
  - interval: 30s
    input_series:
      - {series: 'veni_attempts_total{job="veni",fault="receiver"}', values: 0+10x20 700+500x20}
      - {series: 'veni_attempts_total{job="veni",fault="none"}', values: 0+100x41}
    alert_rule_test:
      - {alertname: VeniMostAttemptsFail, eval_time: 10m, exp_alerts: []}
      - alertname: VeniMostAttemptsFail
        eval_time: 20m
        exp_alerts:
          - exp_labels: {job: veni, severity: warning}
            exp_annotations:
              summary: More attempts fail at the receivers than succeed.
  - interval: 30s
    input_series:
      - {series: 'veni_subscriptions_disabled{job="veni",cause="failures"}', values: 3x20 4x20}
    alert_rule_test:
      - {alertname: VeniSubscriptionsDisabled, eval_time: 10m, exp_alerts: []}
      - alertname: VeniSubscriptionsDisabled
        eval_time: 20m
        exp_alerts:
          - exp_labels: {job: veni, severity: warning}
            exp_annotations:
              summary: Subscriptions were disabled after too many failed attempts.
  - interval: 30s
    input_series:
      - {series: 'veni_deliveries_exhausted_total{job="veni",reason="attempts_used"}', values: 7x20 8x20}
    alert_rule_test:
      - {alertname: VeniDeadLetters, eval_time: 10m, exp_alerts: []}
      - alertname: VeniDeadLetters
        eval_time: 20m
        exp_alerts:
          - exp_labels: {job: veni, severity: warning}
            exp_annotations:
              summary: Deliveries were given up.
  - interval: 30s
    input_series:
      - {series: 'veni_commit_duration_seconds_bucket{job="veni",le="0.5"}', values: 0+100x20 2000x20}
      - {series: 'veni_commit_duration_seconds_bucket{job="veni",le="1.0"}', values: 0+100x41}
      - {series: 'veni_commit_duration_seconds_bucket{job="veni",le="+Inf"}', values: 0+100x41}
    alert_rule_test:
      - {alertname: VeniCommitsSlow, eval_time: 10m, exp_alerts: []}
      - alertname: VeniCommitsSlow
        eval_time: 20m
        exp_alerts:
          - exp_labels: {job: veni, severity: warning}
            exp_annotations:
              summary: A tenth of the commits take over half a second.
  - interval: 30s
    input_series:
      - {series: 'veni_source_up{job="veni",source="kafka",instance="a"}', values: 0x41}
      - {series: 'veni_source_up{job="veni",source="kafka",instance="b"}', values: 1x20 0x20}
    alert_rule_test:
      - {alertname: VeniSourceDown, eval_time: 10m, exp_alerts: []}
      - alertname: VeniSourceDown
        eval_time: 20m
        exp_alerts:
          - exp_labels: {job: veni, severity: critical, source: kafka}
            exp_annotations:
              summary: No node can read the outbox or Kafka.
  - interval: 30s
    input_series:
      - {series: 'veni_source_lag_seconds{job="veni",source="outbox"}', values: 1x20 90x20}
    alert_rule_test:
      - {alertname: VeniSourceLagging, eval_time: 10m, exp_alerts: []}
      - alertname: VeniSourceLagging
        eval_time: 20m
        exp_alerts:
          - exp_labels: {job: veni, severity: warning, source: outbox}
            exp_annotations:
              summary: Messages wait over a minute in the outbox or Kafka.
