import { afterAll, afterEach, beforeAll, expect } from '@jest/globals';
import type { Browser, BrowserContext, BrowserContextOptions, Page } from 'playwright-core';
import { Client } from '../../../shared/client/http.ts';
import { launchChromium } from './chromium.ts';
import { type Runner, startRunner } from './runner.ts';

const screens = {
  phone: { viewport: { width: 390, height: 844 }, isMobile: true, hasTouch: true },
  desktop: { viewport: { width: 1440, height: 900 } },
} satisfies Record<string, BrowserContextOptions>;

/** The first start builds the functions and the pages. */
const START_MS = 300_000;
const STEP_MS = 30_000;

export interface Site {
  readonly url: string;
  /** The API, as the person with this address. */
  client(email: string): Promise<Client>;
  /** A blank page in a browser profile of its own. `page.goto` takes paths. */
  open(screen: keyof typeof screens, options?: BrowserContextOptions): Promise<Page>;
}

/** A test fails if one of its pages throws, breaks the content security policy or calls another host. */
function watch(context: BrowserContext, faults: string[]): void {
  context.on('weberror', (error) => faults.push(`Uncaught: ${error.error().stack}`));
  context.on('console', (message) => {
    if (message.text().includes('Content Security Policy')) faults.push(message.text());
  });
  context.on('request', (request) => {
    const { protocol, hostname } = new URL(request.url());
    if (protocol.startsWith('http') && hostname !== '127.0.0.1') faults.push(`Third party: ${request.url()}`);
  });
}

/** The real local runner and one Chromium, for the tests of a file. */
export function useSite(): Site {
  let runner: Runner;
  let browser: Browser;
  const faults: string[] = [];

  beforeAll(async () => {
    runner = await startRunner();
    browser = await launchChromium();
  }, START_MS);

  afterEach(async () => {
    await Promise.all(browser.contexts().map((context) => context.close()));
    expect(faults.splice(0)).toEqual([]);
  });

  afterAll(() => Promise.all([browser?.close(), runner?.stop()]));

  return {
    get url(): string {
      return runner.url;
    },
    async client(email: string): Promise<Client> {
      const response = await fetch(`${runner.url}/dev/token`, { method: 'POST', body: JSON.stringify({ email }) });
      const { token } = await response.json();
      return new Client({ url: runner.url, token });
    },
    async open(screen, options): Promise<Page> {
      const defaults = { baseURL: runner.url, reducedMotion: 'reduce', timezoneId: 'Europe/Amsterdam' } as const;
      const context = await browser.newContext({ ...defaults, ...screens[screen], ...options });
      context.setDefaultTimeout(STEP_MS);
      watch(context, faults);
      return context.newPage();
    },
  };
}

/** From a page that shows a "Sign in" button, through the local issuer and back. */
export async function signIn(page: Page, email: string): Promise<void> {
  await page.getByRole('button', { name: /^Sign in/ }).click();
  await page.getByLabel('E-mail address').fill(email);
  await page.getByRole('button', { name: 'Sign in' }).click();
  await page.waitForURL((url) => !url.pathname.startsWith('/dev/') && url.search === '');
}
