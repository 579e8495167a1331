#!/usr/bin/env node
// Piles deliveries up on a 256 MB heap and restarts; then times other restaurants' events while the pile is worked on.
import { setTimeout as sleep } from 'node:timers/promises';
import { flags, refuse } from './flags.mjs';
import { restart } from './process.mjs';
import { api, subscribe, subscriptions } from './setup.mjs';
import { peakMb } from './usage.mjs';
import { ACCEPT, connection, receiver } from './wire.mjs';

const BATCH_SIZE = 500;
const note = 'x'.repeat(flags.bytes - 30);
const sentAt = new Map();
let [nextSeq, latencies, piledArrived] = [0, [], 0];

const event = (owner, data) => `{"event":"order.created","restaurant_id":"${owner}","data":{${data},"note":"${note}"}}`;
const connect = () => connection(flags.port[0], flags.token);
const report = (step, figures) => console.log(JSON.stringify({ step, ...figures, peak_mb: peakMb() }));

const origin = await receiver((_, body) => {
  const seq = /"seq":(\d+)/.exec(body)?.[1];
  if (seq === undefined) piledArrived++;
  else latencies.push(performance.now() - sentAt.get(Number(seq)));
  return ACCEPT;
}, {});

async function until(condition) {
  while (!(await condition())) await sleep(100);
}

/** Does the work while the others get events at a fixed rate, and reports how long those took to arrive. */
async function beside(others, step, work) {
  const lines = Array.from({ length: 32 }, connect);
  const [start, first] = [performance.now(), nextSeq];
  latencies = [];
  let seconds;
  const done = work().finally(() => {
    seconds = +((performance.now() - start) / 1000).toFixed(1);
  });
  const replies = [];
  for (; seconds === undefined; await sleep(1)) {
    for (; start + ((nextSeq - first) * 1000) / flags.rate <= performance.now(); nextSeq++) {
      sentAt.set(nextSeq, performance.now());
      const body = event(others[nextSeq % others.length], `"seq":${nextSeq}`);
      replies.push(lines[nextSeq % lines.length].post('/api/v1/events', body));
    }
  }
  await done;
  if ((await Promise.all(replies)).some((status) => status !== 202)) throw new Error('an event was refused');
  await until(() => latencies.length >= replies.length);
  for (const line of lines) line.close();
  const sorted = Float64Array.from(latencies).sort();
  const quantile = (q) => +sorted[Math.floor(q * (sorted.length - 1))].toFixed(1);
  report(step, { seconds, p50_ms: quantile(0.5), p99_ms: quantile(0.99) });
}

/** Resolves to the API paths of subscriptions, each held back by a rate limit, that have this many waiting in all. */
async function pile(count, restaurants, each) {
  const owners = await subscribe('pile', restaurants, each, origin);
  const paths = [...subscriptions.values()].slice(-restaurants * each).map(({ path }) => path);
  for (const path of paths) await api('PATCH', path, { rate_limit: 1 });
  let made = 0;
  const publish = async () => {
    const { post, close } = connect();
    while (made * each < count) {
      const events = Array.from({ length: BATCH_SIZE }, () => event(owners[made++ % restaurants], '"piled":1'));
      if ((await post('/api/v1/events/batch', `{"events":[${events}]}`)) !== 202)
        throw new Error('a batch was refused');
    }
    close();
  };
  await Promise.all([publish(), publish()]);
  return paths;
}

const noneWaits = async (path) => (await api('GET', `${path}/deliveries?status=pending&limit=1`)).items.length === 0;
const unlimit = (path) => api('PATCH', path, { rate_limit: null });

async function backlog() {
  const paths = await pile(2 * flags.deliveries, flags.restaurants, 1);
  return async (others) => {
    await beside(others, 'drain', async () => {
      for (const path of paths) await unlimit(path);
      await until(() => piledArrived >= 2 * flags.deliveries);
    });
  };
}

async function switches() {
  const [replayed, deleted] = await pile(2 * flags.deliveries, 1, 2);
  return async (others) => {
    await beside(others, 'disable', async () => {
      await api('POST', `${replayed}/disable`);
      await until(() => noneWaits(replayed));
    });
    await beside(others, 'delete', async () => {
      await api('DELETE', deleted);
      await until(() => noneWaits(''));
    });
    await unlimit(replayed);
    await beside(others, 'replay', async () => {
      const before = piledArrived;
      const { replayed: count } = await api('POST', `${replayed}/enable`, { replay: true });
      await until(() => piledArrived >= before + count);
    });
  };
}

const prepare = { backlog, switches }[flags.scenario] ?? refuse('--scenario takes backlog or switches');
process.env.JAVA_OPTS = `-Xmx256m ${process.env.JAVA_OPTS ?? ''}`;
await restart();
const emptyMs = await restart();
const others = await subscribe('ok', flags.restaurants, 1, origin);
const work = await prepare();
report('restart', { empty_ms: emptyMs, piled_ms: await restart() });
await beside(others, 'warm-up', () => sleep(flags.warmup * 1000));
await beside(others, 'calm', () => sleep(flags.seconds * 1000));
await work(others);
process.exit();
