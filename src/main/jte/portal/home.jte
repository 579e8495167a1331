@import com.veni.webhooks.portal.SubscriptionPages
@import com.veni.webhooks.portal.Visit
@param Visit v
@param SubscriptionPages.Home page
@template.layout.page(v = v, title = v.t("Subscriptions"), section = "subscriptions",
  lead = @`${v.t("Where your events are sent, and how that is going.")}`,
  actions = @`@if(v.mayChange() && !page.cards().isEmpty())<a class="button" href="${v.home()}/new">${v.t("New subscription")}</a>@endif`,
  body = @`
    @if(page.cards().isEmpty())
      <div class="card">
        @template.parts.empty(title = v.t("No subscriptions yet"), text = v.t("Give the address of your POS or server and pick the events that it should get. You can test it straight away."),
          action = @`@if(v.mayChange())<a class="button" href="${v.home()}/new">${v.t("New subscription")}</a>@endif`)
      </div>
    @else
      <div id="cards">
        @for(var card : page.cards())
          !{var subscription = card.subscription(); var lastAt = card.state().health().lastAt();}
          <section class="card columns">
            <div>
              <div class="facts">
                <h2><a href="${v.link(subscription)}">${v.labels.name(subscription)}</a></h2>
                @template.parts.badge(v.labels.health(card.state()))
              </div>
              <p class="muted"><code>${subscription.settings().url()}</code></p>
              <p class="facts">
                @for(var event : subscription.settings().events())<span class="chip">${event.equals("*") ? v.t("All events") : event}</span>@endfor
              </p>
              <p class="facts muted">
                @if(subscription.disabled() != null)
                  <span>${v.labels.disabled(subscription.disabled())}</span>
                @elseif(lastAt != null)
                  <span>${v.t("Last attempt")}: @template.parts.time(v, lastAt)</span>
                @endif
                @if(card.unsent().waiting() > 0)<span>${v.t("Waiting")}: ${v.words.capped(card.unsent().waiting())}</span>@endif
                @if(card.unsent().deadLetters() > 0)<a href="${v.link(subscription)}/dead-letters">${v.t("Dead letters")}: ${v.words.capped(card.unsent().deadLetters())}</a>@endif
              </p>
            </div>
            @template.parts.chart(card.chart(), true)
          </section>
        @endfor
      </div>
      @template.parts.live(v = v, parts = "cards")
    @endif
  `)
