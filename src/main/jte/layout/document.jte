@import com.veni.webhooks.portal.Visit
@import gg.jte.Content
@param Visit v
@param String title
@param Content body
<!doctype html>
<html lang="${v.words.language.code}" data-zone="${v.words.zone.getId()}">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <meta name="color-scheme" content="light dark">
  <meta name="robots" content="noindex">
  <meta name="htmx-config" content='{"allowEval":false,"allowScriptTags":false,"includeIndicatorStyles":false,"historyEnabled":false,"attributesToSettle":[]}'>
  <title>${title} · ${v.brand} Webhooks</title>
  <link rel="icon" href="${v.url("/assets/icon.svg")}">
  <link rel="stylesheet" href="${v.url("/assets/pico.css")}">
  <link rel="stylesheet" href="${v.url("/assets/theme.css")}">
  <link rel="stylesheet" href="${v.url("/assets/layout.css")}">
  <link rel="stylesheet" href="${v.url("/assets/parts.css")}">
  <link rel="stylesheet" href="${v.url("/assets/forms.css")}">
  <link rel="stylesheet" href="${v.url("/assets/tables.css")}">
  <script defer src="${v.url("/assets/htmx.js")}"></script>
  <script defer src="${v.url("/assets/site.js")}"></script>
</head>
<body data-address="${v.address()}" data-posted="${v.posted() ? "true" : null}">
${body}
</body>
</html>
