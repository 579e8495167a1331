@import com.veni.webhooks.portal.OverviewPages
@import com.veni.webhooks.portal.Visit
@param Visit v
@param OverviewPages.Dashboard page
!{var counts = page.snapshot().counts(); var pulse = page.snapshot().pulse(); var w = v.words; boolean day = v.query.has("day");}
@template.layout.page(v = v, title = v.t("Overview"), section = "overview", body = @`
  <div id="state">
    @for(var source : page.sources())
      @if(!source.up())
        <p class="note bad"><strong>${v.t("The %s source has been down since %s.", v.labels.source(source.source()), w.time(source.since()))}</strong> ${source.lastError()}</p>
      @endif
    @endfor
    @if(page.rejected() > 0)
      <p class="note warn"><a href="${v.start()}/refused">${v.n(page.rejected(), "%s message was refused and set aside.", "%s messages were refused and set aside.")}</a></p>
    @endif
    <div class="tiles">
      @template.parts.tile(name = v.t("Backlog"), figure = counts == null ? "…" : w.number(counts.backlog()))
      @template.parts.tile(name = v.t("Longest overdue"), figure = pulse == null ? "…" : w.duration(pulse.oldestDueAge().toMillis()))
      @template.parts.tile(name = v.t("Dead letters"), figure = counts == null ? "…" : w.number(counts.deadLetters()), href = v.start() + "/deliveries?status=exhausted")
      @template.parts.tile(name = v.t("Failing"), figure = w.number(page.failing()), tone = page.failing() > 0 ? "warn" : "", href = v.start() + "/subscriptions?show=failing")
      @template.parts.tile(name = v.t("Disabled"), figure = w.number(page.snapshot().disabled()), tone = page.snapshot().disabled() > 0 ? "bad" : "", href = v.start() + "/subscriptions?show=disabled")
      @template.parts.tile(name = day ? v.t("Events in 24 hours") : v.t("Events in an hour"), figure = w.number(page.events()))
    </div>
  </div>
  <nav class="tabs" aria-label="${v.t("Time")}">
    @template.layout.item(v.path(), v.t("Last hour"), !day)
    @template.layout.item(v.with("day", "true"), v.t("Last 24 hours"), day)
  </nav>
  <div id="charts">
    <div class="card">@template.parts.chart(page.charts().get(0))</div>
    <div class="columns apart">
      @for(var chart : page.charts().subList(1, page.charts().size()))<div class="card">@template.parts.chart(chart)</div>@endfor
    </div>
  </div>
  <div id="nodes" class="card flush">
    <table>
      <thead><tr><th>${v.t("Node")}</th><th>${v.t("Status")}</th><th class="number">${v.t("Partitions")}</th><th class="number">${v.t("Started")}</th></tr></thead>
      <tbody>
        @if(pulse != null)
          @for(var node : pulse.nodes())
            <tr>
              <td class="free"><code>${node.name()}</code></td>
              <td><span class="badge ${node.leaving() ? "warn" : "good"}">${node.leaving() ? v.t("Stopping") : v.t("Running")}</span></td>
              <td class="number" data-label="${v.t("Partitions")}">${Long.bitCount(node.partitions())}</td>
              <td class="number muted">@template.parts.time(v, node.startedAt())</td>
            </tr>
          @endfor
        @endif
      </tbody>
    </table>
  </div>
  @if(!page.sources().isEmpty())
    <div id="sources" class="card flush">
      <table>
        <thead><tr><th>${v.t("Source, at this node")}</th><th>${v.t("Status")}</th><th class="number">${v.t("Waiting")}</th><th class="number">${v.t("Longest overdue")}</th></tr></thead>
        <tbody>
          @for(var source : page.sources())
            <tr>
              <td>${v.labels.source(source.source())}</td>
              <td><span class="badge ${source.up() ? "good" : "bad"}">${source.up() ? v.t("Running") : v.t("Down")}</span></td>
              <td class="number" data-label="${v.t("Waiting")}">${w.number(source.waiting())}</td>
              <td class="number">${w.duration(Math.round(1000 * source.lagSeconds(w.now)))}</td>
            </tr>
          @endfor
        </tbody>
      </table>
    </div>
  @endif
  @template.parts.live(v = v, parts = "state,charts,nodes,sources")
`)
