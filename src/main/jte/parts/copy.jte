@import com.veni.webhooks.portal.Visit
@param Visit v
@param String id
@param String text
<div class="copy">
  <code id="${id}">${text}</code>
  <button type="button" data-copy="${id}" data-copied="${v.t("Copied")}" aria-live="polite">${v.t("Copy")}</button>
</div>
