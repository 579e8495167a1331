@import com.veni.webhooks.core.Page
@import com.veni.webhooks.core.Texts
@import com.veni.webhooks.portal.Visit
@import com.veni.webhooks.service.SubscriptionState
@param Visit v
@param Page<SubscriptionState> page
!{var show = v.query.text("show"); boolean anyDisabled = page.items().stream().anyMatch(state -> !state.subscription().active());}
@template.layout.page(v = v, title = v.t("Subscriptions"), section = "subscriptions", lead = @`${v.t("Of all accounts, newest first.")}`, body = @`
  <nav class="tabs" aria-label="${v.t("Status")}">
    @template.layout.item(v.path(), v.t("In trouble"), show.isEmpty())
    @template.layout.item(v.path() + "?show=failing", v.t("Failing"), show.equals("failing"))
    @template.layout.item(v.path() + "?show=disabled", v.t("Disabled"), show.equals("disabled"))
    @template.layout.item(v.path() + "?show=all", v.t("All"), show.equals("all"))
  </nav>
  <form class="card flush" method="post" action="${v.path()}/enable">
    @template.parts.csrf(v)
    @if(page.items().isEmpty())
      @template.parts.empty(title = v.t("No subscriptions here"), text = v.t("Those that are disabled, or whose last attempt failed, are listed as in trouble."))
    @else
      <table>
        <thead><tr><th>${v.t("Subscription")}</th><th>${v.t("Account")}</th><th>${v.t("Status")}</th><th>${v.t("Retry profile")}</th><th class="number">${v.t("Failures in a row")}</th></tr></thead>
        <tbody>
          @for(var state : page.items())
            !{var subscription = state.subscription();}
            <tr>
              <td class="free">
                @if(!subscription.active())<input type="checkbox" name="chosen" value="${subscription.id().toString()}" aria-label="${state.owner().name()}: ${v.labels.name(subscription)}">@endif
                <a href="${v.link(subscription)}">${v.labels.name(subscription)}</a>
              </td>
              <td class="free">${state.owner().name()}</td>
              <td class="whole">@template.parts.badge(v.labels.health(state)) @if(subscription.disabled() != null)<small class="below">${v.labels.disabled(subscription.disabled())}</small>@endif</td>
              <td><code>${Texts.of(subscription.settings().retryProfile())}</code></td>
              <td class="number" data-label="${v.t("Failures in a row")}">${state.health().consecutiveFailures()}</td>
            </tr>
          @endfor
        </tbody>
      </table>
    @endif
    @if(anyDisabled)
      <div class="actions more">
        @template.parts.check(name = "replay", checked = true, text = v.t("Resend what they missed"))
        <button>${v.t("Enable the chosen")}</button>
      </div>
    @endif
    @template.parts.more(v, page)
  </form>
  <section class="card">
    <h2>${v.t("After an outage of our own")}</h2>
    <p class="muted">${v.t("Enables every subscription that was disabled automatically since this time. Those that a person disabled stay so.")}</p>
    <form class="search single" method="post" action="${v.path()}/enable-since">
      @template.parts.csrf(v)
      @template.parts.field(v = v, form = v.form, name = "disabled_since", type = "datetime-local", required = true)
      <div class="actions">
        @template.parts.check(name = "replay", checked = true, text = v.t("Resend what they missed"))
        <button class="quiet">${v.t("Enable all")}</button>
      </div>
    </form>
  </section>
`)
