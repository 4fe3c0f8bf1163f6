import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { type Browser, chromium } from 'playwright-core';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];

/** These stop Chromium's own calls home, so that a test talks to loopback only. */
const QUIET = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--no-first-run',
  '--disable-quic',
];

/** A made-up microphone, for audio questions. */
const FAKE_DEVICES = ['--use-fake-device-for-media-stream'];

export function launchChromium(): Promise<Browser> {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const executablePath = NAMES.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  if (!executablePath) throw new Error(`The browser tests need one of these on PATH: ${NAMES.join(', ')}`);
  return chromium.launch({ executablePath, args: [...QUIET, ...FAKE_DEVICES] });
}
