import { defineConfig } from 'vite';

export default defineConfig({
  root: import.meta.dirname,
  base: '/',
  publicDir: false,
  build: {
    // The content security policy allows no fonts in data: URLs.
    assetsInlineLimit: 0,
    rolldownOptions: {
      // Mantine marks its modules "use client", which means nothing outside a server-rendered app.
      checks: { moduleLevelDirective: false },
    },
  },
});
