@import com.veni.webhooks.core.delivery.Status
@import com.veni.webhooks.core.event.EventNames
@import com.veni.webhooks.portal.DeliveryPages
@import com.veni.webhooks.portal.Visit
@param Visit v
@param DeliveryPages.Shown page
!{var entry = page.detail().entry(); var delivery = entry.delivery(); var attempts = page.detail().attempts(); var subscription = entry.subscription();}
!{var status = delivery.status(); boolean ended = status == Status.DELIVERED || status == Status.EXHAUSTED;}
!{boolean mayResend = v.mayChange() && subscription.active() && (ended || status == Status.FAILED) && !delivery.event().equals(EventNames.PING);}
@template.layout.page(v = v, title = delivery.event() + (delivery.externalRef() == null ? "" : " · " + delivery.externalRef()), section = v.hasOwner() ? "subscriptions" : "deliveries",
  trail = @`
    @if(subscription.deleted())
      ${entry.owner().name()} / ${v.labels.name(subscription)} (${v.t("deleted")})
    @else
      <a href="${v.hasOwner() ? v.home() : v.account(entry.owner().seq())}">${v.hasOwner() ? v.t("Subscriptions") : entry.owner().name()}</a> /
      <a href="${v.link(subscription)}">${v.labels.name(subscription)}</a>
    @endif
  `,
  lead = @`@template.parts.time(v, delivery.createdAt()) · <code>${delivery.id().toString()}</code>`,
  body = @`
    <div id="story">
      <div class="note ${v.labels.status(status).tone()} split">
        <div>
          <strong>${v.labels.status(status).text()}</strong>
          <span class="outlook">${v.labels.outlook(delivery)}</span>
          @if(status != Status.DELIVERED && !attempts.isEmpty())<p>${v.words.explain(attempts.get(attempts.size() - 1).exchange())}</p>@endif
          @if(status == Status.EXHAUSTED && subscription.disabled() != null && !subscription.deleted())
            <p><a href="${v.link(subscription)}">${v.t("The subscription is disabled. Enable it first.")}</a></p>
          @endif
        </div>
        @if(mayResend)
          @template.parts.action(v = v, url = v.link(subscription) + "/deliveries/" + delivery.id() + "/resend",
            text = status == Status.FAILED ? v.t("Try now") : v.t("Resend"), style = status == Status.DELIVERED ? "quiet" : null,
            confirm = status == Status.DELIVERED ? v.t("This was delivered already. Send it once more?") : null)
        @endif
      </div>
      <div class="columns apart">
        <section class="card">
          <h2>${v.t("Attempts")}</h2>
          @if(attempts.isEmpty())
            <p class="muted">${v.t("No attempt has been made.")}</p>
          @else
            <ol class="attempts" reversed>
              @for(int i = attempts.size() - 1; i >= 0; i--)
                <li>
                  @template.parts.attempt(v, attempts.get(i))
                  @if(attempts.get(i).url() != null && !attempts.get(i).url().equals(subscription.settings().url()))
                    <small>${v.t("Sent to an earlier URL")}: <code>${attempts.get(i).url()}</code></small>
                  @endif
                </li>
              @endfor
            </ol>
          @endif
        </section>
        <section class="card">
          <h2>${v.t("Request")}</h2>
          @if(page.request() != null)
            <pre id="head" tabindex="0"><code><b>POST</b> ${page.request().url()}@for(var header : page.headers())${"\n"}<span class="muted">${header.name()}:</span> ${header.value()}@endfor</code></pre>
            <p><small>${v.t("The headers of the last attempt. Credentials and Standard Webhooks headers are not kept.")}</small></p>
          @endif
          @if(page.detail().body() == null)
            <p class="muted">${v.t("This account may not see this event's content at present.")}</p>
          @else
            <div id="body">@template.parts.code(page.detail().body())</div>
            <a href="${v.link(entry)}/body">${v.t("Download the exact body")}</a>
          @endif
        </section>
      </div>
    </div>
    @template.parts.live(v = v, parts = "story", on = !ended)
  `)
