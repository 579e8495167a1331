@import com.veni.webhooks.core.Page
@import com.veni.webhooks.portal.Visit
@param Visit v
@param Page<?> page
@if(page.nextCursor() != null || v.query.has("cursor"))
  <div class="actions more">
    @if(v.query.has("cursor"))<a class="button quiet" href="${v.with("cursor", "")}">${v.t("Newest")}</a>@endif
    @if(page.nextCursor() != null)<a class="button quiet" rel="next" href="${v.with("cursor", page.nextCursor())}">${v.t("Older")}</a>@endif
  </div>
@endif
