import { expect } from '@jest/globals';
import axe from 'axe-core';
import type { Page } from 'playwright-core';

/** axe finds nothing serious or critical on the page as it is now, and the page is no wider than the screen. */
export async function expectAccessible(page: Page): Promise<void> {
  // Text that is still fading in would fail the contrast rule.
  await page.waitForFunction(() => !document.getAnimations().some((each) => each instanceof CSSTransition));
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate<axe.AxeResults>('axe.run({ resultTypes: ["violations"] })');

  const serious = violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html}\n${failureSummary}`));
  expect(serious).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(page.viewportSize()?.width);
}
