@import com.veni.webhooks.portal.Visit
@param Visit v
<form class="search single" method="get" action="${v.home()}/find">
  @template.parts.field(v = v, form = v.query, name = "external_ref", example = "A-1042", required = true)
  <div class="actions"><button class="quiet">${v.t("Find an order")}</button></div>
</form>
