// Graphile Worker on PostgreSQL (found through the PG* variables), with its batching turned on.
import { Logger, makeWorkerUtils, run } from 'graphile-worker';
import { deliver, MAX_ATTEMPTS, serve } from './front.mjs';

const concurrency = Number(process.env.CONCURRENCY ?? 1000);
const options = {
  // The default logger prints a line for every job.
  logger: new Logger(() => (level, message) => {
    if (level === 'error') console.error(message);
  }),
  preset: {
    worker: {
      concurrentJobs: concurrency,
      maxPoolSize: Number(process.env.POOL ?? 10),
      localQueue: { size: Math.max(500, concurrency + 1) },
      completeJobBatchDelay: 0,
      failJobBatchDelay: 0,
    },
  },
};
await run({ ...options, taskList: { deliver } });
const producer = await makeWorkerUtils(options);

serve((jobs) =>
  producer.addJobs(jobs.map((payload) => ({ identifier: 'deliver', payload, maxAttempts: MAX_ATTEMPTS }))),
);
