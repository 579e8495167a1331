@import com.veni.webhooks.core.Page
@import com.veni.webhooks.core.source.RejectedMessage
@import com.veni.webhooks.portal.Visit
@param Visit v
@param Page<RejectedMessage> page
@template.layout.page(v = v, title = v.t("Refused messages"), section = "refused",
  lead = @`${v.t("Outbox rows and Kafka records that could not become events. Mend the cause, then retry.")}`,
  actions = @`@if(!page.items().isEmpty())@template.parts.action(v = v, url = v.path() + "/retry-all", text = v.t("Retry all"), style = null)@endif`,
  body = @`
    @if(page.items().isEmpty())
      <div class="card">@template.parts.empty(title = v.t("No refused messages"), text = v.t("A message that cannot be published is kept here with its reason, and holds up no other."))</div>
    @endif
    @for(var rejected : page.items())
      <section class="card">
        <div class="split">
          <div>
            <h2 lang="en">${rejected.reason().text()}</h2>
            <p class="facts muted">
              <span class="chip">${v.labels.source(rejected.message().source())}</span>
              <span>${rejected.message().origin()}</span>
              @template.parts.time(v, rejected.rejectedAt())
            </p>
          </div>
          <div class="actions">
            @template.parts.action(v = v, url = v.path() + "/retry", text = v.t("Retry"), name = "id", value = rejected.id().toString())
            @template.parts.action(v = v, url = v.path() + "/discard", text = v.t("Discard"), style = "danger", name = "id", value = rejected.id().toString(), confirm = v.t("Discard this message for good?"))
          </div>
        </div>
        @template.parts.code(rejected.text() + (rejected.truncated() ? "…" : ""))
      </section>
    @endfor
    @template.parts.more(v, page)
  `)
