// Publishers for the outbox and Kafka. `send` takes a batch of events and waits only for room in the pipe: a message
// that the source never got shows as undelivered. What is sent between `begin` and `commit` appears all at once.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { refuse } from './flags.mjs';

const setting = (name) => process.env[name] ?? refuse(`this scenario needs ${name}`);

/** `words` are what the program is told; it prints something once it is ready, and after each commit. */
async function pipeTo(program, options, words) {
  const child = spawn(program, options, { stdio: ['pipe', 'pipe', 'inherit'] });
  child.on('exit', () => refuse(`${program} ended`));
  const write = (text) => new Promise((resolve) => child.stdin.write(text, 'latin1', resolve));
  const ask = (text) => Promise.all([once(child.stdout, 'data'), write(text)]);
  await ask(words.opening);
  return {
    send: (events) => write(words.batch(events)),
    begin: () => write(words.begin),
    commit: () => ask(words.commit),
    tidy: () => (words.tidy ? ask(words.tidy) : undefined),
  };
}

export const outbox = () =>
  pipeTo('psql', ['-XAtq', '-v', 'ON_ERROR_STOP=1', setting('VENI_OUTBOX_URL')], {
    opening: 'select 1;\n',
    batch: (events) => `insert into veni_outbox (message) values ('${events.join("'),('")}');\n`,
    begin: 'begin;\n',
    commit: 'commit; select 1;\n',
    tidy: 'truncate veni_outbox; select 1;\n',
  });

export function kafka() {
  const java = process.env.JAVA_HOME ? `${process.env.JAVA_HOME}/bin/java` : 'java';
  const feeder = fileURLToPath(new URL('Feeder.java', import.meta.url));
  const options = [
    `@${setting('BENCH_KAFKA_OPTIONS')}`,
    feeder,
    setting('VENI_KAFKA_SERVERS'),
    setting('VENI_KAFKA_TOPICS'),
  ];
  const batch = (events) => `${events.join('\n')}\n`;
  return pipeTo(java, options, { opening: '', batch, begin: 'begin\n', commit: 'commit\n' });
}
