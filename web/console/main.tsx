import './no-eval.ts';
import '@fontsource-variable/inter/index.css';
import '@mantine/core/styles.css';
import '@mantine/notifications/styles.css';
import './console.css';
import { MantineProvider } from '@mantine/core';
import { Notifications } from '@mantine/notifications';
import { QueryClientProvider } from '@tanstack/react-query';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { Router } from 'wouter';
import { useHashLocation } from 'wouter/use-hash-location';
import { queries } from './api/queries.ts';
import { Console } from './shell/console.tsx';
import { cssVariables, theme } from './theme.ts';

createRoot(document.getElementById('root') as HTMLElement).render(
  <StrictMode>
    <MantineProvider theme={theme} cssVariablesResolver={cssVariables} forceColorScheme="light">
      <Notifications position="top-center" limit={3} />
      <QueryClientProvider client={queries}>
        <Router hook={useHashLocation}>
          <Console />
        </Router>
      </QueryClientProvider>
    </MantineProvider>
  </StrictMode>,
);
