import { aDefinition, anEvent, runningExperiment } from '../support/studies.ts';

export const awkwardTexts = [
  'Hélène 😀',
  '007',
  'She said "no",\nthen\r\nleft\r',
  '=1+1',
  "'=1+1",
  '+31 6 1234',
  '@here',
  ' =1',
  '\tindented',
  '-3',
  '-3+4',
  "it's",
  'NA',
  'back\\slash\\',
  ' padded ',
  '<script>alert(1)</script> &amp;',
];

const questions = [
  { name: 'why', type: 'text', text: '=Pourquoi <b>ça</b>?' },
  { name: 'worry', type: 'scale', min: -2, max: 2, minLabel: 'Calm', maxLabel: '<i>Tense</i>' },
  { name: 'hours', type: 'number', unit: 'h' },
  { name: 'food', type: 'multiChoice', choices: ['crêpe', 'soup'] },
  { name: 'alone', type: 'yesNo' },
  { name: 'born', type: 'date' },
  { name: 'woke', type: 'time' },
  { name: 'place', type: 'location' },
];

export const everyType = {
  worry: -2,
  hours: -3.25,
  food: ['crêpe'],
  alone: false,
  born: '1969-07-20',
  woke: '07:30',
  place: { latitude: 52.1, longitude: -4.5 },
};

/** A row for each awkward text, in order. The first also has an answer of every type. */
export async function awkwardExperiment(world) {
  const experiment = await runningExperiment(world, aDefinition({ questions }, { title: '</title><b>Mood</b>' }));
  const person = await experiment.join();
  const events = awkwardTexts.map((why, n) =>
    anEvent({
      answeredAt: `2026-03-14T12:${10 + n}:45-04:30`,
      answers: { why, ...(n === 0 && everyType) },
    }),
  );
  await person.upload(events);
  return experiment;
}
