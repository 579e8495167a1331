@import com.veni.webhooks.portal.Visit
@param Visit v
@param Integer page
@template.layout.door(v = v, title = page == 404 ? v.t("Not found") : v.t("That did not work"), body = @`
  @if(page == 500)<p>${v.t("Something went wrong on our side. Try again shortly.")}</p>@endif
  <a class="button" href="${v.hasOwner() ? v.home() : v.start()}">${v.t("Go to the start page")}</a>
`)
