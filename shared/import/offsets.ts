import { DAY_MS, HOUR_MS, MINUTE_MS } from '../domain/limits.ts';
import { isTimeZone, zoneNamed } from '../domain/schedule/zone.ts';
import type { WrittenTime } from './dates.ts';
import { badCell, FileError, quote } from './file-error.ts';
import type { ImportOptions } from './options.ts';

/** By hours ahead of UTC. BST, CST, IST and AST are left out: each names several zones. */
const ABBREVIATIONS: [number, string][] = [
  [-10, 'HST'],
  [-9, 'AKST'],
  [-8, 'AKDT PST'],
  [-7, 'MST PDT'],
  [-6, 'MDT'],
  [-5, 'CDT EST'],
  [-4, 'EDT'],
  [-3, 'ADT'],
  [0, 'GMT UTC WET Z'],
  [1, 'CET MEZ WAT WEST'],
  [2, 'CAT CEST EET MESZ SAST'],
  [3, 'EAT EEST IDT MSK'],
  [5, 'PKT'],
  [8, 'AWST HKT SGT'],
  [9, 'JST KST'],
  [9.5, 'ACST'],
  [10, 'AEST'],
  [10.5, 'ACDT'],
  [11, 'AEDT'],
  [12, 'NZST'],
  [13, 'NZDT'],
];

const OFFSET = /^(?:UTC|GMT)?([+-])(1[0-4]|0?\d)(?::?([0-5]\d))?(?:\s*[[(].*)?$/i;

/** Milliseconds ahead of UTC, from text such as `+01:00`, `+03` or `GMT-5`. */
function parseOffset(text: string): number | undefined {
  const [, sign, hours, minutes = 0] = OFFSET.exec(text) ?? [];
  if (!sign) return undefined;
  return (sign === '-' ? -1 : 1) * (Number(hours) * HOUR_MS + Number(minutes) * MINUTE_MS);
}

export function offsetOfClock(timeZone: string, clockMs: number): number {
  const day = Math.floor(clockMs / DAY_MS);
  const minutes = Math.floor((clockMs - day * DAY_MS) / MINUTE_MS);
  return day * DAY_MS + minutes * MINUTE_MS - zoneNamed(timeZone).instantOf(day, minutes);
}

/** Turns what follows a time into milliseconds ahead of UTC. */
export function offsetReader({ timeZone, zoneNames = [] }: ImportOptions): (time: WrittenTime) => number {
  if (timeZone !== undefined && !isTimeZone(timeZone)) {
    const fix = { option: 'timeZone', example: 'Europe/Amsterdam' } as const;
    throw new FileError({ message: `There is no time zone named ${quote(timeZone)}.`, fix });
  }
  const named = new Map([
    ...ABBREVIATIONS.flatMap(([hours, names]) => names.split(' ').map((name) => [name, hours * HOUR_MS] as const)),
    ...zoneNames.map(parseZoneName),
  ]);

  return ({ clockMs, zone }) => {
    const name = zone.replace(/^[[(](.*)[\])]$/, '$1');
    const offset = named.get(name.toUpperCase()) ?? parseOffset(name);
    if (offset !== undefined) return offset;
    if (name.includes('/') && isTimeZone(name)) return offsetOfClock(name, clockMs);
    const cause = 'is an unknown zone name, or stands for several zones. --time-zone covers only times that name none.';
    throw badCell(name, cause, { option: 'zoneNames', example: `${/^[a-z]{1,6}$/i.test(name) ? name : 'IST'}=+05:30` });
  };
}

function parseZoneName(entry: string): [string, number] {
  const [name = '', text = ''] = entry.split('=').map((part) => part.trim());
  const offset = parseOffset(text);
  if (offset !== undefined) return [name.toUpperCase(), offset];
  throw badCell(entry, 'is not a name with its offset.', { option: 'zoneNames', example: 'IST=+05:30' });
}
