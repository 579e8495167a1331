// What the pages need besides htmx. Without it they still work, in UTC and with no live updates.
const page = document.documentElement;
const { address, posted } = document.body.dataset;

// A reload must not post the form again, which could rotate a secret twice, nor repeat a notice.
history.replaceState(null, '', address + location.hash);

// The server writes the times, so it is told the zone. One that it does not know is told only once.
const zoneCookie = `veni_zone=${Intl.DateTimeFormat().resolvedOptions().timeZone}`;
const told = () => document.cookie.split('; ').includes(zoneCookie);
if (!told()) {
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs https
  document.cookie = `${zoneCookie}; path=/; max-age=31536000; samesite=lax`;
  if (told() && !posted && document.querySelector('time') && !zoneCookie.endsWith(`=${page.dataset.zone}`)) {
    location.reload();
  }
}

document.querySelector('[aria-invalid]')?.focus({ preventScroll: true });
document.querySelector('.side [aria-current]')?.scrollIntoView({ block: 'nearest', inline: 'center' });

// Cancels a post that was not confirmed, and the second post of a double click.
let postedAt = -Infinity;
document.addEventListener('submit', (event) => {
  const question = event.target.dataset.confirm;
  if (event.defaultPrevented || event.target.method !== 'post') return;
  if (performance.now() - postedAt < 2000 || (question && !confirm(question))) event.preventDefault();
  else postedAt = performance.now();
});

document.addEventListener('click', async ({ target }) => {
  if (!target.dataset?.copy) return;
  const source = document.getElementById(target.dataset.copy);
  getSelection().selectAllChildren(source);
  // The clipboard API needs https, which a console on a private network may not have.
  if (navigator.clipboard) await navigator.clipboard.writeText(source.textContent);
  else document.execCommand('copy');
  target.textContent = target.dataset.copied;
});

document.addEventListener('htmx:beforeRequest', (event) => {
  if (event.target.id === 'live' && document.hidden) event.preventDefault();
});

// A live update leaves a part alone if nothing changed, or if someone is selecting or tabbing in it.
const shown = new Map();
document.addEventListener('htmx:oobBeforeSwap', ({ detail }) => {
  const { target, fragment } = detail;
  const html = (fragment.firstElementChild ?? fragment).outerHTML;
  const selecting = !getSelection().isCollapsed && getSelection().containsNode(target, true);
  detail.shouldSwap = html !== shown.get(target.id) && !selecting && !target.querySelector(':focus-visible, :active');
  if (detail.shouldSwap) shown.set(target.id, html);
});

// A test event that is refused says why in the place of its result.
document.addEventListener('htmx:beforeSwap', ({ detail }) => {
  if (detail.target.id === 'result') Object.assign(detail, { shouldSwap: true, isError: false });
});
document.addEventListener('htmx:sendError', ({ detail: { target } }) => {
  if (target.id !== 'result') return;
  const note = Object.assign(document.createElement('p'), { className: 'note bad', textContent: target.dataset.lost });
  target.replaceChildren(note);
});
