@import com.veni.webhooks.core.Texts
@import com.veni.webhooks.core.registry.RetryProfile
@import com.veni.webhooks.portal.CatalogPages
@import com.veni.webhooks.portal.SettingsPages
@import com.veni.webhooks.portal.Visit
@param Visit v
@param SettingsPages.Editor editor
@param String submit
!{var form = editor.form(); var stored = editor.stored(); var policy = editor.policy();}
<form method="post" action="${v.path()}/save" class="narrow">
  @template.parts.csrf(v)
  <fieldset disabled="${!v.mayChange()}">
    <section class="card">
      <h2>${v.t("Receiver")}</h2>
      @template.parts.field(v = v, form = form, name = "url", required = true, example = "https://pos.example.com/webhooks", hint = v.t("Each event is posted here. Any 2xx answer counts as delivered."))
      @template.parts.field(v = v, form = form, name = "description", example = v.t("Kitchen POS"), hint = v.t("Optional. The subscription is listed under this name."))
    </section>
    <fieldset class="card">
      <legend>${v.t("Events")}</legend>
      @for(var pattern : editor.patterns())
        <div class="choice">
          @template.parts.check(name = "events", value = pattern, checked = form.all("events").contains(pattern), text = pattern.equals("*") ? v.t("All events") : pattern,
            hint = pattern.endsWith("*") ? v.t("Includes those that are added later.") : v.t("No longer in the catalog."))
        </div>
      @endfor
      @for(var type : editor.offered())
        <div class="choice">
          @template.parts.check(name = "events", value = type.name(), checked = form.all("events").contains(type.name()), text = type.name(), hint = v.words.describe(type))
          @if(type.example() != null)
            <details><summary>${v.t("Example")}</summary>@template.parts.code(CatalogPages.indented(type.example()))</details>
          @endif
        </div>
      @endfor
    </fieldset>
    <details class="card" open="${form.hasAny("ordered", "auto_recover", "standard_webhooks", "filter", "rate_limit", "max_concurrency", "timeout_seconds")}">
      <summary>${v.t("Delivery options")}</summary>
      @template.parts.check(name = "auto_recover", checked = form.has("auto_recover"), text = v.t("Recover by itself"), hint = v.t("After an automatic disable, test the receiver now and then. Once it answers, enable and resend."))
      @template.parts.check(name = "ordered", checked = form.has("ordered"), text = v.t("Keep events in order"), hint = v.t("Events with the same ordering key wait for the one before them."))
      @template.parts.check(name = "standard_webhooks", checked = form.has("standard_webhooks"), text = v.t("Add Standard Webhooks headers"), hint = v.t("Stock libraries can then verify requests with the same secret."))
      @template.parts.field(v = v, form = form, name = "filter", rows = 2, example = "data.total > 100", hint = v.t("A CEL expression over event and data. Only the events that it holds for are sent."))
      <div class="row">
        @template.parts.field(v = v, form = form, name = "rate_limit", type = "number", example = v.t("No limit"))
        @template.parts.field(v = v, form = form, name = "max_concurrency", type = "number", example = String.valueOf(policy.maxConcurrency()))
        @template.parts.field(v = v, form = form, name = "timeout_seconds", type = "number", example = String.valueOf(policy.requestTimeout().toSeconds()))
      </div>
    </details>
    @template.parts.credentials(v, form, stored)
    @if(v.operator())
      !{var chosen = form.has("retry_profile") ? form.text("retry_profile") : Texts.of(RetryProfile.defaultFor(v.owner().kind()));}
      <section class="card">
        <h2>${v.t("For the operator only")}</h2>
        <div class="row">
          <div class="field">
            <label for="retry_profile">${v.t("Retry profile")}</label>
            <select id="retry_profile" name="retry_profile">
              @for(var profile : RetryProfile.values())<option selected="${Texts.of(profile).equals(chosen)}">${Texts.of(profile)}</option>@endfor
            </select>
          </div>
          @template.parts.field(v = v, form = form, name = "disable_after", type = "number", example = String.valueOf(policy.disableAfter()), hint = v.t("0 means never."))
        </div>
      </section>
    @endif
    <div class="actions"><button>${submit}</button></div>
  </fieldset>
</form>
