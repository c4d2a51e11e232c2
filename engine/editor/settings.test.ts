import { describe, expect, test } from 'vitest';
import { CATALOG, MODEL_IDS } from '../catalog/catalog.ts';
import { ACTION_NAMES, LESSON_ACTIONS } from '../lab/actions.ts';
import { labSchema } from '../lab/schema.ts';
import { labFrom, simple, start } from '../testing/bench.ts';
import { editing, live, livePaths } from '../testing/editing.ts';
import { create, draftOf } from './create.ts';
import { SECTION_OF } from './edit.ts';
import { changeSettings, settingsOf } from './settings.ts';
import { labShape } from './shape.ts';
import { actionShapes, editTimeline, takeBack, timeText } from './timeline.ts';

const keysOf = ({ fields }) => fields.map(({ key }) => key);
const light = (more = {}) => start(simple({ workload: { rateIops: 100 }, ...more })).run('50ms');

describe('every key of the lab format has an editor', () => {
  const devices = Object.fromEntries(MODEL_IDS.map((model) => [model, { model }]));
  const links = [
    { ends: ['linux-host:p0', 'ideal-switch:0'] },
    { ends: ['linux-host:e0', 'cisco-nexus-5010:e1/1'] },
  ];
  const lab = labFrom({ devices, links });
  const offered = (kind, ids) =>
    [...new Set(ids.flatMap((id) => keysOf(settingsOf(lab, { kind, id }).shape)))].sort();
  const schemaKeys = (section) => {
    const inner = labSchema.shape[section].unwrap();
    return Object.keys((inner.valueType ?? inner.element).shape).sort();
  };

  test('at the top', () => {
    // The version is not the user's to set, `zones` is the short form of `zoning`, and alarms, notes and
    // the story and the exercise have editors of their own.
    const sections = [
      ...Object.values(SECTION_OF),
      'links',
      'ports',
      'zoning',
      'zones',
      'timeline',
      'story',
      'exercise',
      'fabriclab',
    ];
    expect([...offered('lab', ['']), ...sections].sort()).toEqual(Object.keys(labSchema.shape).sort());
  });

  test('on some device, port, cable or fabric', () => {
    const ports = MODEL_IDS.flatMap((id) => CATALOG[id].ports.map((port) => `${id}:${port}`));
    expect(offered('device', MODEL_IDS)).toEqual(schemaKeys('devices'));
    expect(offered('port', ports)).toEqual(schemaKeys('ports'));
    expect(offered('link', ['linux-host:p0', 'linux-host:e0'])).toEqual(schemaKeys('links'));
    expect(offered('zoning', ['ideal-switch:1'])).toEqual(schemaKeys('zoning'));
  });

  test('with a control of its own, but for the patch of an edit-lab', () => {
    const freePaths = (shape, path) => {
      if (shape.kind === 'free') return [path];
      if (shape.kind === 'group')
        return shape.fields.flatMap((field) => freePaths(field.shape, `${path}.${field.key}`));
      const inner =
        shape.kind === 'either' ? shape.options : (shape.items ?? [shape.item ?? shape.value ?? []].flat());
      return inner.flatMap((each) => freePaths(each, path));
    };
    const fields = labShape().fields.filter(({ key }) => !['timeline', 'story', 'exercise'].includes(key));
    expect(freePaths({ kind: 'group', fields }, 'lab')).toEqual([]);
    const forms = [...actionShapes()];
    expect([...forms.map(([name]) => name), 'undo', 'redo', 'resume', ...LESSON_ACTIONS]).toEqual(
      ACTION_NAMES,
    );
    expect(forms.filter(([name, shape]) => freePaths(shape, name).length > 0).map(([name]) => name)).toEqual([
      'edit-lab',
    ]);
  });
});

describe('settings', () => {
  const change = (bench, subject, more) =>
    editing(bench)(changeSettings, subject, { ...settingsOf(live(bench), subject).values, ...more });

  test('new models take over the cables and zones, and I/O goes on', () => {
    const bench = light();
    change(bench, { kind: 'device', id: 's' }, { model: 'cisco-mds-9132t' });
    change(bench, { kind: 'device', id: 'a' }, { model: 'netapp-aff-a800' });
    expect(live(bench).links.map(({ ends }) => ends.join(' '))).toEqual(['h:p0 s:fc1/1', 'a:n1-2a s:fc1/2']);
    expect(bench.run('100ms').measure('100ms').total.iops).toBeCloseTo(100, -1);
    expect(() => change(bench, { kind: 'device', id: 'h' }, { model: 'windows-host' })).toThrow(
      'no port left',
    );
  });

  test('a WWPN, an uncabled port, and NPV on a zoned switch can be set', () => {
    const bench = light();
    change(bench, { kind: 'port', id: 'h:p0' }, { wwpn: '10:00:00:00:00:00:00:01' });
    change(bench, { kind: 'port', id: 's:9' }, { disabled: true });
    expect(livePaths(bench.run('100ms'))[0]).toContain('10:00:00:00:00:00:00:01');
    change(bench, { kind: 'device', id: 's' }, { npv: true });
    expect(labFrom(bench.sim.labToSave()).ports['s:9']).toEqual({ disabled: true });
  });
});

test('the defaults for a datastore and a VM give running I/O', () => {
  const bench = start({ ...simple(), zones: {}, volumes: {}, workloads: {} });
  expect(() => draftOf(live(bench), 'vm')).toThrow('add a datastore');
  for (const kind of ['datastore', 'vm'])
    editing(bench)(create, kind, draftOf(live(bench), kind), { access: true, workload: true });
  expect(bench.run('100ms').measure('100ms').workloads['vm1-io'].iops).toBeCloseTo(2000, -2);
});

test('an action moved to the timeline is out of the lab at power-on, and happens at its time', () => {
  const bench = light();
  const first = bench.sim.labToSave();
  const [{ atPs, action }] = bench.do('link-down', { port: 'h:p0' }).sim.log;
  editing(bench)(
    editTimeline,
    undefined,
    { at: timeText(atPs), ...action },
    takeBack(first, bench.sim.log, 0),
  );
  const again = start(bench.sim.labToSave());
  expect(again.run('49ms').view.links[0].state).toBe('up');
  expect(again.run('2ms').view.links[0].state).toBe('down');
});
