@import com.veni.webhooks.portal.Visit
@param Visit v
@param String url
@param String text
@param String style = "quiet"
@param String confirm = null
@param String name = null
@param String value = null
<form method="post" action="${url}" data-confirm="${confirm}">
  @template.parts.csrf(v)
  <button class="${style}" name="${name}" value="${value}">${text}</button>
</form>
