// Fits the catalog to the four reports. It writes engine/catalog/fitted.ts, and the users of the database lab.
import { readFileSync, writeFileSync } from 'node:fs';
import { FITTED } from '../../engine/catalog/fitted.ts';
import { readLab } from '../../engine/lab/read.ts';
import { writeLab } from '../../engine/lab/write.ts';
import { fitCurves } from './curves.ts';
import { labFile } from './labs.ts';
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
const text = readFileSync(labFile('database'), 'utf8');
writeFileSync(labFile('database'), writeLab(withDatabase(readLab(text, 'database'), database), text));
console.log('Run `fabriclab reproduce` to judge the result.');
