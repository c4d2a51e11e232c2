// The `ticket` key of an exercise: what it was made from, and what the healthy lab measured.
import { z } from 'zod';

export const DIFFICULTIES = ['easy', 'medium', 'hard'] as const;
export type Difficulty = (typeof DIFFICULTIES)[number];
export const MOST_SEED = 2 ** 32 - 1;
export const MOST_NAME_LENGTH = 128;

const amount = z.number().min(0);
const key = z.string().max(300);

const standing = z.strictObject({
  /** By `host:volume`. `ports` counts the host's ports that its path policy uses for optimized I/O. */
  disks: z.record(key, z.strictObject({ paths: amount, fabrics: amount, optimized: amount, ports: amount })),
  /** `settings` is a digest of what the workload asks for. */
  workloads: z.record(
    key,
    z.strictObject({ iops: amount, latencyUs: amount, failed: amount, settings: key }),
  ),
  /** Gbps between two switches, by `switch:switch`. */
  trunks: z.record(key, amount),
  /** Devices that zoning lets talk, as `device:device`. */
  peers: z.array(key),
  crcErrors: amount,
});

export const ticketSchema = z.strictObject({
  /** The name of the lab that it was planted in. */
  lab: z.string().max(1000),
  seed: z.int().min(0).max(MOST_SEED),
  difficulty: z.enum(DIFFICULTIES),
  student: z.string().min(1).max(MOST_NAME_LENGTH).optional(),
  /** The one fault that was asked for. */
  fault: z.string().max(80).optional(),
  healthy: standing,
  /** Workloads that the repair need not interrupt. */
  bystanders: z.array(key),
});

export const ASPECTS = ['paths', 'service', 'access', 'bystanders'] as const;
export type Aspect = (typeof ASPECTS)[number];
export type Standing = z.infer<typeof standing>;
