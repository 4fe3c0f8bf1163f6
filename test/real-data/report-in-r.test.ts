import { execFile } from 'node:child_process';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { unzipSync } from 'fflate';
import { awkwardExperiment, awkwardTexts } from '../reports/awkward.ts';
import { reportFile } from '../reports/support.ts';
import { useWorld } from '../support/world.ts';

const world = useWorld();
let folder;

beforeAll(async () => {
  folder = await mkdtemp(join(tmpdir(), 'daybook-r-'));
  const experiment = await awkwardExperiment(world);
  const files = unzipSync(await reportFile(experiment, { format: 'zip' }));
  files['numbers.csv'] = await reportFile(experiment, { questions: ['worry', 'hours'] });
  for (const [name, bytes] of Object.entries(files)) await writeFile(join(folder, name), bytes);
});
afterAll(() => rm(folder, { recursive: true }));

/** The lines that `code` prints. A warning is an error. */
async function runR(locale, code) {
  const options = { cwd: folder, env: { ...process.env, LC_ALL: locale } };
  const { stdout } = await promisify(execFile)('Rscript', ['-e', `options(warn = 2); ${code}`], options);
  return stdout.trim().split('\n');
}

describe.each(['C.UTF-8', 'C'])('R in the locale %s', (locale) => {
  it('loads every text exactly with the script in the zip', async () => {
    const lines = await runR(locale, 'source("load.R"); for (t in daybook$why) cat(charToRaw(t), "\\n", sep = "")');

    expect(lines.map((hex) => Buffer.from(hex, 'hex').toString())).toEqual(awkwardTexts);
  });

  it('loads every column with its type', async () => {
    const code = `source("load.R"); for (n in c("worry", "hours", "alone", "born", "answered_at", "scheduled_at"))
      cat(class(daybook[[n]])[1], format(daybook[[n]][1]), fill = TRUE)`;

    expect(await runR(locale, code)).toEqual([
      'integer -2',
      'numeric -3.25',
      'logical FALSE',
      'Date 1969-07-20',
      'POSIXct 2026-03-14 16:40:45',
      'POSIXct NA',
    ]);
  });

  it('reads a CSV without text with default options', async () => {
    const code = 'd <- read.csv("numbers.csv"); cat(names(d)[1], nrow(d), d$hours[1])';

    expect(await runR(locale, code)).toEqual([`participant ${awkwardTexts.length} -3.25`]);
  });
});

it('reads a CSV with accents with default options', async () => {
  const code = 'd <- read.csv("data.csv"); cat(names(d)[1], nrow(d), d$why[1:2])';

  expect(await runR('C.UTF-8', code)).toEqual([`participant ${awkwardTexts.length} Hélène 😀 007`]);
});
