import { readdirSync, readFileSync } from 'node:fs';

const FENCED = /^( *)```(\w*)\n(.*?)^\1```$/gms;

export const manual = readdirSync('docs')
  .filter((name) => name.endsWith('.md'))
  .map((name) => `docs/${name}`);

export const pages = ['README.md', 'CONTRIBUTING.md', 'CHANGELOG.md', ...manual];

/** A page's fenced blocks, in order. */
export function blocksOf(page) {
  return Array.from(readFileSync(page, 'utf8').matchAll(FENCED), ([, , language, code]) => ({ page, language, code }));
}

export const proseOf = (page) => readFileSync(page, 'utf8').replace(FENCED, '');
