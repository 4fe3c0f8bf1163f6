import { type CSSVariablesResolver, createTheme } from '@mantine/core';

export const theme = createTheme({
  colors: {
    teal: [
      '#eef7f5',
      '#dcefeb',
      '#b9ded8',
      '#8fcac1',
      '#62b3a8',
      '#3a9a8e',
      '#17786e',
      '#0f6b62',
      '#0b574f',
      '#08433d',
    ],
    dark: [
      '#e6e9e7',
      '#c3c9c6',
      '#a1aaa6',
      '#76807c',
      '#46504d',
      '#303937',
      '#222928',
      '#171c1b',
      '#121615',
      '#0d100f',
    ],
  },
  primaryColor: 'teal',
  primaryShade: { light: 7, dark: 6 },
  defaultRadius: 12,
  respectReducedMotion: true,
  headings: {
    fontWeight: '650',
    sizes: { h1: { fontSize: '1.75rem', lineHeight: '1.2' }, h2: { fontSize: '1.125rem' }, h3: { fontSize: '1rem' } },
  },
  components: { Button: { defaultProps: { size: 'md' } } },
});

/** Mantine's own greys and reds are too pale to read in daylight. */
export const cssVariablesResolver: CSSVariablesResolver = () => ({
  variables: {},
  light: {
    '--mantine-color-body': '#f7f6f2',
    '--mantine-color-text': '#1d2624',
    '--mantine-color-dimmed': '#56615e',
    '--mantine-color-default-border': '#d3d2c9',
    '--mantine-color-error': '#b3261e',
    '--app-attention': '#fcefd0',
  },
  dark: { '--mantine-color-error': '#ffb4ab', '--mantine-color-anchor': '#8fcac1', '--app-attention': '#40351a' },
});
