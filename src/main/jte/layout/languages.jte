@import com.veni.webhooks.portal.Language
@import com.veni.webhooks.portal.Visit
@param Visit v
@for(Language language : Language.values())
  @if(language != v.words.language)
    <a href="${v.with("lang", language.code)}" lang="${language.code}" hreflang="${language.code}">${language.ownName}</a>
  @endif
@endfor
