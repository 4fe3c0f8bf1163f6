import type uPlot from 'uplot';

/** A value for every second of each run. */
interface Chart {
  title: string;
  lines: (number | null)[][];
}

export interface PageData {
  /** One for each run. */
  labels: string[];
  rows: { heading: string; cells: string[] }[];
  charts: Chart[];
}

/** Runs in the browser from its own source text, so it may use nothing from outside itself but its parameters. */
export function drawPage(Plot: typeof uPlot, { labels, rows, charts }: PageData): void {
  const colours = ['#0072b2', '#d55e00', '#009e73', '#cc79a7', '#e69f00', '#56b4e9', '#000000'];
  const add = (parent: Element | null, tag: string, text = ''): HTMLElement => {
    const element = Object.assign(document.createElement(tag), { textContent: text });
    parent?.append(element);
    return element;
  };

  const headings = add(document.querySelector('thead'), 'tr');
  for (const label of ['Run', ...labels]) add(headings, 'th', label);
  for (const { heading, cells } of rows) {
    const row = add(document.querySelector('tbody'), 'tr');
    add(row, 'th', heading);
    for (const cell of cells) add(row, 'td', cell);
  }

  for (const { title, lines } of charts) {
    const frame = add(document.querySelector('#charts'), 'figure');
    const size = (): { width: number; height: number } => ({ width: frame.clientWidth, height: 220 });
    const length = Math.max(...lines.map((line) => line.length));
    const seconds = Array.from({ length }, (_, n) => n + 1);
    const options: uPlot.Options = {
      title,
      ...size(),
      cursor: { sync: { key: 'seconds' } },
      scales: { x: { time: false }, y: { range: (_plot, _least, most) => [0, (most || 1) * 1.05] } },
      axes: [{}, { size: 60 }],
      series: [
        { label: 'Second' },
        ...labels.map((label, n) => ({
          label,
          stroke: colours[n % colours.length],
          width: 2,
          points: { show: true, size: 4 },
        })),
      ],
    };
    const plot = new Plot(options, [seconds, ...lines.map((line) => seconds.map((_, n) => line[n] ?? null))], frame);
    new ResizeObserver(() => plot.setSize(size())).observe(frame);
  }
}
