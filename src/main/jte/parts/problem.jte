@import com.veni.webhooks.portal.Visit
@param Visit v
@if(!v.problem().isEmpty())<p id="problem" class="note bad" role="alert">${v.problem()}</p>@endif
