@import com.veni.webhooks.portal.DeliveryPages
@import com.veni.webhooks.portal.Visit
@param Visit v
@param DeliveryPages.Found page
@template.layout.page(v = v, title = v.t("Deliveries"), section = "deliveries", lead = @`${v.t("Of all accounts, newest first.")}`,
  actions = @`<a class="button quiet" href="${v.path()}.csv${v.query.query("cursor", "")}">${v.t("Export as CSV")}</a>`,
  body = @`
    <div class="card flush">
      @template.parts.search(v = v, types = page.types(), hint = v.t("or a delivery ID"))
      @template.parts.deliveries(v = v, page = page.entries(), mixed = true, empty = @`
        @if(v.query.searches())
          @template.parts.noMatch(v)
        @else
          @template.parts.empty(title = v.t("No deliveries yet"), text = v.t("They appear here once an event is published that a subscription asks for."))
        @endif
      `)
    </div>
    @template.parts.live(v = v, parts = "deliveries")
  `)
