@import com.veni.webhooks.core.registry.Subscription
@import com.veni.webhooks.portal.SubscriptionPages
@import com.veni.webhooks.portal.Visit
@import gg.jte.Content
@param Visit v
@param SubscriptionPages.Card card
@param String tab
@param Content body
!{var subscription = card.subscription(); var disabled = subscription.disabled(); var link = v.link(subscription);}
@template.layout.page(v = v, title = v.labels.name(subscription), section = "subscriptions",
  trail = @`<a href="${v.home()}">${v.t("Subscriptions")}</a>`,
  lead = @`<span id="health">@template.parts.badge(v.labels.health(card.state()))</span> <code>${subscription.settings().url()}</code>`,
  actions = @`
    @if(v.mayChange())
      <form method="post" action="${link}/test" hx-post="${link}/test" hx-target="#result" hx-select="#result > *" hx-sync="this:drop">
        @template.parts.csrf(v)
        <button class="quiet">${v.t("Send a test event")}</button>
      </form>
    @endif
  `,
  body = @`
    <div id="result" role="status" data-lost="${v.t("The service could not be reached. Try again.")}"></div>
    <div id="trouble">
      @if(disabled != null)
        <div class="note bad split">
          <div>
            <strong>${v.labels.disabled(disabled)}</strong>
            <p>
              ${v.t("Nothing is lost: its events are kept as dead letters.")}
              @if(subscription.settings().autoRecover() && subscription.disabledFor(Subscription.Reason.CONSECUTIVE_FAILURES))
                ${v.t("It is enabled again as soon as the receiver answers a test event.")}
              @endif
            </p>
          </div>
          @if(v.mayChange() && (v.operator() || !subscription.disabledFor(Subscription.Reason.OPERATOR)))
            <form method="post" action="${link}/enable" class="actions">
              @template.parts.csrf(v)
              <button name="replay" value="true">${v.t("Enable and resend what was missed")}</button>
              <button class="quiet">${v.t("Only enable")}</button>
            </form>
          @endif
        </div>
      @elseif(card.state().health().consecutiveFailures() > 0)
        <p class="note warn">
          ${v.n(card.state().health().consecutiveFailures(), "The last attempt failed.", "The last %s attempts failed.")}
          ${v.t("Open a delivery to see why, or send a test event.")}
        </p>
      @endif
    </div>
    <nav id="tabs" class="tabs" aria-label="${v.t("Subscription")}">
      @template.layout.item(link, v.t("Deliveries"), tab.equals("history"))
      <a href="${link}/dead-letters" aria-current="${tab.equals("dead") ? "page" : null}">
        ${v.t("Dead letters")}@if(card.unsent().deadLetters() > 0) <span class="count">${v.words.capped(card.unsent().deadLetters())}</span>@endif
      </a>
      @template.layout.item(link + "/settings", v.t("Settings"), tab.equals("settings"))
    </nav>
    ${body}
  `)
