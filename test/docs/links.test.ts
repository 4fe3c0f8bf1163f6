import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { manual, pages, proseOf } from './pages.ts';

function linksOf(page) {
  const targets = Array.from(proseOf(page).matchAll(/\]\(([^)\s]+)\)/g), ([, target]) => target);
  return targets
    .filter((target) => !URL.canParse(target))
    .map((target) => {
      const [path, anchor] = target.split('#');
      return { target, file: path ? join(dirname(page), path) : page, anchor };
    });
}

/** As GitHub makes them from headings. */
function anchorsOf(page) {
  return Array.from(proseOf(page).matchAll(/^#+ (.+)$/gm), ([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );
}

it('links every page of the manual from the README', () => {
  const linked = linksOf('README.md').map(({ file }) => file);

  expect(manual.filter((page) => !linked.includes(page))).toEqual([]);
});

describe.each(pages)('%s', (page) => {
  it('links only to files and headings that exist', () => {
    const broken = linksOf(page).filter(
      ({ file, anchor }) => !existsSync(file) || (anchor !== undefined && !anchorsOf(file).includes(anchor)),
    );

    expect(broken.map(({ target }) => target)).toEqual([]);
  });

  it('names only source files and npm scripts that exist', () => {
    const text = readFileSync(page, 'utf8');
    const { scripts } = JSON.parse(readFileSync('package.json', 'utf8'));
    const paths = text.match(/(?<=`)(cli|examples|functions|infra|scripts|shared|test|web)\/[\w./-]*(?=`)/g) ?? [];
    const named = text.match(/(?<=npm run )[\w:-]+/g) ?? [];

    expect(paths.filter((path) => !existsSync(path))).toEqual([]);
    expect(named.filter((script) => !Object.hasOwn(scripts, script))).toEqual([]);
  });

  it('names only calls that the API has', () => {
    const { paths } = JSON.parse(readFileSync('docs/openapi.json', 'utf8'));
    // The pages write a parameter as {name}, or as P for a pseudonym.
    const shapeOf = (path) => path.replace(/^E/, '/v1/experiments/{id}').replace(/\{\w+\}|\bP\b/g, '*');
    const calls = Object.entries(paths).flatMap(([path, methods]) =>
      Object.keys(methods).map((method) => `${method.toUpperCase()} ${shapeOf(path)}`),
    );
    const named = Array.from(
      proseOf(page).matchAll(/`(GET|POST|PUT|PATCH|DELETE) ((?:E\b|\/v1)[^`?]*)/g),
      ([, method, path]) => `${method} ${shapeOf(path)}`,
    );

    expect(named.filter((call) => !calls.includes(call))).toEqual([]);
  });
});
