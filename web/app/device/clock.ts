import { useEffect, useState } from 'react';
import { SECOND_MS } from '../../../shared/domain/limits.ts';
import { device } from './device.ts';

const TICK_MS = 5 * SECOND_MS;

/** By the server's clock, so that a phone that is set wrong neither misses prompts nor misdates answers. */
export function now(): number {
  return Date.now() + (device.get().clockOffsetMs ?? 0);
}

export function deviceZone(): string {
  return Intl.DateTimeFormat().resolvedOptions().timeZone;
}

/** The time, in a component that renders again as it passes. */
export function useNow(): number {
  const [, setTick] = useState(0);
  useEffect(() => {
    const tick = (): void => setTick(Date.now());
    const timer = setInterval(tick, TICK_MS);
    document.addEventListener('visibilitychange', tick);
    return () => {
      clearInterval(timer);
      document.removeEventListener('visibilitychange', tick);
    };
  }, []);
  return now();
}
