// Writes a snapshot. Whatever it writes can be read again: history gives up detail until the file fits.
import { strToU8 } from 'fflate';
import { mergeFigures } from '../history/merge-figures.ts';
import { LIMITS } from '../lab/fields.ts';
import { refuse } from '../lab/problems.ts';
import type { Figures } from '../runtime/figures.ts';
import {
  SNAPSHOT_LIMITS,
  SNAPSHOT_VERSION,
  type StoredBookmark,
  type StoredHistory,
  type StoredPresent,
  type StoredSnapshot,
} from './format.ts';
import { JsonTally } from './json-tally.ts';
import { passesThrough } from './moments.ts';
import { pack } from './packing.ts';
import type { Bookmark, Moment, Snapshot } from './snapshot.ts';
import { recordsIn, storeHistory } from './stored-history.ts';

export interface WriteOptions {
  /** The most that the packed file may take, where that is less than any file may. */
  mostBytes?: number;
}

interface Thinning {
  /** What is left of each history. */
  histories: Map<Figures[], Figures[]>;
  /** How many times the events and transcripts have been halved. */
  texts: number;
}

function halved(history: Figures[]): Figures[] {
  return history.flatMap((entry, index) => {
    const next = history[index + 1];
    return index % 2 === 1 ? [] : next ? mergeFigures(entry, next) : entry;
  });
}

function thinHistory(history: Figures[], { histories }: Thinning): StoredHistory {
  return storeHistory((histories.get(history) ?? history).filter(({ fromUs, untilUs }) => fromUs < untilUs));
}

function storePresent({ saved: { present, eventCount } }: Moment): StoredPresent {
  const { atPs, lab, authored, migrations, migratedByUser, lostCredits, unscanned } = present;
  return {
    atPs: String(atPs),
    lab,
    authored,
    migrations,
    migratedByUser,
    lostCredits: Object.entries(lostCredits).map(([port, credits]) => ({ port, credits })),
    unscanned,
    eventCount,
    lesson: present.lesson?.progress,
  };
}

function storeRun(moment: Moment, thinning: Thinning): NonNullable<StoredBookmark['own']> {
  const newest = <Item>(items: Item[]): Item[] =>
    items.slice(items.length - (items.length >> thinning.texts));
  return {
    start: { lab: moment.lab, seed: moment.seed },
    log: moment.saved.log.map(({ atPs, action }) => ({ atPs: String(atPs), action })),
    history: thinHistory(moment.history, thinning),
    events: newest(moment.events),
    marks: newest(moment.marks),
    transcripts: newest(moment.transcripts),
  };
}

function store(snapshot: Snapshot, apart: Bookmark[], thinning: Thinning): StoredSnapshot {
  const { name, notes, engine, earlierEngines, source, studies, view, extras } = snapshot;
  return {
    labsnap: SNAPSHOT_VERSION,
    name,
    notes,
    engine,
    earlierEngines,
    source,
    present: storePresent(snapshot),
    ...storeRun(snapshot, thinning),
    branches: snapshot.branches.map(({ id, cause, fromUs, hidden, history }) => ({
      id,
      cause,
      fromUs,
      hidden,
      history: thinHistory(history, thinning),
    })),
    studies,
    bookmarks: snapshot.bookmarks.map((bookmark) => ({
      name: bookmark.name,
      note: bookmark.note,
      present: storePresent(bookmark),
      ...(apart.includes(bookmark)
        ? { own: storeRun(bookmark, thinning) }
        : { logLength: bookmark.saved.log.length }),
    })),
    view,
    extras,
  };
}

const sum = (amounts: number[]): number => amounts.reduce((total, amount) => total + amount, 0);

/** Gzipped JSON. Throws an InputError if the labs and the log alone pass the limit. */
export function writeSnapshot(snapshot: Snapshot, { mostBytes = Infinity }: WriteOptions = {}): Uint8Array {
  const apart = snapshot.bookmarks.filter((bookmark) => !passesThrough(snapshot, bookmark));
  const runs = [snapshot, ...apart];
  const whole = [...runs, ...snapshot.branches].map(({ history }) => history);
  const longestText = Math.max(...runs.flatMap((run) => [run.events.length, run.transcripts.length]));
  const thinning = { histories: new Map<Figures[], Figures[]>(), texts: 0 };
  for (;;) {
    const histories = whole.map((history) => thinning.histories.get(history) ?? history);
    let textsAreBulk = false;
    const { spans, records } = SNAPSHOT_LIMITS;
    if (histories.every(({ length }) => length <= spans) && sum(histories.map(recordsIn)) <= records) {
      const stored = store(snapshot, apart, thinning);
      const json = strToU8(JSON.stringify(stored));
      const packed = json.length <= LIMITS.fileBytes && !new JsonTally().add(json) && pack(json);
      if (packed && packed.length <= mostBytes) return packed;
      const parts = [stored, ...stored.bookmarks.flatMap(({ own }) => own ?? [])];
      const texts = parts.map(({ events, marks, transcripts }) => [events, marks, transcripts]);
      textsAreBulk = JSON.stringify(texts).length > json.length / 2;
    }
    if (!textsAreBulk && histories.some(({ length }) => length > 1)) {
      for (const [at, history] of whole.entries())
        thinning.histories.set(history, halved(histories[at] ?? []));
    } else if (longestText >> thinning.texts > 0) thinning.texts++;
    else {
      const limit = `${Math.min(mostBytes, LIMITS.fileBytes) / 1e6} MB`;
      refuse(`the snapshot would pass the limit of ${limit}; delete some bookmarks, or save the lab alone`);
    }
  }
}
