#!/usr/bin/env node
// Runs other shapes of load turn about with the plain one, and prints each as a share of it. See README.md.
import { parseArgs } from 'node:util';
import { median, runOnce } from './runs.mjs';

const option = (fields) => ['--options', JSON.stringify(fields)];
const SHAPES = {
  plain: [],
  https: ['--https'],
  subscriptions: ['--restaurants', '50000'],
  fanout: ['--fanout', '50'],
  ordered: [...option({ ordered: true }), '--ordering-keys', '100'],
  small: ['--bytes', '200'],
  large: ['--bytes', '500000'],
  busy: ['--restaurants', '1'],
  slow: ['--receiver-delay', '200'],
  failing: ['--failing', '0.1'],
  filter: option({ filter: 'data.seq >= 0' }),
  rate_limit: option({ rate_limit: 10_000 }),
  max_concurrency: option({ max_concurrency: 8 }),
  timeout_seconds: option({ timeout_seconds: 30 }),
  auto_recover: option({ auto_recover: true }),
  standard_webhooks: option({ standard_webhooks: true }),
  headers: option({ headers: { 'X-Api-Key': 'benchmark' } }),
  oauth2: ['--oauth2'],
  client_certificate: ['--https', '--client-certificate'],
};
// A retry that waited its usual ten seconds would fall outside the run.
const VARIABLES = { VENI_RETRY_FAST: '1s,1s' };

const text = (fallback) => ({ type: 'string', default: fallback });
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { sender: text('sqlite'), rounds: text('3'), warmup: text('15'), seconds: text('15') },
});
const names = new Set(['plain', ...(positionals.length ? positionals : Object.keys(SHAPES))]);
const runs = new Map([...names].map((name) => [name, []]));
if ([...names].some((name) => !(name in SHAPES))) throw new Error(`the shapes are ${Object.keys(SHAPES).join(', ')}`);

for (let round = 0; round < values.rounds; round++) {
  for (const name of names) {
    const flags = [...SHAPES[name], '--warmup', values.warmup, '--seconds', values.seconds];
    runs.get(name).push(runOnce(values.sender, flags, VARIABLES) ?? process.exit(1));
  }
}

const of = (name, field) => median(runs.get(name).map((run) => run[field]));
console.log('| Shape | Per second | Of plain | p99 ms | Peak MB |\n|---|--:|--:|--:|--:|');
for (const name of names) {
  const share = Math.round((100 * of(name, 'per_second')) / of('plain', 'per_second'));
  console.log(`| ${name} | ${of(name, 'per_second')} | ${share}% | ${of(name, 'p99_ms')} | ${of(name, 'peak_mb')} |`);
}
