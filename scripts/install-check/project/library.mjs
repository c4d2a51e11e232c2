import assert from 'node:assert/strict';
import { check, openLab, sweep } from 'fabric-lab';

assert(openLab('vm-migration').measure('100ms').total.completed > 1000);
assert(check('vm-migration').passed);
const { series } = await sweep('vm-migration', { over: 'queue-depth', values: [1, 2], protocols: ['fcp'] });
assert(series[0].points[1].iops > 1.5 * series[0].points[0].iops);
