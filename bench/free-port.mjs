// Prints a loopback port that is free.
import { freePort } from './wire.mjs';

console.log(String(await freePort()));
