import * as z from 'zod';

// Left to itself, zod tries `new Function` as each schema is made, which the content security policy reports.
z.config({ jitless: true });
