@import com.veni.webhooks.portal.Visit
@param Visit v
<span class="brand"><img src="${v.url("/assets/icon.svg")}" alt="" width="28" height="28"><span>${v.brand} <span class="muted">Webhooks</span></span></span>
