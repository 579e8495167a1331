// What the Node senders share: the HTTP API in front of a queue, and the signed POST behind it.
// Subscriptions live in memory and nobody is authenticated, which favours the baselines.
import { createHmac, randomBytes, randomUUID } from 'node:crypto';
import { createServer } from 'node:http';
import { Agent } from 'undici';

export const MAX_ATTEMPTS = 10;
const TIMEOUT_MS = 10_000;

const webhooks = new Map(); // webhook id -> { id, url, events, secret }
const restaurants = new Map(); // restaurant id -> its webhooks
const agent = new Agent({ connectTimeout: TIMEOUT_MS, headersTimeout: TIMEOUT_MS, bodyTimeout: TIMEOUT_MS });

/** Makes one attempt at a job. Throws unless the receiver answers 2xx, so that the queue retries. */
export async function deliver({ webhook, body }) {
  const { url, secret } = webhooks.get(webhook);
  const timestamp = String(Math.floor(Date.now() / 1000));
  const signature = createHmac('sha256', secret).update(`${timestamp}.${body}`).digest('hex');
  const response = await agent.request({
    origin: url.origin,
    path: url.pathname + url.search,
    method: 'POST',
    body,
    headers: {
      'content-type': 'application/json',
      'x-veni-timestamp': timestamp,
      'x-veni-signature': `v1,${signature}`,
    },
  });
  await response.body.dump();
  if (response.statusCode >= 300) throw new Error(`receiver answered ${response.statusCode}`);
}

/** One job for each webhook that wants the event. */
function jobsFor({ event, restaurant_id, data }) {
  const body = JSON.stringify({ id: randomUUID(), event, occurred_at: new Date().toISOString(), data });
  return (restaurants.get(restaurant_id) ?? [])
    .filter((hook) => hook.events.includes(event))
    .map((hook) => ({ webhook: hook.id, body }));
}

async function route(enqueue, method, path, input) {
  if (method === 'POST' && (path === '/api/v1/events' || path === '/api/v1/events/batch')) {
    const jobs = path.endsWith('/batch') ? input.events.flatMap(jobsFor) : jobsFor(input);
    if (jobs.length) await enqueue(jobs);
    return [202, { deliveries: jobs.length }];
  }
  const [, id, child] = /^\/api\/v1\/restaurants\/([^/]+)(\/webhooks)?$/.exec(path) ?? [];
  if (method === 'PUT' && id && !child) {
    if (!restaurants.has(id)) restaurants.set(id, []);
    return [200, { id }];
  }
  if (method === 'POST' && child && restaurants.has(id)) {
    const hook = {
      id: randomUUID(),
      url: new URL(input.url),
      events: input.events,
      secret: randomBytes(24).toString('hex'),
    };
    webhooks.set(hook.id, hook);
    restaurants.get(id).push(hook);
    return [201, hook];
  }
  return [404, { error: 'not found' }];
}

/** Group commit: jobs that arrive while one write is running share the next write. */
function grouped(write) {
  const waiting = [];
  let last = Promise.resolve();
  const flush = () => write(waiting.splice(0));
  return (jobs) => {
    if (!waiting.length) last = last.then(flush, flush);
    waiting.push(...jobs);
    return last;
  };
}

/** Serves the API on $PORT. write(jobs) must resolve only once the jobs are on disk. */
export function serve(write) {
  const enqueue = process.env.GROUP_COMMIT === '0' ? write : grouped(write);
  const server = createServer({ keepAliveTimeout: 300_000 }, (request, response) => {
    const chunks = [];
    request
      .on('data', (chunk) => chunks.push(chunk))
      .on('end', async () => {
        let status, reply;
        try {
          [status, reply] = await route(enqueue, request.method, request.url, JSON.parse(Buffer.concat(chunks)));
        } catch (error) {
          [status, reply] = [error instanceof SyntaxError ? 400 : 500, { error: error.message }];
        }
        const text = JSON.stringify(reply);
        response
          .writeHead(status, { 'content-type': 'application/json', 'content-length': Buffer.byteLength(text) })
          .end(text);
      });
  });
  server.listen(Number(process.env.PORT), '127.0.0.1');
}
