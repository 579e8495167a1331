@import com.veni.webhooks.portal.Visit
@import gg.jte.Content
@param Visit v
@param String title
@param Content body
@template.layout.document(v = v, title = title, body = @`
  <main class="door">
    @template.layout.brand(v)
    <div class="card">
      <h1>${title}</h1>
      <div id="result">@template.parts.problem(v)</div>
      ${body}
    </div>
    <p class="muted">@template.layout.languages(v)</p>
  </main>
`)
