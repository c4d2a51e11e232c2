import {
  Activity,
  AppWindow,
  Cable,
  CircleDot,
  Cylinder,
  Database,
  type LucideIcon,
  Network,
  Server,
} from 'lucide-react';

/** One icon for each kind of thing in a lab. */
export const THING_ICONS = {
  host: Server,
  switch: Network,
  array: Database,
  port: CircleDot,
  link: Cable,
  volume: Cylinder,
  vm: AppWindow,
  workload: Activity,
} satisfies Record<string, LucideIcon>;
