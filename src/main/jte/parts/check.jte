@param String name
@param boolean checked
@param String text
@param String value = "true"
@param String hint = null
<label class="check">
  <input type="checkbox" name="${name}" value="${value}" checked="${checked}">
  <span>${text}@if(hint != null) <small>${hint}</small>@endif</span>
</label>
