// Fits the catalog to the four reports. It writes engine/catalog/fitted.ts, and the users of the database lab.
import { readFileSync, writeFileSync } from 'node:fs';
import { FITTED } from '../../engine/catalog/fitted.ts';

import { fitCurves } from './curves.ts';
import { labFile, labWith } from './labs.ts';
import { fitAdapter, fitDatabase, fitMigration, withDatabase } from './rates.ts';

const fit = fitCurves(FITTED);
for (let round = 0; round < 3; round++) {
  fitMigration(fit);
  fitAdapter(fit);
}
const database = fitDatabase(fit);

const header = '// Written by `npm run calibrate`, whose bounds and targets are in scripts/calibrate.';
const source = `${header}\nexport const FITTED = ${JSON.stringify(fit, null, 2)};\n`;
writeFileSync(new URL('../../engine/catalog/fitted.ts', import.meta.url), source);
// Line by line, which keeps the file's layout.
let text = readFileSync(labFile('database'), 'utf8');
for (const [name, { outstanding }] of Object.entries(
  withDatabase(labWith('database', fit), database).workloads,
)) {
  const figures = new RegExp(`^( +${name}: .*outstanding: )\\d+(.*cpuUs: )\\d+`, 'm');
  text = text.replace(figures, (_, before, between) => `${before}${outstanding}${between}${database.cpuUs}`);
}
writeFileSync(labFile('database'), text);
console.log('Run `fabriclab reproduce` to judge the result.');
