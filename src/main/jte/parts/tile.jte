@param String name
@param String figure
@param String tone = ""
@param String href = null
<div class="card tile ${tone}">
  @if(href == null)<span>${name}</span>@else<a href="${href}">${name}</a>@endif
  <strong>${figure}</strong>
</div>
