@import com.veni.webhooks.portal.SettingsPages
@import com.veni.webhooks.portal.Visit
@param Visit v
@param SettingsPages.Secret page
@template.layout.page(v = v, title = page.created() ? v.t("The subscription is ready") : v.t("The secret is rotated"), section = "subscriptions",
  lead = @`<code>${page.subscription().settings().url()}</code>`,
  body = @`
    <section class="card narrow">
      <h2>${v.t("Signing secret")}</h2>
      <p>${v.t("Your receiver checks each request's signature with it. Copy all of it, with whsec_ at the start.")}</p>
      @template.parts.copy(v, "secret", page.text())
      <p class="note warn">${v.t("It is shown only this once. If you lose it, rotate it in the settings.")}</p>
      <a class="button quiet" href="${v.link(page.subscription())}">${v.t("I have saved it")}</a>
    </section>
  `)
