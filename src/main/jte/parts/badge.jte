@import com.veni.webhooks.portal.Labels
@param Labels.Badge badge
<span class="badge ${badge.tone()}">${badge.text()}</span>
