@import com.veni.webhooks.portal.Visit
@param Visit v
<input type="hidden" name="csrf" value="${v.csrfToken()}">
