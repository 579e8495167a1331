@import com.veni.webhooks.core.Page
@import com.veni.webhooks.portal.OverviewPages
@import com.veni.webhooks.portal.Visit
@param Visit v
@param Page<OverviewPages.Audited> page
@template.layout.page(v = v, title = v.t("Audit trail"), section = "audit", lead = @`${v.t("Who changed what, and when.")}`, body = @`
  <div class="card flush">
    @if(page.items().isEmpty())
      @template.parts.empty(title = v.t("Nothing has been changed yet"), text = v.t("Every change to a subscription, a key or an account is listed here."))
    @else
      <table>
        <thead>
          <tr><th>${v.t("Change")}</th>@if(!v.hasOwner())<th>${v.t("Account")}</th>@endif<th>${v.t("By")}</th><th>${v.t("Details")}</th><th class="number">${v.t("Time")}</th></tr>
        </thead>
        <tbody>
          @for(var row : page.items())
            <tr>
              <td>${v.labels.action(row.entry())}</td>
              @if(!v.hasOwner())<td class="free">${row.owner() == null ? "" : row.owner().name()}</td>@endif
              <td title="${row.entry().actor()}">${v.labels.actor(row.entry())}</td>
              <td class="free whole"><small><code>${row.entry().subject()}</code> ${row.entry().detail()}</small></td>
              <td class="number muted">@template.parts.time(v, row.entry().at())</td>
            </tr>
          @endfor
        </tbody>
      </table>
    @endif
    @template.parts.more(v, page)
  </div>
`)
