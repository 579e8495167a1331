@import com.veni.webhooks.core.registry.Owner
@import com.veni.webhooks.portal.Visit
@param Visit v
@param Owner page
@template.layout.door(v = v, title = page.name(), body = @`
  <p>${v.t("Here you can follow your deliveries, see why one did not arrive, and send it again.")}</p>
  <form method="post" action="${v.path()}"><button>${v.t("Enter the portal")}</button></form>
  <small>${v.t("This link works once.")}</small>
`)
