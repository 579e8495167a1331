@import com.veni.webhooks.core.delivery.Attempt
@import com.veni.webhooks.portal.Visit
@param Visit v
@param Attempt attempt
<p class="facts">
  @template.parts.badge(v.labels.result(attempt.exchange()))
  @template.parts.time(v, attempt.at())
  <span class="muted">${v.words.duration(attempt.durationMs())}</span>
</p>
@if(!attempt.exchange().ok())<p>${v.words.explain(attempt.exchange())}</p>@endif
@if(attempt.exchange().excerpt() != null && !attempt.exchange().excerpt().isEmpty())
  @template.parts.code(attempt.exchange().excerpt())
@endif
