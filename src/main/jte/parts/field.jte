@import com.veni.webhooks.portal.Form
@import com.veni.webhooks.portal.Visit
@param Visit v
@param Form form
@param String name
@param String type = "text"
@param String hint = null
@param String example = null
@param boolean required = false
@param int rows = 0
!{var invalid = v.atFault(name) ? "true" : null; var about = v.atFault(name) ? "problem" : hint == null ? null : name + "-hint";}
<div class="field">
  <label for="${name}">${v.labels.field(name)}</label>
  @if(rows > 0)
    <textarea id="${name}" name="${name}" rows="${rows}" placeholder="${example}" spellcheck="false" autocomplete="off" aria-invalid="${invalid}" aria-describedby="${about}">${form.text(name)}</textarea>
  @else
    <input id="${name}" name="${name}" type="${type}" value="${form.text(name)}" placeholder="${example}" required="${required}" autocomplete="${type.equals("password") ? "new-password" : "off"}" aria-invalid="${invalid}" aria-describedby="${about}">
  @endif
  @if(hint != null)<small id="${name}-hint">${hint}</small>@endif
</div>
