@import com.veni.webhooks.core.registry.OwnerKind
@import com.veni.webhooks.portal.OwnerPages
@import com.veni.webhooks.portal.Visit
@param Visit v
@param OwnerPages.Account page
!{var owner = page.owner(); boolean platform = owner.kind() == OwnerKind.PLATFORM;}
@template.layout.page(v = v, title = owner.name(), section = "owners",
  trail = @`<a href="${v.start()}/owners">${v.t("Accounts")}</a>`,
  lead = @`${v.labels.identity(owner)}`,
  actions = @`
    @template.parts.action(v = v, url = v.path() + "/create-link", text = v.t("Create a portal link"))
    <a class="button" href="${v.home(owner.seq())}">${v.t("Open its portal")}</a>
  `,
  body = @`
    @if(page.newKey() != null)
      <div class="note good"><strong>${v.t("Copy the key now. It is shown only this once.")}</strong>@template.parts.copy(v, "new-key", page.newKey())</div>
    @endif
    @if(page.newLink() != null)
      <div class="note good"><strong>${v.t("This link works once, within 15 minutes.")}</strong>@template.parts.copy(v, "new-link", page.newLink())</div>
    @endif
    <form class="card" method="post" action="${v.path()}/save">
      @template.parts.csrf(v)
      <h2>${v.t("Account")}</h2>
      @template.parts.field(v = v, form = page.form(), name = "name", required = true)
      @template.parts.check(name = "suspended", checked = page.form().has("suspended"), text = v.t("Suspended"), hint = v.t("It can only read, and its events go to the dead-letter list."))
      <button>${v.t("Save")}</button>
    </form>
    <section class="card">
      <h2>${v.t("API keys")}</h2>
      <p class="muted">${platform ? v.t("The platform's keys can only publish.") : v.t("A key reaches only this account. Revoking it ends the portal sign-ins made with it.")}</p>
      @for(var key : page.keys().items())
        <div class="choice split">
          <span><code>${key.id().toString()}</code> <small>@template.parts.time(v, key.createdAt())</small></span>
          @template.parts.action(v = v, url = v.path() + "/revoke-key", text = v.t("Revoke"), style = "danger", name = "key", value = key.id().toString(), confirm = v.t("Revoke this key? Whatever uses it stops working at once."))
        </div>
      @endfor
      @template.parts.more(v, page.keys())
      @template.parts.action(v = v, url = v.path() + "/create-key", text = v.t("Create a key"))
    </section>
    @if(!platform)
      <section class="card">
        <h2>${v.t("Delete the account")}</h2>
        <p class="muted">${v.t("Its keys and subscriptions go too. Its history stays in the console until it expires.")}</p>
        @template.parts.action(v = v, url = v.path() + "/delete", text = v.t("Delete"), style = "danger", confirm = v.t("Delete this account for good?"))
      </section>
    @endif
  `)
