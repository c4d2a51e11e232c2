import { MOST_EVENTS } from '../../engine/history/past.ts';
import type { Recording } from '../../engine/history/recording.ts';
import type { Lab } from '../../engine/lab/schema.ts';
import type { LabView } from '../../engine/runtime/view.ts';
import { labDigest } from './lab-digest.ts';
import type { Batch } from './protocol.ts';

type Changes = Pick<Batch, 'events' | 'firstEventId' | 'view' | 'labDigest' | 'logged'>;

/** Knows what the page has been told of a recording, and so what is new. */
export class Reporter {
  private sent: { revision: number; events: number; edits?: number; authored?: Lab } = {
    revision: -1,
    events: 0,
  };
  private actions = 0;
  /** Each part of the view as the page has it, in JSON. */
  private viewTexts = new Map<string, string | undefined>();

  private viewParts: Record<string, unknown> = {};

  constructor(private readonly recording: Recording) {}

  /** After a jump, nothing that the page shows can be relied on. */
  forgetMoment(): void {
    this.sent = { revision: -1, events: this.recording.simulation.eventCount - MOST_EVENTS };
  }

  /** The log has changed from this place on. */
  forgetActions(from: number): void {
    this.actions = Math.min(this.actions, from);
  }

  /** An alert or a migration renews the view at every sample, though nearly all of it stays as it was. */
  private changedParts(view: LabView): Partial<LabView> {
    const parts: Record<string, unknown> = { ...view };
    const names = new Set([...this.viewTexts.keys(), ...Object.keys(parts)]);
    const textOf = (name: string): string | undefined =>
      parts[name] === this.viewParts[name] ? this.viewTexts.get(name) : JSON.stringify(parts[name]);
    const texts = new Map([...names].map((name) => [name, textOf(name)]));
    const changed = [...names].filter((name) => texts.get(name) !== this.viewTexts.get(name));
    this.viewTexts = texts;
    this.viewParts = parts;
    return Object.fromEntries(changed.map((name) => [name, parts[name]]));
  }

  changes(): Changes {
    const { sent, actions: from } = this;
    const { simulation, log } = this.recording;
    const { revision, eventCount, editCount: edits } = simulation;
    const authored = simulation.inspect(({ state }) => state.authored);
    const events = simulation.eventsSince(sent.events);
    this.sent = { revision, events: eventCount, edits, authored };
    this.actions = log.length;
    const sameLab = edits === sent.edits && authored === sent.authored;
    return {
      events,
      firstEventId: eventCount - events.length,
      view: revision === sent.revision ? undefined : this.changedParts(simulation.revisedView()),
      labDigest: sameLab ? undefined : labDigest(simulation.labToSave()),
      logged: log.length === from ? undefined : { from, entries: log.slice(from) },
    };
  }
}
