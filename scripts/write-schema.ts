import { writeFileSync } from 'node:fs';
import { labJsonSchema } from '../engine/lab/json-schema.ts';

writeFileSync(
  new URL('../public/lab.schema.json', import.meta.url),
  JSON.stringify(labJsonSchema(), null, 2),
);
