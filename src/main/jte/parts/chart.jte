@import com.veni.webhooks.portal.Chart
@param Chart chart
@param boolean small = false
<figure class="chart ${small ? "small" : ""}">
  <figcaption>
    <strong>${chart.title()}</strong>
    @for(var key : chart.keys())<span class="key ${key.tone()}">${key.name()} <b>${key.figure()}</b></span>@endfor
  </figcaption>
  @if(!small)<span class="scale">${chart.topLabel()}</span>@endif
  <svg viewBox="0 0 ${chart.columns().size() * 10} 100" preserveAspectRatio="none" role="img" aria-label="${chart.summary()}">
    @for(int i = 0; i < chart.columns().size(); i++)
      !{var column = chart.columns().get(i); long lower = chart.height(column.lower()); long whole = chart.height(column.whole());}
      <g transform="translate(${i * 10 + 1} 0)">
        <title>${column.tip()}</title>
        <rect class="slot" width="8" height="100"></rect>
        @if(column.whole() > column.lower())<rect class="${chart.keys().get(1).tone()}" y="${100 - whole}" width="8" height="${whole}"></rect>@endif
        !{lower = column.whole() > column.lower() ? Math.min(lower, whole - 2) : lower;}
        @if(lower > 0)<rect class="${chart.keys().get(0).tone()}" y="${100 - lower}" width="8" height="${lower}"></rect>@endif
      </g>
    @endfor
  </svg>
  @if(!small)<div class="ticks">@for(var tick : chart.ticks())<span>${tick}</span>@endfor</div>@endif
</figure>
