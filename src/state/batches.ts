// Puts the worker's batches into the stores.

import { type Branch, withBranch } from '../../engine/history/branches.ts';
import type { Past } from '../../engine/history/past.ts';
import type { LabView } from '../../engine/runtime/view.ts';
import type { Batch } from '../worker/protocol.ts';
import { receiveConsoles, replaceTranscripts } from './consoles.ts';
import { useDocument } from './document.ts';
import { followDigest } from './edited.ts';
import { coveredEvents, coveredView } from './exam-cover.ts';
import { formatTime } from './format.ts';
import { FRESH_RUN, useLive } from './live.ts';
import { Readout } from './readout.ts';
import type { RunRecord } from './run-record.ts';
import { restoreBranches, useTimeline } from './timeline.ts';
import { toast } from './toasts.ts';

const readout = new Readout();

function keepAbandoned({ history }: Past, { nowUs, events, consoleEntries }: Batch): void {
  const old = useTimeline.getState().branches;
  const cause = events[0]?.text ?? consoleEntries[0]?.text ?? 'A command';
  const branches = withBranch(old, history, nowUs, cause);
  useTimeline.setState({ branches });
  const kept = branches === old ? '' : ' The old one stays on the charts, dashed.';
  toast(`New branch from ${formatTime(nowUs)}.${kept}`);
}

function followTimeline(record: RunRecord, { rewound, endUs, keptUs }: Batch, view: LabView | null): void {
  const { recorded, jumps } = useTimeline.getState();
  if (keptUs !== undefined) useTimeline.setState({ jumps: jumps + 1 });
  if (rewound === (recorded !== null)) return;
  const { whole } = record;
  const told = { events: coveredEvents(view, whole.events), marks: coveredEvents(view, whole.marks) };
  useTimeline.setState({ recorded: rewound ? { ...whole, ...told, endUs } : null });
}

export function showBatch(batch: Batch, run: { record: RunRecord; branches: Branch[] }): void {
  const { runId, nowUs, playing, runningOn, achievedSpeed, samples, labDigest } = batch;
  const { record } = run;
  const isNewRun = runId !== useDocument.getState().runId;
  const jumped = isNewRun || batch.keptUs !== undefined;
  if (isNewRun) {
    useLive.setState(FRESH_RUN);
    restoreBranches(run.branches);
  }
  if (batch.branched) keepAbandoned(record.whole, batch);
  record.take(batch);
  const view = batch.view && record.view;
  const shownView = view ?? useDocument.getState().view;
  followTimeline(record, batch, shownView);
  const { history, transcripts } = record.shown;
  const events = coveredEvents(shownView, record.shown.events);
  const marks = coveredEvents(shownView, record.shown.marks);
  if (view) useDocument.setState({ view: coveredView(view), runId });
  if (jumped) replaceTranscripts(transcripts, batch.consoleStatuses);
  else receiveConsoles(batch.consoleEntries, batch.consoleStatuses);
  if (labDigest !== undefined) followDigest(labDigest, isNewRun);
  if (!playing || jumped) readout.clear();
  const averaged = playing ? readout.add(samples, performance.now()) : undefined;
  useLive.setState((live) => {
    const latest = jumped ? (batch.latest ?? history.at(-1) ?? null) : (samples.at(-1) ?? live.latest);
    return {
      ...{ nowUs, playing, runningOn, achievedSpeed, latest, history, events, marks },
      readout: playing ? (averaged ?? live.readout) : latest,
      failedIos: record.failedIos,
    };
  });
}
