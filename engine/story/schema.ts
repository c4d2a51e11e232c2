// The `story` key of a lab file.
import { z } from 'zod';
import { PRESETS, type PresetId } from '../analysis/presets.ts';
import { stepActionSchema } from '../lab/actions.ts';
import * as f from '../lab/fields.ts';

export const MOST_STEPS = 200;
export const STORY_PANELS = [
  'performance',
  'latency-iops',
  'congestion',
  'ethernet',
  'flows',
  'zoning',
  'console',
  'frames',
  'events',
  'inspector',
] as const;
const SELECTABLE = ['device', 'port', 'link', 'volume', 'vm', 'workload'] as const;
/** How long a step waits for its `until`, unless it says. */
export const DEFAULT_WITHIN = '60s';

const until = z.strictObject({
  alert: z.enum(['raised', 'cleared']).optional(),
  /** The VM whose migration must end. */
  migrated: f.name.optional(),
  /** As a caption names it, without the braces. */
  figure: z.string().max(400).optional(),
  above: z.number().optional(),
  below: z.number().optional(),
  within: f.duration.optional(),
});

const study = z.strictObject({
  over: z.enum(['load', 'queue-depth', 'block-size', 'protocol', 'link-speed']),
  values: z.string().max(400).optional(),
  preset: z.enum(Object.keys(PRESETS) as [PresetId]).optional(),
  protocols: z.array(f.protocol).optional(),
  /** In place of each workload's own. */
  outstanding: f.workloadSettings.outstanding.optional(),
  /** Where the curves are read against each other. */
  atLatencyUs: z.number().min(1).optional(),
  atIops: z.number().min(1).optional(),
});

const step = z.strictObject({
  /** By which later captions quote this step's figures. */
  id: z
    .string()
    .regex(/^[a-z][\w-]{0,39}$/i, 'an id is one word of up to 40 letters, digits and hyphens')
    .optional(),
  title: z.string().min(1).max(120),
  caption: z.string().max(1000).optional(),
  /** Shown once the step has run, so that no conclusion is on screen before it is true. */
  outcome: z.string().max(1000).optional(),
  actions: z.array(stepActionSchema).optional(),
  until: until.optional(),
  /** How long it runs; with `until`, how much longer. */
  for: f.duration.optional(),
  /** Simulated seconds to each of the audience's. */
  speed: z.number().min(0.01).max(100).optional(),
  frame: z.array(f.name).optional(),
  select: z.strictObject({ kind: z.enum(SELECTABLE), name: z.string().min(1).max(300) }).optional(),
  /** Traces the newest alert on the topology. */
  trace: z.boolean().optional(),
  panel: z.enum(STORY_PANELS).optional(),
  chart: z.enum(['iops', 'mbPerSec', 'latency']).optional(),
  study: study.optional(),
});

export const storySchema = z.strictObject({
  title: z.string().max(200).optional(),
  /** Whether the lab's timeline runs under the story; true when absent. */
  timeline: z.boolean().optional(),
  /** It no longer fits its lab. The file opens all the same, so that it can be mended. */
  draft: z.boolean().optional(),
  steps: z.array(step).min(1).max(MOST_STEPS),
});

export type Story = z.infer<typeof storySchema>;
export type Step = z.infer<typeof step>;
export type Until = z.infer<typeof until>;
export type StepStudy = z.infer<typeof study>;
