// What a step puts on screen, and the reverse: what is on screen, as a step.
import { STORY_PANELS, type Step } from '../../engine/story/schema.ts';
import { alertsInOrder, focusAlert, leaveFocus, useFocus } from '../alerts/focus.ts';
import { useChartSettings } from '../charts/settings.ts';
import { useDocument } from '../state/document.ts';
import { fitTopology, select, useView } from '../state/view.ts';
import { useStudies } from '../studies/state.ts';
import { usePresent } from './state.ts';

/** Called again as the step runs, for what did not exist at its start. */
export function pointAt({ select: chosen, trace }: Step): void {
  const { view } = useDocument.getState();
  if (!view) return;
  const [alert] = trace ? alertsInOrder(view) : [];
  if (alert) focusAlert(alert.id);
  else leaveFocus();
  const link = chosen?.kind === 'link' ? view.links[view.ports[chosen.name]?.link ?? -1] : undefined;
  select(chosen ? { kind: chosen.kind, id: link?.ends[0] ?? chosen.name } : null);
}

export function setScene(step: Step): void {
  const { frame = [], panel, study, chart } = step;
  usePresent.setState({ frame, panel, showsStudy: study !== undefined, inspecting: false });
  useStudies.setState({ open: false });
  useView.setState({ cursorUs: null });
  useChartSettings.setState(({ metric }) => ({ metric: chart ?? metric, byProtocol: true }));
  pointAt(step);
  fitTopology();
}

/** Undefined when they all are, or none. */
function devicesInView(names: string[]): string[] | undefined {
  const svg = document.querySelector('.topo-svg');
  if (!svg) return undefined;
  const stage = svg.getBoundingClientRect();
  const labels = [...svg.querySelectorAll('[aria-label]')].flatMap((element) => {
    const { left, top, width, height } = element.getBoundingClientRect();
    const [x, y] = [left + width / 2, top + height / 2];
    const isSeen = x > stage.left && x < stage.right && y > stage.top && y < stage.bottom;
    return isSeen ? (/^(?:host|switch|array) (.+)/.exec(element.ariaLabel ?? '')?.[1] ?? []) : [];
  });
  const seen = names.filter((name) => labels.includes(name));
  return seen.length > 0 && seen.length < names.length ? seen : undefined;
}

export function sceneOnShow(): Partial<Step> {
  const { selection, panels } = useView.getState();
  const { open, study, setup } = useStudies.getState();
  if (open && study) {
    const { over, preset, series } = study.result;
    const values = setup.over === over ? setup.valuesText : undefined;
    return { study: { over, values, preset, protocols: series.map(({ protocol }) => protocol) } };
  }
  const panel = STORY_PANELS.find((id) => id === panels[0]);
  return {
    frame: devicesInView(Object.keys(useDocument.getState().view?.lab.devices ?? {})),
    select: selection ? { kind: selection.kind, name: selection.id } : undefined,
    trace: useFocus.getState().alertId !== null || undefined,
    panel,
    chart: panel === 'performance' ? useChartSettings.getState().metric : undefined,
  };
}
