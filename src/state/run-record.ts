import {
  cutPast,
  extendPast,
  type News,
  NO_PAST,
  newsAfter,
  type Past,
  withFailures,
} from '../../engine/history/past.ts';
import type { LoggedAction } from '../../engine/runtime/state.ts';
import type { LabView } from '../../engine/runtime/view.ts';
import type { Batch } from '../worker/protocol.ts';

/** The page's memory of a run: the whole branch, and the part of it up to the moment on show. */
export class RunRecord {
  whole: Past;
  /** The same as `whole`, unless the run is rewound. */
  shown: Past;
  failedIos: Record<string, number>;
  log: LoggedAction[] = [];
  endUs = 0;
  /** A part that has not changed keeps its identity, which spares whatever is worked out from it. */
  view: LabView | undefined;
  private rewound = false;

  constructor(stored: Past = NO_PAST) {
    this.whole = stored;
    this.shown = stored;
    this.failedIos = withFailures({}, stored.history);
  }

  take(batch: Batch): void {
    const { samples, firstEventId, keptUs, branched, rewound, logged } = batch;
    const events = batch.events.map((event, index) => ({ ...event, id: firstEventId + index }));
    const news: News = { samples, events, lines: batch.consoleEntries };
    const jumped = keptUs !== undefined;
    if (branched || !(this.rewound || jumped)) {
      this.shown = extendPast(this.shown, news);
      this.whole = this.shown;
    } else if (rewound) {
      this.shown = extendPast(jumped ? cutPast(this.whole, keptUs, firstEventId) : this.shown, news);
    } else {
      // It has caught up, and goes on as if it had never left.
      this.whole = extendPast(this.whole, newsAfter(news, this.endUs));
      this.shown = this.whole;
    }
    this.failedIos = jumped ? withFailures({}, this.shown.history) : withFailures(this.failedIos, samples);
    if (logged) this.takeLog(logged);
    if (batch.view) this.view = { ...this.view, ...batch.view } as LabView;
    this.rewound = rewound;
    this.endUs = batch.endUs;
  }

  takeLog({ from, entries }: NonNullable<Batch['logged']>): void {
    this.log = [...this.log.slice(0, from), ...entries];
  }
}
