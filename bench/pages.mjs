// Adds deliveries to a running service, then times its pages, lists and searches. README.md explains it.
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { ACCEPT, receiver } from './wire.mjs';

const LIMIT_MS = 100;
const WARM_UPS = 3;
const RUNS = 5;
const BATCH = 1000;
const USUAL = 100;
const EVENTS = ['order.created', 'order.accepted', 'order.ready', 'order.completed'];

const text = { type: 'string' };
const { values: flags } = parseArgs({
  options: { deliveries: { ...text, default: '1000000' }, port: text, pid: text, database: text },
});
if (!/^\d+$/.test(flags.deliveries)) throw new Error('--deliveries takes a whole number');
const origin = `http://127.0.0.1:${flags.port}`;
const token = process.env.VENI_ADMIN_TOKEN;
const headers = { authorization: `Bearer ${token}`, cookie: '' };

async function call(method, path, body) {
  const response = await fetch(origin + path, { method, headers, body, redirect: 'manual' });
  const reply = await response.text();
  if (response.status >= (method === 'GET' ? 300 : 400)) throw new Error(`${path}: ${response.status} ${reply}`);
  return { reply, cookie: response.headers.get('set-cookie')?.split(';')[0] };
}
const api = async (method, path, body) =>
  JSON.parse((await call(method, `/api/v1${path}`, JSON.stringify(body))).reply);

let arrived = 0;
const url = await receiver(() => ++arrived && ACCEPT, {});

/** Resolves to the subscription's id. One from an earlier run on the same data is kept. */
async function subscribe(id) {
  await api('PUT', `/restaurants/${id}`, { name: id });
  const path = `/restaurants/${id}/webhooks`;
  const [old] = (await api('GET', path)).items;
  return (await api(old ? 'PATCH' : 'POST', old ? `${path}/${old.id}` : path, { url, events: ['*'] })).id;
}

const ownerOf = (n) => (n < 3 ? 'quiet' : n % 5 === 0 ? 'busy' : n % 20 === 1 ? 'disabled' : `r${(n >> 2) % USUAL}`);

async function fill(count) {
  let expected = 0;
  for (let from = 0; from < count; from += BATCH) {
    const events = Array.from({ length: Math.min(BATCH, count - from) }, (_, i) => ({
      event: EVENTS[(from + i) % EVENTS.length],
      restaurant_id: ownerOf(from + i),
      external_ref: `A-${from + i}`,
      data: { order_id: `A-${from + i}`, note: 'x'.repeat(200) },
    }));
    await api('POST', '/events/batch', { events });
    expected += events.filter((event) => event.restaurant_id !== 'disabled').length;
    await drain(expected - 5 * BATCH);
  }
  await drain(expected);
}

async function drain(wanted) {
  const deadline = Date.now() + 60_000;
  while (arrived < wanted) {
    if (Date.now() > deadline) throw new Error(`only ${arrived} of ${wanted} deliveries arrived`);
    await sleep(5);
  }
}

const results = [];
async function time(who, path) {
  const times = [];
  for (let run = -WARM_UPS; run < RUNS; run++) {
    const began = performance.now();
    await call('GET', path);
    if (run >= 0) times.push(performance.now() - began);
  }
  times.sort((a, b) => a - b);
  const median = times[RUNS >> 1];
  results.push(median);
  const shown = path.replace(/[0-9a-f-]{36}/g, 'ID');
  console.log(`${median.toFixed(1).padStart(7)} ${times.at(-1).toFixed(1).padStart(7)}  ${who.padEnd(8)} ${shown}`);
}

/** Some match much, some only the oldest rows, and some nothing, which is the hardest. */
const searches = (past) => [
  '',
  ...['pending', 'delivering', 'delivered', 'failed', 'exhausted'].map((status) => `?status=${status}`),
  '?event=order.ready',
  '?event=order.cancelled',
  '?event=order.created&status=exhausted',
  '?external_ref=A-5',
  `?until=${past}`,
];

async function timeSearches(who, page, list) {
  for (const query of searches('2020-01-01T00:00')) await time(who, page + query);
  for (const query of searches('2020-01-01T00:00:00Z')) await time(who, `/api/v1${list}${query}`);
}

async function timeOwner(who, id) {
  const link = new URL((await api('POST', `/restaurants/${who}/portal-links`)).url);
  headers.cookie = (await call('POST', link.pathname)).cookie;
  const page = `/portal/subscriptions/${id}`;
  const list = `/restaurants/${who}/webhooks/${id}/deliveries`;
  const { items, next_cursor } = await api('GET', `${list}?limit=1`);
  for (const path of ['', '/find?external_ref=A-5', '/new', '/events', '/activity']) await time(who, `/portal${path}`);
  const rest = ['/settings', '/dead-letters', '/dead-letters?replay=true', `/deliveries/${items[0].id}`];
  for (const path of [...rest, `?cursor=${next_cursor}`]) await time(who, page + path);
  await time(who, `/api/v1${list}/${items[0].id}`);
  await timeSearches(who, page, list);
}

async function timeConsole() {
  headers.cookie = (await call('POST', '/console/sign-in', new URLSearchParams({ token }))).cookie;
  const pages = [
    '',
    '?day=true',
    '/subscriptions',
    '/subscriptions?show=all',
    '/owners',
    '/owners?q=quiet',
    '/owners/1',
  ];
  for (const path of [...pages, '/catalog', '/profiles', '/refused', '/audit'])
    await time('operator', `/console${path}`);
  for (const path of ['/webhooks', '/restaurants', '/audit']) await time('operator', `/api/v1${path}`);
  await timeSearches('operator', '/console/deliveries', '/deliveries');
}

const ids = { quiet: await subscribe('quiet'), busy: await subscribe('busy'), disabled: await subscribe('disabled') };
for (let n = 0; n < USUAL; n++) await subscribe(`r${n}`);
await api('POST', `/restaurants/disabled/webhooks/${ids.disabled}/disable`);
const began = performance.now();
await fill(Number(flags.deliveries));
console.log(`Added ${flags.deliveries} deliveries in ${((performance.now() - began) / 1000).toFixed(0)} s.`);

console.log(' median slowest  (ms)');
for (const [who, id] of Object.entries(ids)) await timeOwner(who, id);
await timeConsole();
results.sort((a, b) => a - b);
const slow = results.filter((median) => median >= LIMIT_MS).length;
console.log(
  `${results.length} requests: middle median ${results[results.length >> 1].toFixed(1)} ms,`,
  `highest ${results.at(-1).toFixed(1)} ms; ${slow} at ${LIMIT_MS} ms or more.`,
);
process.exit(slow ? 1 : 0);
