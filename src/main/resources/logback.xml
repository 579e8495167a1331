<configuration>
  <appender name="out" class="ch.qos.logback.core.ConsoleAppender">
    <encoder>
      <charset>UTF-8</charset>
      <pattern>%d{yyyy-MM-dd'T'HH:mm:ss.SSSX, UTC} %-5level %logger{0} %msg %kvp{NONE}%n</pattern>
    </encoder>
  </appender>
  <logger name="com.veni" level="${VENI_LOG_LEVEL:-INFO}"/>
  <logger name="veni" level="${VENI_LOG_LEVEL:-INFO}"/>
  <logger name="delivery" level="${VENI_LOG_LEVEL:-INFO}"/>
  <!-- These repeat, with stack traces, what the service reports in one line. -->
  <logger name="com.zaxxer.hikari" level="ERROR"/>
  <logger name="org.flywaydb" level="OFF"/>
  <logger name="org.apache.kafka" level="${VENI_KAFKA_LOG_LEVEL:-OFF}"/>
  <root level="WARN">
    <appender-ref ref="out"/>
  </root>
</configuration>
