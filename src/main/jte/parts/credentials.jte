@import com.veni.webhooks.core.registry.SubscriptionSettings
@import com.veni.webhooks.portal.Form
@import com.veni.webhooks.portal.Visit
@param Visit v
@param Form form
@param SubscriptionSettings stored
!{boolean headers = stored != null && !stored.headerNames().isEmpty(); boolean oauth2 = stored != null && stored.oauth2(); boolean certificate = stored != null && stored.clientCertificate();}
<details class="card" open="${headers || oauth2 || certificate || form.hasAny("headers", "oauth2.token_url", "oauth2.client_id", "oauth2.client_secret", "oauth2.scope", "client_certificate.certificate", "client_certificate.private_key")}">
  <summary>${v.t("Credentials for the receiver")}</summary>
  <p class="muted">${v.t("These are stored encrypted and never shown again. Leave them empty to keep what is stored.")}</p>
  @template.parts.field(v = v, form = form, name = "headers", rows = 2, example = "Authorization: Bearer …", hint = v.t("Write one header on each line, as Name: value."))
  @if(headers)
    @template.parts.check(name = "remove", value = "headers", checked = form.all("remove").contains("headers"), text = v.t("Remove the stored headers"), hint = String.join(", ", stored.headerNames()))
  @endif
  <h2>OAuth2</h2>
  <div class="row">
    @template.parts.field(v = v, form = form, name = "oauth2.token_url")
    @template.parts.field(v = v, form = form, name = "oauth2.scope")
  </div>
  <div class="row">
    @template.parts.field(v = v, form = form, name = "oauth2.client_id")
    @template.parts.field(v = v, form = form, name = "oauth2.client_secret", type = "password")
  </div>
  @if(oauth2)
    @template.parts.check(name = "remove", value = "oauth2", checked = form.all("remove").contains("oauth2"), text = v.t("Remove the stored OAuth2 client"))
  @endif
  <h2>${v.t("Mutual TLS")}</h2>
  <div class="row">
    @template.parts.field(v = v, form = form, name = "client_certificate.certificate", rows = 3, example = "PEM")
    @template.parts.field(v = v, form = form, name = "client_certificate.private_key", rows = 3, example = "PEM")
  </div>
  @if(certificate)
    @template.parts.check(name = "remove", value = "client_certificate", checked = form.all("remove").contains("client_certificate"), text = v.t("Remove the stored certificate"))
  @endif
</details>
