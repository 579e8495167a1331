# Prometheus rules, for a scrape job named veni. docs/monitoring.md says what to do about each.
groups:
  - name: veni
    rules:
      - alert: VeniNodeDown
        expr: up{job="veni"} == 0 or absent(up{job="veni"})
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: Prometheus cannot scrape a node.
      - alert: VeniDatabaseUnavailable
        expr: veni_database_up == 0 or rate(veni_commit_failures_total[1m]) > 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: A node cannot read or write the database, and refuses events.
      - alert: VeniDeliveriesLate
        expr: max by (job) (veni_oldest_due_age_seconds) > 300
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: A delivery has been due for over five minutes.
      - alert: VeniInternalFaults
        expr: sum by (job) (rate(veni_attempts_total{fault="internal"}[2m])) > 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: Attempts keep failing on our side.
      - alert: VeniMostAttemptsFail
        expr: |
          sum by (job) (rate(veni_attempts_total{fault="receiver"}[2m]))
            > sum by (job) (rate(veni_attempts_total{fault="none"}[2m])) + 0.1
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: More attempts fail at the receivers than succeed.
      - alert: VeniSubscriptionsDisabled
        expr: max by (job) (delta(veni_subscriptions_disabled{cause="failures"}[30m])) > 0
        labels: {severity: warning}
        annotations:
          summary: Subscriptions were disabled after too many failed attempts.
      - alert: VeniDeadLetters
        expr: sum by (job) (increase(veni_deliveries_exhausted_total{reason!="not_authorized"}[30m])) > 0
        labels: {severity: warning}
        annotations:
          summary: Deliveries were given up.
      - alert: VeniCommitsSlow
        expr: histogram_quantile(0.9, rate(veni_commit_duration_seconds_bucket[2m])) > 0.5
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: A tenth of the commits take over half a second.
      - alert: VeniSourceDown
        expr: max by (job, source) (veni_source_up) == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: No node can read the outbox or Kafka.
      - alert: VeniSourceLagging
        expr: max by (job, source) (veni_source_lag_seconds) > 60
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: Messages wait over a minute in the outbox or Kafka.
