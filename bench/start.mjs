#!/usr/bin/env node
// Times the start of the product, on a database that it has opened before, beside that of a bare Vert.x server.
import { execFileSync } from 'node:child_process';
import { delimiter } from 'node:path';
import { inProject, restart, scratch } from './process.mjs';

const ROUNDS = 7;
const jar = inProject('target/veni.jar');
const jdk = process.env.JAVA_HOME ? `${process.env.JAVA_HOME}/bin/` : '';

execFileSync(inProject('veni'), ['--version']);
execFileSync(`${jdk}javac`, ['-cp', jar, '-d', scratch, inProject('bench/baselines/bare/Bare.java')]);
const first = await restart();
const [ours, bare] = [[], []];
for (let round = 0; round < ROUNDS; round++) {
  bare.push(await restart([`${jdk}java`, '-XX:+UseSerialGC', '-cp', scratch + delimiter + jar, 'Bare']));
  ours.push(await restart());
}
const [product, vertx] = [ours, bare].map((times) => times.sort((a, b) => a - b)[ROUNDS >> 1]);
console.log(JSON.stringify({ first_ms: first, ms: product, bare_ms: vertx, ratio: +(product / vertx).toFixed(2) }));
process.exit();
