// One run of bench/once, for the scripts that compare several.
import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

/** The run's figures, or null if it was bad. */
export function runOnce(sender, flags, variables = {}) {
  const once = fileURLToPath(new URL('once', import.meta.url));
  const { status, signal, stdout } = spawnSync(once, [sender, ...flags], {
    encoding: 'utf8',
    env: { ...process.env, ...variables },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  if (signal || status > 1) process.exit(status ?? 130);
  const line = stdout.trim().split('\n').at(-1);
  console.error(`${sender} ${status ? 'FAILED ' : ''}${line}`);
  return status ? null : JSON.parse(line);
}

export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}
