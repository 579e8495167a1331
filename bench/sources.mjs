// Publishers for the outbox and Kafka. Each resolves to a function that takes a batch of events. It waits only for room
// in the pipe: a message that the source never got shows as undelivered.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { refuse } from './flags.mjs';

const setting = (name) => process.env[name] ?? refuse(`this scenario needs ${name}`);

/** Resolves, once the program has printed something, to a function that writes to it. */
async function pipeTo(program, words, opening = '') {
  const child = spawn(program, words, { stdio: ['pipe', 'pipe', 'inherit'] });
  child.on('exit', () => refuse(`${program} ended`));
  child.stdin.write(opening);
  await once(child.stdout, 'data');
  child.stdout.pipe(process.stderr);
  return (text) => new Promise((resolve) => child.stdin.write(text, 'latin1', resolve));
}

export async function outbox() {
  const write = await pipeTo('psql', ['-XAtq', '-v', 'ON_ERROR_STOP=1', setting('VENI_OUTBOX_URL')], 'select 1;\n');
  return (events) => write(`insert into veni_outbox (message) values ('${events.join("'),('")}');\n`);
}

export async function kafka() {
  const java = process.env.JAVA_HOME ? `${process.env.JAVA_HOME}/bin/java` : 'java';
  const feeder = fileURLToPath(new URL('Feeder.java', import.meta.url));
  const write = await pipeTo(java, [
    `@${setting('BENCH_KAFKA_OPTIONS')}`,
    feeder,
    setting('VENI_KAFKA_SERVERS'),
    setting('VENI_KAFKA_TOPICS'),
  ]);
  return (events) => write(`${events.join('\n')}\n`);
}
