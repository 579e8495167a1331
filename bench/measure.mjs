#!/usr/bin/env node
// Measures a running webhook sender on loopback from publish to signed receipt.
// Prints one JSON line; exits 1 if an event was refused, lost or repeated, or a sampled signature was wrong.
import { execFileSync } from 'node:child_process';
import { createHmac, randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { flags, refuse } from './flags.mjs';
import { median } from './runs.mjs';
import { subscribe, subscriptions } from './setup.mjs';
import { kafka, outbox } from './sources.mjs';
import { cpuMicros, databaseMb, peakMb } from './usage.mjs';
import { ACCEPT, connection, FAIL, receiver } from './wire.mjs';

const { bytes, connections, rate, hanging, fanout, failing, 'ordering-keys': orderingKeys } = flags;

const BATCH_SIZE = 100;
const BACKLOG_EACH = 10; // deliveries already waiting on each hanging receiver
const MAX_UNDELIVERED = 5000; // publishers wait here, so a fast intake cannot hide a slow sender
const GOLDEN = (Math.sqrt(5) - 1) / 2; // its multiples spread failures evenly over the restaurants
const noise = randomBytes(bytes + 65536).toString('base64url');

// A delivery's number is its event's seq times the fan-out, plus its subscription's place.
const inFlight = new Map(); // delivery -> publish time
const awaitingRetry = new Set();
let nextSeq = 0;
let tally;

const connect = (i) => connection(flags.port[i % flags.port.length], flags.token);
const subscriptionOf = (head) => subscriptions.get(head.split(' ', 2)[1]);

function receive(head, body) {
  const seq = Number(/"seq": ?(\d+)/.exec(body)?.[1]);
  const delivery = fanout === 1 ? seq : seq * fanout + subscriptionOf(head).place;
  const sentAt = inFlight.get(delivery);
  if (!inFlight.delete(delivery)) {
    if (!awaitingRetry.delete(delivery)) tally.duplicates++;
    return ACCEPT;
  }
  tally.lastAt = performance.now();
  tally.latencies.push(tally.lastAt - sentAt);
  if (seq % 101 === 0 && !signedCorrectly(head, body)) tally.bad_signatures++;
  if (!failing || (delivery * GOLDEN) % 1 >= failing) return ACCEPT;
  awaitingRetry.add(delivery);
  return FAIL;
}

function signedCorrectly(head, body) {
  const header = (name) => new RegExp(`^x-veni-${name}: *(.*)`, 'im').exec(head)?.[1] ?? '';
  const hmac = createHmac('sha256', subscriptionOf(head).secret).update(`${header('timestamp')}.${body}`, 'latin1');
  const expected = `v1,${hmac.digest('hex')}`;
  return header('signature').split(' ').includes(expected);
}

function event(owners, seq) {
  const at = (seq * 251) % 65536;
  const key = orderingKeys ? `"ordering_key":"k${Math.floor(seq / owners.length) % orderingKeys}",` : '';
  return (
    `{"event":"order.created","restaurant_id":"${owners[(seq * 7919) % owners.length]}",${key}` +
    `"data":{"seq":${seq},"order_id":"o-${seq}","note":"${noise.slice(at, at + bytes - 50)}"}}`
  );
}

const batchOf = (owners, firstSeq) => Array.from({ length: BATCH_SIZE }, (_, i) => event(owners, firstSeq + i));

// The ways in. Each publishes `size` events from `first` on, and resolves to the status.
const single = { size: 1, send: (post, first) => post('/api/v1/events', event(healthy, first)) };
const batch = {
  size: BATCH_SIZE,
  send: (post, first, owners = healthy) => post('/api/v1/events/batch', `{"events":[${batchOf(owners, first)}]}`),
};
const sourced = { size: BATCH_SIZE, send: (_, first) => source.send(batchOf(healthy, first)).then(() => 202) };

async function publish(post, way) {
  const at = performance.now();
  const first = nextSeq;
  nextSeq += way.size;
  const [from, to] = [first * fanout, nextSeq * fanout];
  for (let delivery = from; delivery < to; delivery++) inFlight.set(delivery, at);
  const status = await way.send(post, first);
  if (status === 202) return;
  for (let delivery = from; delivery < to; delivery++) inFlight.delete(delivery);
  tally.refused += to - from;
  await sleep(20);
}

const flatOut = (way) => (until) =>
  Promise.all(
    Array.from({ length: way === single ? connections : 8 }, async (_, i) => {
      const { post, close } = connect(i);
      while (performance.now() < until) await (inFlight.size > MAX_UNDELIVERED ? sleep(5) : publish(post, way));
      close();
    }),
  );

/** A fixed rate whatever the replies do; every fifth event goes to a hanging receiver, if any. */
async function paced(until) {
  const lines = Array.from({ length: connections }, (_, i) => connect(i));
  const replies = [];
  for (let i = 0, start = performance.now(); performance.now() < until; await sleep(1)) {
    for (; start + (i * 1000) / rate <= performance.now(); i++) {
      const { post } = lines[i % lines.length];
      replies.push(stuck.length && i % 5 === 0 ? post('/api/v1/events', event(stuck, i / 5)) : publish(post, single));
    }
  }
  await Promise.all(replies);
  for (const line of lines) line.close();
}

/**
 * Gives both turns of a pair the same start: nothing left to write back, and free memory that has just been used. A
 * virtual machine pays dearly for a page's first use, and filling the source takes up the pages that were at hand.
 */
function level() {
  execFileSync('sync');
  execFileSync(process.execPath, ['--eval', 'Buffer.alloc(2 ** 31, 1)']);
}

/** Fills the source first, so that its publisher takes no CPU while the sender is timed. */
async function piled() {
  await source.begin();
  for (let count = 0; count < flags.piled; count += BATCH_SIZE) await publish(null, sourced);
  level();
  await source.commit();
  tally.cpuAtStart = cpuMicros();
  tally.start = performance.now();
}

async function phase(load, seconds) {
  const now = performance.now();
  const outstanding = () => inFlight.size + awaitingRetry.size;
  tally = {
    start: now,
    cpuAtStart: cpuMicros(),
    latencies: [],
    lastAt: now,
    refused: 0,
    duplicates: 0,
    bad_signatures: 0,
  };
  await load(now + seconds * 1000);
  const limit = performance.now() + flags.drain * 1000;
  while (outstanding() && performance.now() < limit) await sleep(10);

  const { start, cpuAtStart, latencies, lastAt, ...counted } = tally;
  const faults = { undelivered: outstanding(), ...counted };
  inFlight.clear();
  awaitingRetry.clear();
  if (Object.values(faults).some(Boolean) || (seconds && !latencies.length)) process.exitCode = 1;
  const sorted = Float64Array.from(latencies).sort();
  const quantile = (q) => Number((sorted[Math.floor(q * (sorted.length - 1))] ?? Number.NaN).toFixed(1));
  return {
    delivered: sorted.length,
    per_second: Math.round((sorted.length * 1000) / (lastAt - start)),
    p50_ms: quantile(0.5),
    p99_ms: quantile(0.99),
    cpu_us_each: Math.round((cpuMicros() - cpuAtStart) / sorted.length) || undefined,
    ...faults,
  };
}

/** Takes turns with `batch` in one process, since the machine drifts more between runs than the two differ. */
async function besideBatch() {
  const pairs = [];
  // The first pair only warms both up.
  for (let pair = 0; pair <= flags.pairs; pair++) {
    // What the source's server would put off until later must not slow `batch`.
    await source.tidy();
    level();
    const api = await phase(flatOut(batch), flags.seconds);
    const own = await phase(piled, flags.seconds);
    console.error(`pair ${pair}: batch ${JSON.stringify(api)}\n  ${flags.scenario} ${JSON.stringify(own)}`);
    if (pair) pairs.push({ own: own.per_second, api: api.per_second });
  }
  return {
    per_second: median(pairs.map(({ own }) => own)),
    batch_per_second: median(pairs.map(({ api }) => api)),
    of_batch: Number(median(pairs.map(({ own, api }) => own / api)).toFixed(2)),
  };
}

const keyPair = flags['tls-key'] && {
  key: readFileSync(flags['tls-key'], 'utf8'),
  cert: readFileSync(flags['tls-certificate'], 'utf8'),
  requestCert: flags['client-certificate'],
  rejectUnauthorized: false,
};
const listen = (onRequest) => receiver(onRequest, { delay: flags['receiver-delay'], keyPair });

async function addCredentials(options) {
  if (flags['client-certificate']) options.client_certificate = { certificate: keyPair.cert, private_key: keyPair.key };
  if (flags.oauth2) {
    const token = '{"access_token":"benchmark","token_type":"Bearer","expires_in":3600}';
    const url = await listen(() => `HTTP/1.1 200 OK\r\nContent-Length: ${token.length}\r\n\r\n${token}`);
    options.oauth2 = { token_url: url, client_id: 'benchmark', client_secret: 'benchmark' };
  }
}

async function hangingRestaurants() {
  const ids = await subscribe('stuck', hanging, 1, await listen(() => null));
  const { post } = connect(0);
  for (let seq = 0; seq < hanging * BACKLOG_EACH; seq += BATCH_SIZE) {
    if ((await batch.send(post, seq, ids)) !== 202) throw new Error('the backlog was refused');
  }
  await sleep(3000);
  return ids;
}

const source = await { outbox, kafka }[flags.scenario]?.();
const loads = { throughput: flatOut(single), batch: flatOut(batch), latency: paced, isolation: paced };
const load = source ? flatOut(sourced) : loads[flags.scenario];
if (!load) refuse(`unknown scenario ${flags.scenario}`);
await addCredentials(flags.options);
const healthy = await subscribe('ok', flags.restaurants, fanout, await listen(receive));
const warmup = await phase(load === paced ? flatOut(single) : load, flags.warmup);
if (process.exitCode) console.error(`measure: faults in the warm-up: ${JSON.stringify(warmup)}`);
const stuck = flags.scenario === 'isolation' ? await hangingRestaurants() : [];

const print = (figures) => console.log(JSON.stringify({ scenario: flags.scenario, ...figures, peak_mb: peakMb() }));

if (source && flags.piled) {
  print(await besideBatch());
} else {
  for (let period = 1; period <= (flags.soak || 1); period++) {
    const result = await phase(load, flags.seconds);
    print({ ...(flags.soak ? { period, database_mb: databaseMb() } : {}), ...result });
  }
}
process.exit();
