// Runs each sender once a round, turn about, so that a machine that drifts treats them all alike.
import { median, runOnce } from './runs.mjs';

const PRODUCT = ['sqlite', 'postgres'];
const BASELINES = ['bullmq', 'graphile-worker', 'db-scheduler'];
const PACED = ['latency', 'isolation'];
const SOURCES = ['outbox', 'kafka'];
const SCENARIOS = ['throughput', 'batch', ...SOURCES, ...PACED];

function refuse(message) {
  console.error(`run: ${message}; see bench/README.md`);
  process.exit(2);
}

const passedOn = process.argv.slice(2).flatMap((word) => /^(--[a-z-]+)=(.*)$/s.exec(word)?.slice(1) ?? word);

/** Removes one of our own flags from those that go to each run. */
function take(flag, fallback) {
  const at = passedOn.indexOf(flag);
  return at < 0 ? fallback : (passedOn.splice(at, 2)[1] ?? refuse(`${flag} needs a value`));
}

function choice(flag, known) {
  const chosen = take(flag, known.join()).split(',');
  if (chosen.some((name) => !known.includes(name))) refuse(`${flag} takes a list out of ${known}`);
  return chosen;
}

function report(scenario, runsBySender) {
  const paced = PACED.includes(scenario);
  const figure = paced ? 'p99_ms' : 'per_second';
  const rows = [...runsBySender].map(([sender, runs]) => {
    const good = runs.filter(Boolean);
    return { sender, good, of: (field) => median(good.map((run) => run[field])) };
  });
  const rivals = rows.filter((row) => BASELINES.includes(row.sender) && row.good.length).map((row) => row.of(figure));
  const best = paced ? Math.min(...rivals) : Math.max(...rivals);
  const show = (value, digits, unit = '') => (Number.isFinite(value) ? value.toFixed(digits) + unit : '-');

  console.log(`\n### ${scenario}\n`);
  const ratio = paced ? 'p99 / best baseline' : 'Rate / best baseline';
  console.log(`| Sender | Good runs | Per second | p50 ms | p99 ms | ${ratio} | Peak MB |\n|${'---|'.repeat(7)}`);
  for (const { sender, good, of } of rows) {
    const ours = PRODUCT.includes(sender) && good.length > 0;
    const cells = [
      sender,
      `${good.length} of ${rounds}`,
      show(of('per_second'), 0),
      show(of('p50_ms'), 1),
      show(of('p99_ms'), 1),
      ours && rivals.length ? show(of(figure) / best, 2, 'x') : '-',
      ours ? show(Math.max(...good.map((run) => run.peak_mb)), 0) : '-',
    ];
    console.log(`| ${cells.join(' | ')} |`);
  }
}

if (passedOn.includes('--help') || passedOn.includes('--scenario')) {
  refuse('usage: bench/run [--scenarios A,B] [--senders A,B] [--rounds N] [flags for each run]');
}
const scenarios = choice('--scenarios', SCENARIOS);
const senders = choice('--senders', [...PRODUCT, ...BASELINES]);
const rounds = Number(take('--rounds', '3'));
if (!Number.isInteger(rounds) || rounds < 1) refuse('--rounds takes a whole number from 1');

for (const scenario of scenarios) {
  const able = senders.filter((sender) => PRODUCT.includes(sender) || !SOURCES.includes(scenario));
  const runs = new Map(able.map((sender) => [sender, []]));
  for (let round = 0; round < rounds; round++) {
    for (const sender of able) runs.get(sender).push(runOnce(sender, ['--scenario', scenario, ...passedOn]));
  }
  report(scenario, runs);
  if (PRODUCT.some((sender) => runs.get(sender)?.includes(null))) process.exitCode = 1;
}
