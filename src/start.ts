// The page's entry. It is small, so that the engine's worker loads on one core while the app loads on another.
import { spawnEarly } from './worker/spawn.ts';

spawnEarly();
void import('./main.tsx');
