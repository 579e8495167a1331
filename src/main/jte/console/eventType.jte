@import com.veni.webhooks.core.Texts
@import com.veni.webhooks.core.registry.OwnerKind
@import com.veni.webhooks.portal.CatalogPages
@import com.veni.webhooks.portal.Visit
@param Visit v
@param CatalogPages.Editor page
!{var form = page.form();}
@template.layout.page(v = v, title = page.name() == null ? v.t("New event type") : page.name(), section = "catalog",
  trail = @`<a href="${v.start()}/catalog">${v.t("Event catalog")}</a>`,
  actions = @`
    @if(page.name() != null)
      @template.parts.action(v = v, url = v.path() + "/delete", text = v.t("Delete"), style = "danger", confirm = v.t("Delete this event type? Publishing it will be refused."))
    @endif
  `,
  body = @`
    <form class="card narrow" method="post" action="${v.path()}/save">
      @template.parts.csrf(v)
      @if(page.name() == null)
        @template.parts.field(v = v, form = form, name = "name", required = true, example = "order.refunded")
      @endif
      @template.parts.field(v = v, form = form, name = "description", required = true)
      <fieldset>
        <legend>${v.t("Audience")}</legend>
        @for(var kind : OwnerKind.values())
          @template.parts.check(name = "audience", value = Texts.of(kind), checked = form.all("audience").contains(Texts.of(kind)), text = v.labels.kind(kind))
        @endfor
      </fieldset>
      @template.parts.field(v = v, form = form, name = "example", rows = 8, hint = v.t("Optional JSON, shown to those who subscribe."))
      @template.parts.field(v = v, form = form, name = "schema", rows = 8, hint = v.t("Optional. An event whose data does not fit it is refused."))
      <button>${v.t("Save")}</button>
    </form>
  `)
