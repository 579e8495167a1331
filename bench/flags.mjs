// The flags of measure.mjs, which README.md explains.
import { parseArgs } from 'node:util';

const NUMBERS = {
  restaurants: 100,
  bytes: 1024,
  connections: 128,
  rate: 300,
  hanging: 1000,
  warmup: 15,
  seconds: undefined,
  drain: 90,
  'ordering-keys': 0,
  fanout: 1,
  'receiver-delay': 0,
  failing: 0,
  soak: 0,
  piled: 0,
  pairs: 5,
  deliveries: 1_000_000,
};

function read() {
  const { values } = parseArgs({
    options: {
      ...Object.fromEntries(Object.keys(NUMBERS).map((name) => [name, { type: 'string' }])),
      scenario: { type: 'string', default: 'throughput' },
      options: { type: 'string', default: '{}' },
      token: { type: 'string', default: process.env.VENI_ADMIN_TOKEN ?? '' },
      port: { type: 'string', multiple: true, default: ['8080'] },
      pid: { type: 'string', multiple: true, default: [] },
      database: { type: 'string' },
      oauth2: { type: 'boolean' },
      'client-certificate': { type: 'boolean' },
      'tls-key': { type: 'string' },
      'tls-certificate': { type: 'string' },
    },
  });
  const flags = { ...values, options: JSON.parse(values.options), port: values.port.map(Number) };
  for (const [name, fallback] of Object.entries(NUMBERS)) {
    flags[name] = name in values ? Number(values[name]) : fallback;
    if (name in values && !(flags[name] >= 0)) throw new Error(`--${name} takes a number from 0`);
  }
  if (flags.piled && (flags.soak || !flags.pairs)) throw new Error('--piled needs a pair or more, and no --soak');
  flags.seconds ??= flags.soak ? 60 : 15;
  return flags;
}

export function refuse(message) {
  console.error(`measure: ${message}; see bench/README.md`);
  process.exit(2);
}

export const flags = await Promise.resolve()
  .then(read)
  .catch((error) => refuse(error.message));
