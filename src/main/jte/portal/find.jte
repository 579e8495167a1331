@import com.veni.webhooks.core.Page
@import com.veni.webhooks.portal.Visit
@import com.veni.webhooks.service.History
@param Visit v
@param Page<History.Entry> page
@template.layout.page(v = v, title = v.t("Find an order"), section = "deliveries",
  lead = @`${v.t("Every delivery that was made for an order, over all your subscriptions.")}`,
  body = @`
    <div class="card flush">
      @template.parts.findOrder(v)
      @template.parts.deliveries(v = v, page = page, mixed = true, empty = @`
        @if(v.query.searches())
          @template.parts.empty(title = v.t("No delivery has this reference"), text = v.t("It must match exactly. If it does, the order is too old, or no subscription asked for its events."))
        @else
          @template.parts.empty(title = v.t("Did an order not arrive?"), text = v.t("Type its reference to see what was sent and what your receiver answered."))
        @endif
      `)
    </div>
    @template.parts.live(v = v, parts = "deliveries", on = v.query.searches())
  `)
