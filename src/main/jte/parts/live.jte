@import com.veni.webhooks.portal.Visit
@param Visit v
@param String parts
@param boolean on = true
<%-- Fetches the page again and swaps the parts with these ids. It swaps itself too, which is how it stops. --%>
@if(on)
  <div id="live" hidden hx-get="${v.address()}" hx-trigger="every 3s" hx-sync="this:drop" hx-swap="none" hx-select-oob="live,${parts}"></div>
@else
  <div id="live" hidden></div>
@endif
