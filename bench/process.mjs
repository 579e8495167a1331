// Starts a server again and again on one port and one scratch folder, and times how long it takes to be ready.
import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { get } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { flags } from './flags.mjs';
import { freePort } from './wire.mjs';

export const inProject = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));
export const scratch = mkdtempSync(join(tmpdir(), 'veni-bench.'));
flags.port = [await freePort()];
flags.token = randomBytes(24).toString('hex');

// No VENI_ variable passes through: a benchmark must never reach a real database or take real messages.
const { PGUSER, PGHOST, PGPORT, PGDATABASE, BENCH_HAS_POSTGRES } = process.env;
for (const name of Object.keys(process.env)) if (name.startsWith('VENI_')) delete process.env[name];
const settings = {
  ...(BENCH_HAS_POSTGRES && { VENI_DATABASE_URL: `postgresql://${PGUSER}@${PGHOST}:${PGPORT}/${PGDATABASE}` }),
  VENI_PORT: flags.port[0],
  VENI_DATA_DIR: join(scratch, 'data'),
  VENI_ADMIN_TOKEN: flags.token,
  VENI_ENCRYPTION_KEY: randomBytes(32).toString('base64'),
  VENI_EGRESS_ALLOW: '127.0.0.0/8,::1/128',
  VENI_ALLOW_HTTP: 'true',
  VENI_LOG_LEVEL: 'warn',
};

let server;
process.on('SIGINT', () => process.exit(130));
process.on('exit', () => {
  server?.kill('SIGKILL');
  rmSync(scratch, { recursive: true, force: true });
});

const ready = () =>
  new Promise((resolve) => {
    get({ host: '127.0.0.1', port: flags.port[0], path: '/readyz', agent: false }, (response) =>
      resolve(response.resume().statusCode === 200),
    ).on('error', () => resolve(false));
  });

/** Stops the last server, starts this one, and resolves to the milliseconds until it answered /readyz. */
export async function restart(command = [inProject('veni'), 'serve']) {
  if (server?.kill()) await once(server, 'exit');
  const started = performance.now();
  server = spawn(command[0], command.slice(1), {
    env: { ...process.env, ...settings },
    stdio: ['ignore', 'inherit', 'inherit'],
  });
  flags.pid = [server.pid];
  while (!(await ready())) {
    if (server.exitCode !== null) throw new Error(`${command[0]} did not start`);
    await sleep(10);
  }
  return Math.round(performance.now() - started);
}
