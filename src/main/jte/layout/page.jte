@import com.veni.webhooks.portal.Visit
@import gg.jte.Content
@param Visit v
@param String title
@param String section
@param Content body
@param Content actions = null
@param Content lead = null
@param Content trail = null
@template.layout.document(v = v, title = title, body = @`
  <div class="shell">
    <header class="side">
      <a class="skip" href="#main">${v.t("Skip to the content")}</a>
      @template.layout.brand(v)
      <p class="who">
        @if(v.hasOwner())
          <strong>${v.owner().name()}</strong> <span class="muted">${v.labels.identity(v.owner())}</span>
        @else
          <strong>${v.t("Operator console")}</strong>
        @endif
      </p>
      <nav aria-label="${v.t("Main menu")}">
        @if(v.hasOwner())
          @template.layout.item(v.home(), v.t("Subscriptions"), section.equals("subscriptions"))
          @template.layout.item(v.home() + "/find", v.t("Find an order"), section.equals("deliveries"))
          @template.layout.item(v.home() + "/events", v.t("Event catalog"), section.equals("catalog"))
          @template.layout.item(v.home() + "/activity", v.t("Audit trail"), section.equals("audit"))
        @else
          @template.layout.item(v.start(), v.t("Overview"), section.equals("overview"))
          @template.layout.item(v.start() + "/subscriptions", v.t("Subscriptions"), section.equals("subscriptions"))
          @template.layout.item(v.start() + "/deliveries", v.t("Deliveries"), section.equals("deliveries"))
          @template.layout.item(v.start() + "/owners", v.t("Accounts"), section.equals("owners"))
          @template.layout.item(v.start() + "/catalog", v.t("Event catalog"), section.equals("catalog"))
          @template.layout.item(v.start() + "/profiles", v.t("Retry profiles"), section.equals("profiles"))
          @template.layout.item(v.start() + "/refused", v.t("Refused messages"), section.equals("refused"))
          @template.layout.item(v.start() + "/audit", v.t("Audit trail"), section.equals("audit"))
        @endif
      </nav>
      <div class="session">
        @template.layout.languages(v)
        @template.parts.action(v = v, url = v.start() + "/sign-out", text = v.t("Sign out"), style = "link")
      </div>
    </header>
    <main id="main">
      @if(v.hasOwner() && v.operator())
        <p class="note busy">${v.t("You are seeing this account's portal as the operator.")} <a href="${v.account(v.owner().seq())}">${v.t("Back to the console")}</a></p>
      @endif
      @if(v.hasOwner() && v.owner().suspended())
        <p class="note warn">${v.t("This account is suspended: it gets no events and can only read.")}</p>
      @endif
      @if(trail != null)<p class="trail">${trail}</p>@endif
      <div class="heading">
        <div>
          <h1>${title}</h1>
          @if(lead != null)<div class="lead">${lead}</div>@endif
        </div>
        @if(actions != null)<div class="actions">${actions}</div>@endif
      </div>
      @if(!v.notice().isEmpty())<p class="note good" role="status">${v.notice()}</p>@endif
      @template.parts.problem(v)
      ${body}
      <p class="footnote">${v.t("Times are in the zone %s.", v.words.zone.getId())}</p>
    </main>
  </div>
`)
