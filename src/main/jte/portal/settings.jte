@import com.veni.webhooks.core.Texts
@import com.veni.webhooks.portal.SettingsPages
@import com.veni.webhooks.portal.Visit
@param Visit v
@param SettingsPages.Settings page
@template.layout.subscription(v = v, card = page.card(), tab = "settings", body = @`
  @template.parts.editor(v, page.editor(), v.t("Save"))
  @if(v.mayChange())
    <section class="card narrow">
      <h2>${v.t("Signing secret")}</h2>
      <p class="muted">${v.t("Until the old secret stops, each request carries both signatures, so you can change over without missing an event.")}</p>
      <form class="search single" method="post" action="${v.path()}/rotate" data-confirm="${v.t("Make a new secret? Your receiver must be given it.")}">
        @template.parts.csrf(v)
        <div class="field">
          <label for="grace_seconds">${v.labels.field("grace_seconds")}</label>
          <select id="grace_seconds" name="grace_seconds">
            <option value="86400">${v.t("In 24 hours")}</option>
            <option value="604800">${v.t("In 7 days")}</option>
            <option value="0">${v.t("At once (it has leaked)")}</option>
          </select>
        </div>
        <div class="actions"><button class="quiet">${v.t("Rotate the secret")}</button></div>
      </form>
    </section>
    <section class="card narrow">
      <h2>${v.t("Stop sending")}</h2>
      <p class="muted">${v.t("A disabled subscription keeps its events as dead letters, to be resent later. Deleting cannot be undone.")}</p>
      <div class="actions">
        @if(page.card().subscription().active())
          @template.parts.action(v = v, url = v.path() + "/disable", text = v.t("Disable"), confirm = v.t("Stop sending events to this receiver?"))
        @endif
        @template.parts.action(v = v, url = v.path() + "/delete", text = v.t("Delete"), style = "danger", confirm = v.t("Delete this subscription for good?"))
      </div>
    </section>
  @endif
  <p class="footnote">
    ${v.t("Subscription")} <code>${page.card().subscription().id().toString()}</code> ·
    ${v.t("Retry profile")} <code>${Texts.of(page.card().subscription().settings().retryProfile())}</code>
  </p>
`)
