@import com.veni.webhooks.portal.Visit
@param Visit v
@template.layout.door(v = v, title = v.t("Operator console"), body = @`
  <form method="post" action="${v.address()}">
    <div class="field">
      <label for="token">${v.labels.field("token")}</label>
      <input id="token" name="token" type="password" autocomplete="current-password" required autofocus aria-describedby="token-hint">
      <small id="token-hint">${v.t("VENI_ADMIN_TOKEN, or the one that was generated into the data folder.")}</small>
    </div>
    <button>${v.t("Sign in")}</button>
  </form>
`)
