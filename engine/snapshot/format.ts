// The stored form of a snapshot. It is public and frozen: docs/files.md describes it. A key may be added if an
// older reader can do without it; any other change needs a new version and a migration in versions.ts.
import { z } from 'zod';
import { protocol, name as thingName } from '../lab/fields.ts';
import { RENAMED_SECTIONS } from '../lab/rename.ts';

export const SNAPSHOT_VERSION = 1;

export const SNAPSHOT_LIMITS = {
  nameChars: 200,
  noteChars: 20_000,
  bookmarks: 100,
  /** One thing's figures in one span of history, over the whole file. Columns can name far more than they hold. */
  records: 400_000,
  /** Of one history. */
  spans: 5000,
  /** Of lists and tables within each other. */
  depth: 64,
  /** Parsing takes memory for each of these, however short its text. */
  values: 8_000_000,
  /** Keys, lists and tables, which take the most. */
  parts: 2_000_000,
} as const;

/** The clock's range: 100 days. */
const LONGEST_US = 8.64e12;
export const LARGEST_FIGURE = 1e18;

/** Unlike `z.array`, it stops at the first bad item, of which a file could hold millions. */
function list<Item extends z.ZodType>(item: Item, most = Infinity): z.ZodType<z.output<Item>[]> {
  return z.custom<unknown[]>(Array.isArray, 'expected a list').transform((items, context) => {
    const parsed: z.output<Item>[] = [];
    if (items.length > most) context.addIssue(`the limit is ${most} entries`);
    for (const [index, each] of items.length > most ? [] : items.entries()) {
      const { data, error } = item.safeParse(each);
      const [issue] = error?.issues ?? [];
      if (issue) {
        context.addIssue({ code: 'custom', message: issue.message, path: [index, ...issue.path] });
        break;
      }
      parsed.push(data as z.output<Item>);
    }
    return parsed;
  });
}

const count = z.int().min(0);
const figure = z.number().min(-LARGEST_FIGURE).max(LARGEST_FIGURE);
const timeUs = z.number().min(0).max(LONGEST_US);
/** As digits, because JSON's numbers lose picoseconds after two and a half hours. */
const timePs = z
  .string()
  .refine(
    (text) => /^\d{1,19}$/.test(text) && Number(text) <= LONGEST_US * 1e6,
    'expected up to 100 days in picoseconds, as digits',
  );
const title = z.string().max(SNAPSHOT_LIMITS.nameChars);
const note = z.string().max(SNAPSHOT_LIMITS.noteChars);
const table = z.custom<Record<string, unknown>>(
  (value) => typeof value === 'object' && value !== null && !Array.isArray(value),
  'expected a table',
);

const engine = z.object({ version: z.string().max(40), fingerprint: z.string().max(64) });

const latencyUs = z.object({ mean: figure, p50: figure, p99: figure, max: figure });
const breakdownUs = z.object({
  hostQueue: figure,
  hostCpu: figure,
  fabricWait: figure,
  wire: figure,
  arrayQueue: figure,
  arrayService: figure,
});
const ioFigures = z.object({ iops: figure, mbPerSec: figure, failed: figure, latencyUs, breakdownUs });
const workloadFigures = ioFigures.extend({ completed: figure, outstanding: figure }).optional();

const migration = z.object({
  vm: thingName,
  from: thingName,
  to: thingName,
  phase: z.enum(['preparing', 'copying', 'switching', 'done', 'cancelled', 'failed']),
  reason: z.string().optional(),
  startUs: timeUs,
  endUs: timeUs.optional(),
  totalBytes: z
    .number()
    .positive()
    .max(2 ** 53),
  copiedBytes: z.number().min(0),
  mirroredWrites: count,
  stunUs: timeUs,
  before: workloadFigures,
  during: workloadFigures,
  after: workloadFigures,
});

const start = z.object({ lab: table, seed: count });

const verdicts = list(z.object({ text: z.string(), passed: z.boolean(), detail: z.string() }), 400);
const memory = z.object({
  values: list(figure).optional(),
  mark: z.union([z.string(), z.number()]).optional(),
  stalledUs: timeUs.optional(),
});
const stepResult = z.object({
  passedUs: timeUs.optional(),
  breach: z.string().optional(),
  hints: count,
  answer: z.object({ given: z.string().max(400), right: z.boolean() }).optional(),
});

/** Progress through the exercise of the run's starting lab. */
const lesson = z.object({
  step: count,
  startedUs: timeUs,
  holdingUs: timeUs,
  results: list(stepResult, 100),
  checks: verdicts,
  kept: verdicts,
  memories: z.record(z.string(), memory),
  due: list(
    z.object({
      atUs: z
        .number()
        .min(0)
        .max(2 * LONGEST_US),
      step: count,
      entry: count,
    }),
    10_000,
  ),
  renames: list(z.object({ in: z.enum(RENAMED_SECTIONS), from: thingName, to: thingName }), 10_000),
});

const present = z.object({
  atPs: timePs,
  lab: table,
  authored: table,
  migrations: list(migration),
  migratedByUser: list(thingName),
  lostCredits: list(
    z.object({
      port: z.string(),
      credits: z
        .int()
        .min(1)
        .max(2 ** 30),
    }),
  ),
  unscanned: list(z.object({ session: z.string(), volume: thingName })),
  eventCount: count,
  lesson: lesson.optional(),
});

/** One thing's figures over `count` spans in a row. A column is a list with a cell for each, or one cell for all. */
const series = z.object({ id: z.string().max(2000), first: count, count: count.min(1), columns: table });

const history = z.object({
  fromUs: list(timeUs, SNAPSHOT_LIMITS.spans),
  untilUs: list(timeUs, SNAPSHOT_LIMITS.spans),
  series: list(series.extend({ of: z.string() }), SNAPSHOT_LIMITS.records),
});

const event = z.object({
  id: count,
  atUs: timeUs,
  kind: z.string(),
  subject: z.string(),
  text: z.string(),
  severity: z.enum(['info', 'warning', 'error']),
  commands: list(z.object({ device: z.string(), lines: list(z.string()) })).optional(),
});

const past = z.object({
  history,
  events: list(event),
  marks: list(event),
  transcripts: list(
    z.object({ device: thingName, atUs: timeUs, kind: z.enum(['echo', 'output']), text: z.string() }),
  ),
});

const log = list(z.object({ atPs: timePs, action: table }));

/** One that lies on the snapshot's own run has no `own`, and shares the first `logLength` actions. */
const bookmark = z.object({
  name: title,
  note,
  present,
  logLength: count.optional(),
  own: past.extend({ start, log }).optional(),
});

const bottleneck = z.object({ kind: z.string(), subject: z.string().optional(), text: z.string() });
const point = ioFigures.extend({
  value: figure,
  ci95: z.object({ iops: figure, meanUs: figure }),
  steady: z.boolean(),
  hostCpuPercent: figure,
  arrayCpuPercent: figure,
  bottleneck: bottleneck.optional(),
});
const MOST_POINTS = 1000;
const sweep = z.object({
  lab: z.string(),
  over: z.string(),
  preset: z.string().optional(),
  seed: count,
  series: list(
    z.object({
      protocol,
      convertedFrom: protocol.optional(),
      points: list(point, MOST_POINTS),
      knee: z.object({ value: figure, bottleneck }).optional(),
    }),
    protocol.options.length,
  ),
  skipped: list(z.object({ protocol, reason: z.string() }), protocol.options.length),
  estimated: z.boolean(),
  notes: list(z.string(), MOST_POINTS),
  progress: z.object({ done: count, total: count }),
});

const coordinate = z.number().min(-1e9).max(1e9);
const view = z.object({
  selection: z.object({ kind: z.string(), id: z.string() }).optional(),
  panels: list(z.string()).default([]),
  framing: z.object({ x: coordinate, y: coordinate, zoom: z.number().min(0.001).max(100) }).optional(),
  consoles: list(z.string()).default([]),
  activeConsole: z.string().optional(),
  studiesOpen: z.boolean().default(false),
});

export const storedSnapshot = z.object({
  labsnap: z.literal(SNAPSHOT_VERSION),
  name: title,
  notes: note.default(''),
  engine,
  earlierEngines: list(engine).default([]),
  source: z.object({ fileName: z.string().max(1000), text: z.string() }),
  start,
  log,
  present,
  ...past.shape,
  branches: list(
    z.object({ id: count, cause: z.string(), fromUs: timeUs, hidden: z.boolean(), history }),
    100,
  ).default([]),
  studies: list(z.object({ lab: table, result: sweep, pinned: z.boolean() }), 100).default([]),
  bookmarks: list(bookmark, SNAPSHOT_LIMITS.bookmarks).default([]),
  view: view.prefault({}),
  extras: table.default({}),
});

export type StoredSnapshot = z.output<typeof storedSnapshot>;
export type StoredPresent = z.output<typeof present>;
export type StoredHistory = z.output<typeof history>;
export type StoredPast = z.output<typeof past>;
export type StoredBookmark = z.output<typeof bookmark>;
