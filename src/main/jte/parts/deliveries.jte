@import com.veni.webhooks.core.Page
@import com.veni.webhooks.portal.Visit
@import com.veni.webhooks.service.History
@import gg.jte.Content
@param Visit v
@param Page<History.Entry> page
@param Content empty
@param boolean mixed = false
@param boolean resend = false
<div id="deliveries">
  @if(page.items().isEmpty())
    ${empty}
  @else
    <table>
      <thead>
        <tr>
          <th>${v.t("Event")}</th>
          <th>${v.t("Order reference")}</th>
          @if(mixed)<th>${v.hasOwner() ? v.t("Subscription") : v.t("Account")}</th>@endif
          <th>${v.t("Status")}</th>
          <th class="number">${v.t("Attempts")}</th>
          <th class="number">${v.t("Time")}</th>
          @if(resend)<th><span class="unseen">${v.t("Resend")}</span></th>@endif
        </tr>
      </thead>
      <tbody>
        @for(var entry : page.items())
          !{var delivery = entry.delivery();}
          <tr>
            <td><a class="event" href="${v.link(entry)}">${delivery.event()}</a></td>
            <td class="free">${delivery.externalRef()}</td>
            @if(mixed)<td class="free">${v.hasOwner() ? v.labels.name(entry.subscription()) : entry.owner().name()}</td>@endif
            <td class="whole">@template.parts.badge(v.labels.status(delivery.status())) <small>${v.labels.outlook(delivery)}</small></td>
            <td class="number" data-label="${v.t("Attempts")}">${delivery.attemptCount()}</td>
            <td class="number muted">@template.parts.time(v, delivery.createdAt())</td>
            @if(resend)<td class="number">@template.parts.action(v = v, url = v.link(entry) + "/resend", text = v.t("Resend"), name = "stay", value = "true")</td>@endif
          </tr>
        @endfor
      </tbody>
    </table>
  @endif
  @template.parts.more(v, page)
</div>
