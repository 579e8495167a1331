@import com.veni.webhooks.core.event.EventNames
@import com.veni.webhooks.core.registry.EventType
@import com.veni.webhooks.portal.CatalogPages
@import com.veni.webhooks.portal.Visit
@import java.util.List
@param Visit v
@param List<EventType> page
@template.layout.page(v = v, title = v.t("Event catalog"), section = "catalog",
  lead = @`${v.t("The events that can be subscribed to, each with an example of its data.")}`,
  actions = @`@if(!v.hasOwner())<a class="button" href="${v.path()}/new">${v.t("New event type")}</a>@endif`,
  body = @`
    @if(page.isEmpty())
      <div class="card">@template.parts.empty(title = v.t("The catalog is empty"), text = v.t("The operator adds the events that can be published."))</div>
    @endif
    @for(var type : page)
      <section class="card columns">
        <div>
          <h2 class="event">${type.name()}</h2>
          <p>${v.words.describe(type)}</p>
          @if(!v.hasOwner())
            <p class="facts">
              @for(var kind : type.audience())<span class="chip">${v.labels.kind(kind)}</span>@endfor
              @if(!EventNames.reserved(type.name()))<a href="${v.path()}/types/${type.name()}">${v.t("Edit")}<span class="unseen"> ${type.name()}</span></a>@endif
            </p>
          @endif
          @if(type.schema() != null)
            <details><summary>${v.t("JSON Schema")}</summary>@template.parts.code(CatalogPages.indented(type.schema()))</details>
          @endif
        </div>
        @if(type.example() != null)@template.parts.code(CatalogPages.indented(type.example()))@endif
      </section>
    @endfor
  `)
