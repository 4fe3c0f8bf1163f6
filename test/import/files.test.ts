import * as fc from 'fast-check';
import { FileError, readColumns } from '../../shared/import/index.ts';
import { check, eventsIn } from './support.ts';

const HEADER = 'id,prompted,answered,worry,hours,why,device';
const WHEN = '2026-03-14T12:00:00+01:00,2026-03-14T12:04:45+01:00';

const clean = `${HEADER}
007,${WHEN},2,7.5,"Hélène 😀, ""she"" said
twice",1.25
008,2026-03-14T15:00:00+01:00,,,,,
`;

describe('a file as people save it', () => {
  it('gives text, numbers and times exactly', async () => {
    expect(await eventsIn(clean)).toMatchObject([
      {
        label: '007',
        scheduledAt: '2026-03-14T12:00:00+01:00',
        answeredAt: '2026-03-14T12:04:45+01:00',
        answers: { worry: 2, hours: 7.5, why: 'Hélène 😀, "she" said\ntwice' },
      },
      { label: '008', scheduledAt: '2026-03-14T15:00:00+01:00', answers: {} },
    ]);
  });

  const why = '"Hélène 😀, ""she"" said\ntwice"';
  it.each([
    ['a byte-order mark', `\ufeff${clean}`],
    ['Windows line ends', clean.replaceAll('\n', '\r\n')],
    ['old Mac line ends', clean.replaceAll('\n', '\r')],
    ['a title above the header', `Export of "Mood\nMade on,Monday\n\n${clean}`],
    ['empty rows', `${clean.replace('\n008', '\n\n,,,\n  \n008')},,,,,,\n`],
    ['NA for what is missing', clean.replace(',,,,,', ',NA,NA,NA,NA,NA')],
    ['a short row', clean.replace(',,,,,\n', '')],
    [
      'other letter case and spaces in the header',
      clean.replace(HEADER, ' ID ,Prompted,ANSWERED, Worry,hours ,Why,Device'),
    ],
    ['the header repeated', clean.replace('\n008', `\n${HEADER}\n008`)],
    ['2.0 for 2', clean.replace(',2,', ',2.0,')],
    ['spaces after the commas', clean.replace(',2,7.5,', ', 2, 7.5, ')],
    ['times with a space and a named zone', clean.replace(/T(\S{8})\+01:00/g, ' $1 CET')],
    [
      'semicolons and decimal commas',
      `${HEADER.replaceAll(',', ';')}\n007;${WHEN.replace(',', ';')};2;7,5;${why};1,25\n008;2026-03-14T15:00:00+01:00`,
    ],
    [
      'its columns in another order',
      `device,why,hours,worry,id,prompted,answered\n1.25,${why},7.5,2,007,${WHEN}\n,,,,008,2026-03-14T15:00:00+01:00`,
    ],
  ])('holds the same events with %s', async (_, saved) => {
    expect(await eventsIn(saved)).toEqual(await eventsIn(clean));
  });

  it('holds the same events however any table is saved', async () => {
    const text = fc
      .string({ unit: fc.constantFrom(...'ab7é😀,;|\t"\n =\''), maxLength: 12 })
      .map((each) => each.trim());
    const row = fc.record({ hours: fc.option(fc.integer({ min: -999, max: 9999 })), why: text, device: text });
    const style = fc.record({
      delimiter: fc.constantFrom(',', ';', '\t', '|'),
      space: fc.constantFrom('', ' '),
      lineEnd: fc.constantFrom('\n', '\r\n', '\r'),
      missing: fc.constantFrom('', 'NA'),
      above: fc.constantFrom('', '\ufeff', 'A title\n\n'),
      quotesAll: fc.boolean(),
      comma: fc.boolean(),
    });
    const save = (rows, { delimiter, space, lineEnd, missing, above, quotesAll, comma }) => {
      const number = (hours) => (hours === null ? '' : String(hours / 100).replace('.', comma ? ',' : '.'));
      const table = rows.map(({ hours, why, device }) => ['p', ...WHEN.split(','), '', number(hours), why, device]);
      const write = (cell) =>
        quotesAll || cell.includes(delimiter) || /["\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell;
      const lines = [HEADER.split(','), ...table].map((cells) =>
        cells.map((cell) => write(cell || missing)).join(delimiter + space),
      );
      return (above + lines.join('\n')).replaceAll('\n', lineEnd);
    };

    await fc.assert(
      fc.asyncProperty(fc.array(row, { minLength: 1, maxLength: 6 }), style, style, async (rows, one, other) => {
        const events = await eventsIn(save(rows, one));

        expect(events.map(({ answers }) => answers)).toEqual(
          rows.map(({ hours, why }) => ({ hours: hours === null ? undefined : hours / 100, why: why || undefined })),
        );
        expect(await eventsIn(save(rows, other))).toEqual(events);
      }),
      { seed: 5, numRuns: 200 },
    );
  });

  it('is read whole when cells, characters and line ends straddle the pieces that it is read in', async () => {
    const texts = Array.from({ length: 9_000 }, (_, n) => `${'😀é\n'.repeat(n % 37)}, "${n}"`);
    const rows = texts.map((text) => `p,${WHEN},,, "${text.replaceAll('"', '""')}"`);
    const file = [HEADER, ...rows].join('\n').replaceAll('\n', '\r\n');

    expect((await eventsIn(file)).map(({ answers }) => answers.why)).toEqual(texts);
    await expect(check(`${file}\r\np,${WHEN},9`)).rejects.toThrow(`line ${file.split('\n').length + 1}, column worry`);
  });

  it('is read in the encoding that is named', async () => {
    const file = `${HEADER}\np,${WHEN},,,Hélène`;

    const [latin] = await eventsIn(Buffer.from(file, 'latin1'), { encoding: 'windows-1252' });
    const [wide] = await eventsIn(Buffer.from(`\ufeff${file}`, 'utf16le'), { encoding: 'utf-16le' });

    expect([latin.answers.why, wide.answers.why]).toEqual(['Hélène', 'Hélène']);
  });

  it('shows its columns before any is named', async () => {
    expect(await readColumns(new Blob([`Mood study\n\n${clean}`]), {})).toEqual(HEADER.split(','));
  });
});

describe('a file that cannot be read', () => {
  it.each([
    ['is not UTF-8', Buffer.from(`${HEADER}\r\np,${WHEN},1\r\np,${WHEN},,,Hélène`, 'latin1'), /line 3: .*--encoding/],
    ['is empty', '\n', /is empty/],
    ['has only a header', HEADER, /no rows/],
    ['lacks a named column', 'who,prompted,answered\n', /no column "id".*"who", "prompted".*--participant-column/],
    ['has no column for any question', `id,prompted,answered,other\np,${WHEN},1`, /No column is named after/],
    ['has two columns for one question', `${HEADER},Worry\np,${WHEN},1`, /line 1, column Worry: Two columns/],
    ['has a quote that never closes', `${HEADER}\np,${WHEN},1,,"oh\np,${WHEN},2`, /line 2: A cell opens with a quote/],
    ['has a stray quote', `${HEADER}\np,${WHEN},1,,"oh\np,${WHEN},2,,"fine"`, /line 2: A cell opens with a quote/],
    ['has a row that is too long', `${HEADER}\np,${WHEN},1,7,5,tired,phone`, /line 2: The row has 8 cells/],
    ['has a row with no person', `${HEADER}\nNA,${WHEN},1`, /line 2, column id: The row names no participant/],
    ['has a row of totals', `${HEADER}\np,${WHEN},1\nTotal,,,1`, /line 3, column answered: The row has no time/],
    ['has an answer off the scale', `${HEADER}\np,${WHEN},6`, /line 2, column worry: "6" .* from 1 to 5/],
  ])('gets a message naming the place and the cause if it %s', async (_, file, message) => {
    await expect(check(file)).rejects.toThrow(message);
  });

  it('shows several faults at once, and stops before they flood the screen', async () => {
    const error = await check(`${HEADER}\n${`p,${WHEN},high\n`.repeat(500)}`).catch((thrown) => thrown);

    expect(error.faults.map(({ line }) => line)).toEqual(Array.from({ length: 20 }, (_, n) => n + 2));
  });

  it('is either read or refused with a reason, whatever was typed into it', async () => {
    const typo = fc.tuple(
      fc.nat(clean.length),
      fc.nat(3),
      fc.string({ unit: fc.constantFrom(...'",;\n\r0 9-/:Z\0é') }),
    );

    await fc.assert(
      fc.asyncProperty(fc.array(typo, { minLength: 1, maxLength: 3 }), async (typos) => {
        const file = typos.reduce((text, [at, cut, put]) => text.slice(0, at) + put + text.slice(at + cut), clean);
        const outcome = await eventsIn(file).catch((error) => error);

        if (!Array.isArray(outcome)) return void expect(outcome).toBeInstanceOf(FileError);
        for (const { scheduledAt, answeredAt } of outcome) expect(Date.parse(scheduledAt ?? answeredAt)).not.toBeNaN();
      }),
      { seed: 5, numRuns: 500 },
    );
  });
});
