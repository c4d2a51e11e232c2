import { useEffect } from 'react';
import { create } from 'zustand';
import { useDocument } from '../state/document.ts';
import { callEngine } from '../state/engine.ts';
import { useLive } from '../state/live.ts';
import { workThenRest } from '../state/script.ts';
import type { Health } from './health-desk.ts';

/** The report shares the simulation's thread, so it rests for many times as long as it works. */
const LEAST_REST_MS = 500;
const REST_RATIO = 10;
const MOST_REST_MS = 10_000;
/** In a larger lab, the report is made only while its panel is on show. */
const MOST_LINKS_IN_BACKGROUND = 1000;

interface HealthState {
  health: Health | null;
  failure: string | null;
}

const FRESH: HealthState = { health: null, failure: null };
export const useHealth = create<HealthState>(() => FRESH);

useDocument.subscribe((state, previous) => {
  if (state.runId !== previous.runId) useHealth.setState(FRESH);
});

let panelsShown = 0;
let busy = false;
let stale = false;

async function fetchReport(): Promise<void> {
  const { view, runId } = useDocument.getState();
  const shown = panelsShown > 0;
  if (!view || (!shown && view.links.length > MOST_LINKS_IN_BACKGROUND)) return useHealth.setState(FRESH);
  const next = await callEngine<Health | null>((engine) => engine.health(shown)).then(
    (health) => ({ health, failure: null }),
    (error: Error) => ({ health: null, failure: error.message }),
  );
  if (useDocument.getState().runId === runId) useHealth.setState(next);
}

async function refresh(): Promise<void> {
  stale = true;
  if (busy) return;
  busy = true;
  while (stale) {
    stale = false;
    await workThenRest(fetchReport, (ms) => Math.min(MOST_REST_MS, LEAST_REST_MS + REST_RATIO * ms));
  }
  busy = false;
}

/** Keeps the report up to date while the component is mounted. The panel follows the load as well. */
export function useHealthUpdates(by: 'tab' | 'panel'): void {
  useEffect(() => {
    const isPanel = by === 'panel';
    panelsShown += Number(isPanel);
    const stops = [
      useDocument.subscribe(({ view }, previous) => view === previous.view || void refresh()),
      useLive.subscribe(({ readout }, previous) => isPanel && readout !== previous.readout && void refresh()),
    ];
    // Whoever opens the panel does not wait out a rest.
    void (isPanel ? fetchReport() : refresh());
    return () => {
      panelsShown -= Number(isPanel);
      for (const stop of stops) stop();
    };
  }, [by]);
}
