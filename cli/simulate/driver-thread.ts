import { parentPort, workerData } from 'node:worker_threads';
import { Driver } from './driver.ts';

/** Both of a driver's steps take one time, in epoch milliseconds. */
export interface Order {
  step: keyof Driver;
  time: number;
}

const driver = new Driver(workerData);
parentPort?.on('message', async ({ step, time }: Order) => parentPort?.postMessage(await driver[step](time)));
parentPort?.postMessage('ready');
