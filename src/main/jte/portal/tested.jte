@import com.veni.webhooks.portal.SubscriptionPages
@import com.veni.webhooks.portal.Visit
@param Visit v
@param SubscriptionPages.Tested page
!{boolean ok = page.ping().attempt().exchange().ok();}
@template.layout.page(v = v, title = v.t("Test event"), section = "subscriptions",
  trail = @`<a href="${v.link(page.subscription())}">${v.labels.name(page.subscription())}</a>`,
  body = @`
    <div id="result">
      <div class="note ${ok ? "good" : "bad"}">
        <strong>${ok ? v.t("The test event arrived.") : v.t("The test event did not arrive.")}</strong>
        @template.parts.attempt(v, page.ping().attempt())
        <a href="${v.link(page.subscription())}/deliveries/${page.ping().delivery().toString()}">${v.t("See the request")}</a>
      </div>
    </div>
  `)
