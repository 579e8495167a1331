@import com.veni.webhooks.portal.Visit
@param Visit v
@template.parts.empty(title = v.t("Nothing matches this search"), text = v.t("A reference must match exactly. Try a wider time range, or fewer conditions."),
  action = @`<a href="${v.path()}">${v.t("Clear the search")}</a>`)
