@import com.veni.webhooks.portal.SettingsPages
@import com.veni.webhooks.portal.Visit
@param Visit v
@param SettingsPages.Editor page
@template.layout.page(v = v, title = v.t("New subscription"), section = "subscriptions",
  trail = @`<a href="${v.home()}">${v.t("Subscriptions")}</a>`,
  body = @`@template.parts.editor(v, page, v.t("Create the subscription"))`)
