// Undo and redo. Each is a change like any other, made now: the past stays as it was.
import { copyZoning, type ZoningCopy } from '../fabric/zoning-edits.ts';
import type { Action, ActionOf } from '../lab/actions.ts';
import { problemsAfterEdit } from '../lab/check-edited.ts';
import { editBetween, editedLab, type LabEdit } from '../lab/edit.ts';
import { inOrder, type LabOrder, orderBetween } from '../lab/order.ts';
import { refuse } from '../lab/problems.ts';
import { reversed } from '../lab/rename.ts';
import type { Lab } from '../lab/schema.ts';
import { planCancel, planMigration } from '../storage/migration.ts';
import { isMigrating } from '../storage/migration-state.ts';
import { applyEdit, refuseIfMigrating, touchesCabling, touchesTraffic } from './edit-lab.ts';
import type { Origin } from './state.ts';
import { need, type World } from './world.ts';

const KEPT_STEPS = 1000;

/** The way back from one change. */
export interface UndoStep {
  label: string;
  lab: LabEdit;
  authored: LabEdit;
  order: LabOrder;
  zoning?: ZoningCopy;
  migration?: ActionOf<'migrate-vm'>;
  /** The console and the moment: the zoning commands of one pasted script are one step. */
  paste?: string;
  /** The moment of an import of zoning, whose saves and activation are part of the same step. */
  importedAtPs?: bigint;
}

function changesZoning(action: Action): boolean {
  return action.do === 'edit-lab' ? touchesCabling(action) : /zon(ing|e)$/.test(action.do);
}

/** Call before a user's action; call what it gives after it. */
export function beginStep(world: World, action: Action, label: string, origin: Origin): () => void {
  const { state } = world;
  const { lab, authored } = state;
  const zoning = changesZoning(action) ? copyZoning(world) : undefined;
  const rename = reversed(action.do === 'edit-lab' ? action.rename : undefined);
  return () => {
    const step: UndoStep = {
      label,
      lab: editBetween(state.lab, lab, rename),
      authored: editBetween(state.authored, authored, rename),
      order: orderBetween(state.lab, lab),
      zoning,
    };
    if (action.do === 'migrate-vm') {
      const back = ({ vms }: Lab): LabEdit => ({
        vms: { [action.vm]: { datastore: vms[action.vm]?.datastore } },
      });
      Object.assign(step, { lab: back(lab), authored: back(authored), migration: action });
    }
    const changesLab = Object.keys({ ...step.lab, ...step.authored }).length > 0;
    if (!zoning && !changesLab) return;
    state.edits++;
    // A story or an exercise is minutes of writing, which one Undo too many must not take away.
    if (!zoning && /^(story|exercise)$/.test(Object.keys({ ...step.lab, ...step.authored }).join())) return;
    if (!origin.redoing) state.redo = [];
    if (origin.console && !changesLab) step.paste = `${origin.console} ${world.nowPs}`;
    const last = state.undo.at(-1);
    if (!origin.console && action.do === 'edit-zoning' && action.allowUndefined)
      step.importedAtPs = world.nowPs;
    else if (
      !origin.console &&
      zoning &&
      !changesLab &&
      action.do !== 'edit-zoning' &&
      last?.importedAtPs === world.nowPs
    ) {
      last.label = 'Import zoning';
      return;
    }
    if (step.paste && last?.paste === step.paste) last.label = `Zoning commands at ${origin.console}`;
    else if (state.undo.push(step) > KEPT_STEPS) state.undo.shift();
  };
}

/** Gives an action to perform, when that is how the step is redone. */
export function retrace(world: World, way: 'undo' | 'redo'): Action | undefined {
  const { state } = world;
  const step = state[way].at(-1) ?? refuse(`there is nothing to ${way}`);
  if (way === 'redo' && step.migration) {
    planMigration(world, step.migration.vm, step.migration.to, true);
    return state.redo.pop()?.migration;
  }
  const { lab, authored } = state;
  const next = inOrder(editedLab(lab, step.lab), step.order);
  const nextAuthored = inOrder(editedLab(authored, step.authored), step.order);
  // The timeline may have built on the change since.
  const [problem] = problemsAfterEdit({ ...next, zones: {}, zoning: [], timeline: [] }, lab);
  if (problem) refuse(`cannot ${way} “${step.label}” now: ${problem.message}`);
  const vm = step.migration && need(state.vms.get(step.migration.vm));
  if (vm?.migration && isMigrating(vm.migration.view)) planCancel(world, vm.name)();
  else refuseIfMigrating(world, step.lab);
  const traffic = step.zoning !== undefined || touchesTraffic(step.lab);
  world.log(traffic ? 'action' : 'edit', '', `${way === 'undo' ? 'Undo' : 'Redo'}: ${step.label}`);
  state[way].pop();
  state[way === 'undo' ? 'redo' : 'undo'].push({
    label: step.label,
    lab: editBetween(next, lab, reversed(step.lab.rename)),
    authored: editBetween(nextAuthored, authored, reversed(step.authored.rename)),
    order: orderBetween(next, lab),
    zoning: step.zoning && copyZoning(world),
    migration: step.migration,
  });
  Object.assign(state, {
    lab: next,
    authored: nextAuthored,
    edits: state.edits + 1,
    lastChangeUs: world.nowUs,
  });
  applyEdit(world, lab, step.lab, step.zoning);
  return undefined;
}
