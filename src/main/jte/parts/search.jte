@import com.veni.webhooks.core.Texts
@import com.veni.webhooks.core.delivery.Status
@import com.veni.webhooks.core.registry.EventType
@import com.veni.webhooks.portal.Visit
@import java.util.List
@param Visit v
@param List<EventType> types
@param boolean deadLetters = false
@param String hint = null
<form class="search" method="get" action="${v.path()}">
  @if(!deadLetters)
    @template.parts.field(v = v, form = v.query, name = "external_ref", example = hint)
    <div class="field">
      <label for="status">${v.t("Status")}</label>
      <select id="status" name="status">
        <option value="">${v.t("All")}</option>
        @for(var status : Status.values())
          <option value="${Texts.of(status)}" selected="${Texts.of(status).equals(v.query.text("status"))}">${v.labels.status(status).text()}</option>
        @endfor
      </select>
    </div>
  @endif
  <div class="field">
    <label for="event">${v.t("Event")}</label>
    <select id="event" name="event">
      <option value="">${v.t("All")}</option>
      @for(var type : types)<option selected="${type.name().equals(v.query.text("event"))}">${type.name()}</option>@endfor
    </select>
  </div>
  @template.parts.field(v = v, form = v.query, name = "since", type = "datetime-local")
  @template.parts.field(v = v, form = v.query, name = "until", type = "datetime-local")
  <div class="actions">
    <button class="quiet">${v.t("Search")}</button>
    @if(deadLetters && v.mayChange())<button name="replay" value="true">${v.t("Resend these…")}</button>@endif
  </div>
</form>
