@import com.veni.webhooks.portal.DeliveryPages
@import com.veni.webhooks.portal.Visit
@param Visit v
@param DeliveryPages.Listing page
@template.layout.subscription(v = v, card = page.card(), tab = "history", body = @`
  @template.parts.replay(v, page.replay())
  <div id="chart" class="card">@template.parts.chart(page.card().chart())</div>
  <div class="card flush">
    @template.parts.search(v = v, types = page.found().types())
    @template.parts.deliveries(v = v, page = page.found().entries(), empty = @`
      @if(v.query.searches())
        @template.parts.noMatch(v)
      @else
        @template.parts.empty(title = v.t("No deliveries yet"), text = v.t("They appear here as they are sent. Send a test event to try your receiver."))
      @endif
    `)
  </div>
  <a class="button quiet" href="${v.path()}/deliveries.csv${v.query.query("cursor", "")}">${v.t("Export as CSV")}</a>
  @template.parts.live(v = v, parts = "health,trouble,tabs,replay,chart,deliveries")
`)
