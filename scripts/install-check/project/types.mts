// Every exported type by name, and proof that the declarations refuse mistakes.
import { type LabDocument, openLab } from 'fabric-lab';

export type {
  Action,
  BundledLab,
  CheckOptions,
  Checkpoint,
  CheckResult,
  Figures,
  Imported,
  LabEvent,
  LabRun,
  LabSource,
  LabView,
  OpenOptions,
  PortFigures,
  Problem,
  Protocol,
  SweepOptions,
  SweepResult,
  UntilOptions,
  WorkloadFigures,
} from 'fabric-lab';
export type {
  ElementKind,
  LabDriver,
  LabOptions,
  LabVideo,
  StoryStep,
  VideoOptions,
} from 'fabric-lab/playwright';

const document: LabDocument = {
  fabriclab: 1,
  devices: { db1: { model: 'ideal-host' } },
  zones: { z: ['db1:p0', 'flash:p0'] },
  timeline: [{ at: '1s', do: 'link-down', port: 'db1:p0' }],
};
const lab = openLab(document);
// @ts-expect-error: the action needs a port
lab.send({ do: 'link-down' });
// @ts-expect-error: there is no such model
openLab({ fabriclab: 1, devices: { db1: { model: 'abacus' } } });
// @ts-expect-error: it is `iops`
lab.measure('1s').total.ops;
