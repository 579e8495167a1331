@import com.veni.webhooks.core.Page
@import com.veni.webhooks.core.registry.Owner
@import com.veni.webhooks.portal.Visit
@param Visit v
@param Page<Owner> page
@template.layout.page(v = v, title = v.t("Accounts"), section = "owners", lead = @`${v.t("Restaurants, partners and the platform itself.")}`, body = @`
  <details class="card" open="${!v.problem().isEmpty()}">
    <summary>${v.t("New account")}</summary>
    <form class="search" method="post" action="${v.path()}/create">
      @template.parts.csrf(v)
      <div class="field">
        <label for="kind">${v.t("Kind")}</label>
        <select id="kind" name="kind">
          <option value="restaurant">${v.t("Restaurant")}</option>
          <option value="partner" selected="${v.form.text("kind").equals("partner")}">${v.t("Partner")}</option>
        </select>
      </div>
      @template.parts.field(v = v, form = v.form, name = "id", required = true, example = v.t("As publishers name it"))
      @template.parts.field(v = v, form = v.form, name = "name", required = true)
      <div class="actions"><button>${v.t("Create")}</button></div>
    </form>
  </details>
  <div class="card flush">
    <form class="search single" method="get" action="${v.path()}">
      @template.parts.field(v = v, form = v.query, name = "q")
      <div class="actions"><button class="quiet">${v.t("Search")}</button></div>
    </form>
    @if(page.items().isEmpty())
      @template.parts.empty(title = v.t("Nothing matches this search"), text = v.t("Try a part of the name, or the ID."))
    @else
      <table>
        <thead><tr><th>${v.t("Name")}</th><th>${v.t("ID")}</th><th>${v.t("Status")}</th><th class="number">${v.t("Portal")}</th></tr></thead>
        <tbody>
          @for(var owner : page.items())
            <tr>
              <td class="free"><a href="${v.account(owner.seq())}">${owner.name()}</a></td>
              <td class="free">${v.labels.identity(owner)}</td>
              <td><span class="badge ${owner.suspended() ? "warn" : "good"}">${owner.suspended() ? v.t("Suspended") : v.t("Active")}</span></td>
              <td class="number"><a href="${v.home(owner.seq())}">${v.t("Open its portal")}</a></td>
            </tr>
          @endfor
        </tbody>
      </table>
    @endif
    @template.parts.more(v, page)
  </div>
`)
