// What the sender takes of the machine. Memory and CPU come from /proc, so they are for Linux only.
import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { flags } from './flags.mjs';

const MICROS_PER_TICK = 10_000;
const MB = 1024 * 1024;

const proc = (file) =>
  flags.pid
    .map((pid) => `/proc/${pid}/${file}`)
    .filter(existsSync)
    .map((path) => readFileSync(path, 'utf8'));

/** The most resident memory that any one process has had. */
export function peakMb() {
  const kilobytes = proc('status').map((status) => Number(/^VmHWM:\s*(\d+)/m.exec(status)?.[1]));
  return kilobytes.length ? Math.round((Math.max(...kilobytes) * 1024) / MB) : undefined;
}

export function cpuMicros() {
  const ticks = proc('stat').flatMap((stat) => stat.split(') ').at(-1).split(' ').slice(11, 13));
  return ticks.reduce((sum, tick) => sum + tick * MICROS_PER_TICK, 0);
}

export function databaseMb() {
  const { database } = flags;
  if (!database) return undefined;
  const bytes = database.startsWith('postgresql:')
    ? Number(execFileSync('psql', ['-XAtc', 'select pg_database_size(current_database())', database]))
    : readdirSync(database).reduce((sum, name) => sum + statSync(join(database, name)).size, 0);
  return Math.round(bytes / MB);
}
