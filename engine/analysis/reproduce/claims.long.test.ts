import { testClaims } from '../../testing/claims.ts';

for (const seed of [2, 3]) testClaims(seed);
