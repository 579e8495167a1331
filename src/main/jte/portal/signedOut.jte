@import com.veni.webhooks.portal.Visit
@param Visit v
@template.layout.door(v = v, title = v.t("You are not signed in"), body = @`
  <p>${v.t("The portal is entered by a link that works once, within 15 minutes. Open it again from your %s panel, or ask for a new link.", v.brand)}</p>
`)
