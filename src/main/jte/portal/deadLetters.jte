@import com.veni.webhooks.portal.DeliveryPages
@import com.veni.webhooks.portal.Visit
@import java.util.List
@param Visit v
@param DeliveryPages.Listing page
!{var subscription = page.card().subscription(); boolean mayResend = v.mayChange() && subscription.active();}
@template.layout.subscription(v = v, card = page.card(), tab = "dead", body = @`
  @template.parts.replay(v, page.replay())
  @if(page.counted() != null)
    <div id="counted" class="note warn split">
      <div>
        <strong>${v.n(page.counted(), "%s dead letter would be resent.", "%s dead letters would be resent.")}</strong>
        <p>${v.t("They go oldest first, with the same id and body. Check that no order is prepared twice.")}</p>
        @if(subscription.settings().atMostOnce())<p>${v.t("Those that may have arrived are left out. Resend them one by one.")}</p>@endif
        @if(!subscription.active())<p>${v.t("The subscription is disabled. Enable it first.")}</p>@endif
      </div>
      <form method="post" action="${v.path()}/replay" class="actions">
        @template.parts.csrf(v)
        @for(var name : List.of("event", "since", "until"))<input type="hidden" name="${name}" value="${v.query.text(name)}">@endfor
        @if(mayResend && page.counted() > 0)<button>${v.t("Resend now")}</button>@endif
        <a class="button quiet" href="${v.with("replay", "")}">${v.t("Cancel")}</a>
      </form>
    </div>
  @endif
  <div class="card flush">
    @template.parts.search(v = v, types = page.found().types(), deadLetters = true)
    @template.parts.deliveries(v = v, page = page.found().entries(), resend = mayResend, empty = @`
      @if(v.query.searches())
        @template.parts.noMatch(v)
      @else
        @template.parts.empty(title = v.t("No dead letters"), text = v.t("A delivery comes here when it will not be tried again, and waits for you to resend it."))
      @endif
    `)
  </div>
  <a class="button quiet" href="${v.link(subscription)}/deliveries.csv${v.query.query("status", "exhausted")}">${v.t("Export as CSV")}</a>
  @template.parts.live(v = v, parts = "health,trouble,tabs,replay,deliveries")
`)
