@import gg.jte.Content
@param String title
@param String text
@param Content action = null
<div class="empty">
  <strong>${title}</strong>
  <p>${text}</p>
  ${action}
</div>
