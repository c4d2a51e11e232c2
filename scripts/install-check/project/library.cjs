const assert = require('node:assert/strict');
const { InputError, openLab } = require('fabric-lab');

assert.equal(openLab('first-zone').nowUs(), 0);
assert.throws(() => openLab('no-such-lab'), InputError);
