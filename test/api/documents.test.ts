import { readFileSync } from 'node:fs';
import { openApiDocument } from '../../scripts/openapi.ts';
import { limits, ratesPerMinute } from '../../shared/domain/limits.ts';

it('keeps docs/openapi.json equal to the contract (npm run generate writes it)', () => {
  const written = readFileSync('docs/openapi.json', 'utf8');

  expect(JSON.stringify(JSON.parse(written))).toBe(JSON.stringify(openApiDocument()));
});

it('documents every limit with its value', () => {
  const rows = readFileSync('docs/limits.md', 'utf8').matchAll(/^\|.*\| ([\d,]+) +\| `(\w+)` +\|$/gm);

  const documented = Object.fromEntries(
    Array.from(rows, ([, value, name]) => [name, Number(value.replaceAll(',', ''))]),
  );

  expect(documented).toEqual({ ...limits, ...ratesPerMinute });
});
