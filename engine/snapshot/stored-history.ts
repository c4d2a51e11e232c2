// Chart history as columns, and back. Figures keep every digit, so that a replay can be held against them.
import type { Figures } from '../runtime/figures.ts';
import { BLANKS, isOptional, PORT_STATES, TABLES, type TableName } from './columns.ts';
import { damaged, type Place } from './damage.ts';
import { LARGEST_FIGURE, type StoredHistory } from './format.ts';

type Cell = number | string | null;
type Data = Record<string, unknown>;
type Series = StoredHistory['series'][number];

const isBranch = (blank: unknown): blank is Data => typeof blank === 'object';

/** Most columns never change, so their cells are not gathered. */
function addColumns(columns: Data, blank: Data, records: (Data | undefined)[], prefix: string): Data {
  for (const key in blank) {
    const part = blank[key];
    const first = records[0]?.[key];
    let varies = false;
    for (let at = 1; at < records.length && !varies; at++) varies = records[at]?.[key] !== first;
    if (isBranch(part)) {
      const parts = varies ? records.map((record) => record?.[key]) : [first];
      addColumns(columns, part, parts as (Data | undefined)[], `${prefix}${key}.`);
    } else if (varies) columns[prefix + key] = records.map((record) => record?.[key] ?? null);
    else if (first !== (prefix !== '' && isOptional(prefix) ? undefined : part))
      columns[prefix + key] = first;
  }
  return columns;
}

function seriesOf(of: keyof typeof BLANKS, tables: Record<string, object>[]): Series[] {
  const runs: { id: string; first: number; records: Data[] }[] = [];
  const latest = new Map<string, (typeof runs)[number]>();
  for (const [index, table] of tables.entries()) {
    for (const id in table) {
      let run = latest.get(id);
      if (!run || run.first + run.records.length < index) {
        run = { id, first: index, records: [] };
        latest.set(id, run);
        runs.push(run);
      }
      run.records.push(table[id] as Data);
    }
  }
  return runs.map(({ id, first, records }) => {
    const columns = addColumns({}, BLANKS[of] as Data, records, '');
    return { of, id, first, count: records.length, columns };
  });
}

export function storeHistory(history: Figures[]): StoredHistory {
  const totals = history.map(({ total }) => ({ '': total }));
  const tablesOf = (name: TableName): Record<string, object>[] => history.map((entry) => entry[name]);
  return {
    fromUs: history.map(({ fromUs }) => fromUs),
    untilUs: history.map(({ untilUs }) => untilUs),
    series: [...seriesOf('total', totals), ...TABLES.flatMap((name) => seriesOf(name, tablesOf(name)))],
  };
}

/** What a history costs in memory. A span with nothing in it still has its tables. */
const SPAN_RECORDS = 2;

export function recordsIn(history: Figures[]): number {
  const records = history.flatMap((entry) => TABLES.map((name) => Object.keys(entry[name]).length));
  return records.reduce((sum, count) => sum + count, history.length * (SPAN_RECORDS + 1));
}

export function recordsInStored({ fromUs, series }: StoredHistory): number {
  return series.reduce((sum, { count }) => sum + count, fromUs.length * SPAN_RECORDS);
}

function isCell(cell: unknown, blank: unknown, name: string): cell is Cell {
  if (cell === null) return true;
  if (typeof cell === 'number') return typeof blank === 'number' && Math.abs(cell) <= LARGEST_FIGURE;
  if (typeof cell !== 'string' || typeof blank !== 'string') return false;
  return name !== 'state' || Object.hasOwn(PORT_STATES, cell);
}

/** Gives a part of a record for each span, or undefined where that span has none. */
interface Reader {
  read: (span: number) => unknown;
  varies: boolean;
}

/** Every span shares the one value. */
const constant = (value: unknown): Reader => ({ read: () => value, varies: false });

function cellReader(blank: unknown, name: string, series: Series, place: Place): Reader {
  const column = series.columns[name] ?? null;
  const cells: unknown[] = Array.isArray(column) ? column : [column];
  if (cells === column && cells.length !== series.count)
    damaged([...place, name], `expected ${series.count} cells`);
  if (!cells.every((cell) => isCell(cell, blank, name))) damaged([...place, name], 'a cell is no figure');
  const absent = isOptional(name) ? undefined : blank;
  return cells === column
    ? { read: (span) => cells[span] ?? absent, varies: true }
    : constant(column ?? absent);
}

function readerOf(blank: unknown, name: string, series: Series, place: Place): Reader {
  if (!isBranch(blank)) return cellReader(blank, name, series, place);
  const parts = Object.entries(blank).map(([key, part]) => ({
    key,
    reader: readerOf(part, name ? `${name}.${key}` : key, series, place),
  }));
  const allOrNothing = isOptional(`${name}.`);
  const readList = (span: number): unknown[] => parts.flatMap(({ reader }) => reader.read(span) ?? []);
  const readRecord = (span: number): Data | undefined => {
    const record: Data = {};
    for (const { key, reader } of parts) {
      const value = reader.read(span);
      if (value !== undefined) record[key] = value;
      else if (allOrNothing) return undefined;
    }
    return record;
  };
  const read = Array.isArray(blank) ? readList : readRecord;
  return parts.some(({ reader }) => reader.varies) ? { read, varies: true } : constant(read(0));
}

function emptySpans({ fromUs: starts, untilUs: ends }: StoredHistory, place: Place): Figures[] {
  if (starts.length !== ends.length) damaged(place, 'fromUs and untilUs differ in length');
  return starts.map((fromUs, index) => {
    const untilUs = ends[index] as number;
    if (fromUs >= untilUs || fromUs < (ends[index - 1] ?? 0))
      damaged([...place, 'fromUs', index], 'the spans are out of order');
    const tables = Object.fromEntries(TABLES.map((name) => [name, {}]));
    return { fromUs, untilUs, total: BLANKS.total, ...tables } as Figures;
  });
}

/** Series and columns that a later version has added are left out. */
export function restoreHistory(stored: StoredHistory, place: Place): Figures[] {
  const history = emptySpans(stored, place);
  for (const [index, series] of stored.series.entries()) {
    if (!Object.hasOwn(BLANKS, series.of)) continue;
    const { id, first, count } = series;
    const of = series.of as keyof typeof BLANKS;
    const here = [...place, 'series', index];
    if (first + count > history.length) damaged(here, 'it runs past the last span');
    if (id in Object.prototype) damaged([...here, 'id'], 'this name is reserved');
    const { read } = readerOf(BLANKS[of], '', series, [...here, 'columns']);
    for (const [span, entry] of history.slice(first, first + count).entries()) {
      if (of === 'total') entry.total = read(span) as Figures['total'];
      else (entry[of] as Data)[id] = read(span);
    }
  }
  return history;
}
