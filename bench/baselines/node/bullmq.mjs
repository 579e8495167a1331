// BullMQ on Redis. With appendfsync always, Redis replies only after it has synced the job.
import { Queue, Worker } from 'bullmq';
import { deliver, MAX_ATTEMPTS, serve } from './front.mjs';

const concurrency = Number(process.env.CONCURRENCY ?? 300);
const connection = { host: '127.0.0.1', port: Number(process.env.REDIS_PORT) };

const queue = new Queue('webhooks', {
  connection,
  defaultJobOptions: { attempts: MAX_ATTEMPTS, backoff: { type: 'exponential', delay: 5000 }, removeOnComplete: true },
});
const worker = new Worker('webhooks', (job) => deliver(job.data), { connection, concurrency });
worker.on('error', console.error);
await Promise.all([queue.waitUntilReady(), worker.waitUntilReady()]);

serve((jobs) =>
  jobs.length === 1 ? queue.add('deliver', jobs[0]) : queue.addBulk(jobs.map((data) => ({ name: 'deliver', data }))),
);
