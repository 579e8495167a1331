@import com.veni.webhooks.core.Texts
@import com.veni.webhooks.core.registry.RetryProfile
@import com.veni.webhooks.portal.FleetPages
@import com.veni.webhooks.portal.Visit
@param Visit v
@param FleetPages.Profiles page
@template.layout.page(v = v, title = v.t("Retry profiles"), section = "profiles",
  lead = @`${v.t("Only the operator chooses a subscription's profile, in its settings. Each wait varies by up to a fifth.")}`,
  body = @`
    @for(var profile : page.profiles())
      !{var name = Texts.of(profile.profile());}
      <section class="card">
        <div class="facts">
          <h2 class="event">${name}</h2>
          <span class="muted">${v.n(profile.waits().size() + 1, "%s attempt", "%s attempts")}</span>
          <a href="${v.start()}/subscriptions?show=${name}">${v.n(profile.subscriptions(), "%s subscription", "%s subscriptions")}</a>
        </div>
        @if(profile.profile() == RetryProfile.NONE)
          <p>${v.t("For receivers that a repeat would harm. A request is never repeated by itself.")}</p>
        @else
          <p>
            ${profile.profile() == RetryProfile.FAST ? v.t("For restaurants and POS systems. A restaurant's subscription starts with it.") : v.t("For accounting and reporting. Partners and the platform start with it.")}
          </p>
          <p class="facts">
            <span class="muted">${v.t("Waits")}</span>
            @for(var wait : profile.waits())<span class="chip">${v.words.duration(wait.toMillis())}</span>@endfor
          </p>
          <small>${v.t("Set with %s.", profile.profile() == RetryProfile.FAST ? "VENI_RETRY_FAST" : "VENI_RETRY_STANDARD")}</small>
        @endif
      </section>
    @endfor
    <p class="muted">
      ${v.t("Disable after this many failures")}: ${page.policy().disableAfter()} ·
      ${v.t("Time-out in seconds")}: ${page.policy().requestTimeout().toSeconds()}
    </p>
  `)
