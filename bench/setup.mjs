// Makes the restaurants and subscriptions that a run publishes to.
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import { flags } from './flags.mjs';

const CALLS_AT_ONCE = 64;
const run = randomBytes(4).toString('hex');

/** Each subscription by its URL's path: its secret, its path in the API, and its place among its restaurant's subscriptions. */
export const subscriptions = new Map();

export async function api(method, path, body) {
  const headers = { authorization: `Bearer ${flags.token}`, 'content-type': 'application/json' };
  const call = request(`http://127.0.0.1:${flags.port[0]}/api/v1${path}`, { method, headers });
  const [response] = await once(call.end(JSON.stringify(body)), 'response');
  const reply = await text(response);
  if (response.statusCode >= 300) throw new Error(`${method} ${path}: ${response.statusCode} ${reply}`);
  return reply && JSON.parse(reply);
}

/** Resolves to the ids of `count` new restaurants, each with `each` subscriptions at the origin. */
export async function subscribe(prefix, count, each, origin) {
  const ids = Array.from({ length: count }, (_, i) => `${prefix}-${run}-${i}`);
  const todo = ids.values();
  const work = async () => {
    for (const id of todo) {
      await api('PUT', `/restaurants/${id}`, { name: id });
      for (let place = 0; place < each; place++) {
        const path = place ? `/${id}/${place}` : `/${id}`;
        const wanted = { url: origin + path, events: ['order.created'], ...flags.options };
        const made = await api('POST', `/restaurants/${id}/webhooks`, wanted);
        subscriptions.set(path, { secret: made.secret, place, path: `/restaurants/${id}/webhooks/${made.id}` });
      }
    }
  };
  await Promise.all(Array.from({ length: CALLS_AT_ONCE }, work));

  return ids;
}
