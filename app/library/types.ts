// The types that both `fabric-lab` and `fabric-lab/playwright` export.
export type { Action } from '../../engine/lab/actions.ts';
export type { Protocol } from '../../engine/lab/fields.ts';
export type { Figures, LabEvent, PortFigures, WorkloadFigures } from '../../engine/runtime/figures.ts';
export type { LabView } from '../../engine/runtime/view.ts';
export type { LabDocument, LabSource, OpenOptions } from './source.ts';
export type { UntilOptions } from './until.ts';
