// Carries out actions. Each is first planned, which may refuse it, and only then changes anything.

import { equivalentsOf } from '../console/dialects.ts';
import { typeInto } from '../console/input.ts';
import { FIRST_LOGINS_US } from '../fabric/first-logins.ts';
import { syncLinks } from '../fabric/links.ts';
import { planZoning } from '../fabric/zoning.ts';
import { noteZoningEdit } from '../fabric/zoning-edits.ts';
import type { Action } from '../lab/actions.ts';
import { applyToLab } from '../lab/apply.ts';
import { parseAction } from '../lab/check-action.ts';
import { InputError, refuse } from '../lab/problems.ts';
import { planCancel, planMigration } from '../storage/migration.ts';
import { rescanHost } from '../storage/rescan.ts';
import { syncWorkload } from '../storage/workloads.ts';
import { type LessonAction, performInLesson } from '../training/lesson.ts';
import { describeAction } from './describe-action.ts';
import { applySettings, authoredAfter, planEdit, touchesTraffic } from './edit-lab.ts';
import { factOf } from './event-facts.ts';
import type { EventKind } from './figures.ts';
import { Scope } from './scope.ts';
import type { Origin } from './state.ts';
import { beginStep, retrace } from './undo.ts';
import { need, type World } from './world.ts';

function planOnLiveLink(
  world: World,
  id: string,
  effect: 'lose-credits' | 'reset-link',
  credits: number,
): () => void {
  const port = world.port(id);
  const link = world.link(port);
  if (link.phase !== 'up') refuse(`the link at ${id} is not up: ${port.outage?.reason}`);
  if (effect === 'reset-link') return () => syncLinks(world, Scope.around(world, [link]), link);
  if (link.medium !== 'fc') refuse(`${id} is an Ethernet port, which has no credits`);
  return () => world.core.call.loseCredits(port.ref, credits, link.dataChannels);
}

function plan(
  world: World,
  action: Exclude<Action, { do: 'console' | 'undo' | 'redo' | 'resume' | 'go-to-step' } | LessonAction>,
  { byUser }: Origin,
): () => void {
  const { state } = world;
  const before = state.lab;
  switch (action.do) {
    case 'start-workload':
    case 'stop-workload':
    case 'set-workload':
      return () => syncWorkload(world, need(state.workloads.get(action.workload)));
    case 'migrate-vm':
      return planMigration(world, action.vm, action.to, byUser);
    case 'cancel-migration':
      return planCancel(world, action.vm);
    case 'lose-credits':
      return planOnLiveLink(world, action.port, action.do, action.credits);
    case 'reset-link':
      return planOnLiveLink(world, action.port, action.do, 0);
    case 'edit-zoning':
    case 'activate-zoning':
    case 'deactivate-zoning':
    case 'save-zoning':
    case 'revert-zoning':
    case 'set-default-zone': {
      const change = planZoning(world, action);
      return () => {
        if (byUser) noteZoningEdit(world, before);
        change();
      };
    }
    case 'takeover':
    case 'giveback':
      if ((state.lab.devices[action.array]?.failedNode === action.node) === (action.do === 'takeover')) {
        refuse(
          `node ${action.node} of ${action.array} ${action.do === 'takeover' ? 'is already' : 'has not been'} taken over`,
        );
      }
      return () => applySettings(world, before);
    case 'rescan':
      return () => rescanHost(world, action.host);
    case 'edit-lab':
      return planEdit(world, action, byUser);
    case 'set-volume':
      return () => applySettings(world, before, action.rescan);
    default:
      return () => applySettings(world, before);
  }
}

/** A change that moves no frame gets no mark on the charts. */
function eventKind(action: Action): EventKind {
  if ('staged' in action && action.staged) return 'zoning';
  if (['edit-zoning', 'revert-zoning', 'save-zoning'].includes(action.do)) return 'zoning';
  return action.do === 'edit-lab' && !touchesTraffic(action) ? 'edit' : 'action';
}

/** Gives the action as it was understood. */
export function perform(world: World, input: unknown, origin: Origin): Action {
  const { state } = world;
  const action = parseAction(state.lab, input);
  // These replace the whole world, so the simulation carries them out.
  if (action.do === 'resume' || action.do === 'go-to-step') return action;
  if (action.do === 'next-step' || action.do === 'answer' || action.do === 'take-hint') {
    performInLesson(world, action);
    return action;
  }
  if (action.do === 'console') {
    typeInto(world, action.device, action.input, origin.byUser);
    return action;
  }
  if (action.do === 'undo' || action.do === 'redo') {
    const again = retrace(world, action.do);
    if (again) perform(world, again, { ...origin, redoing: true });
    return action;
  }
  const carryOut = plan(world, action, origin);
  const edited = applyToLab(state.lab, action);
  const authored = origin.byUser ? authoredAfter(world, action, edited) : state.authored;
  const commands = origin.byUser && !origin.console ? equivalentsOf(world, action) : [];
  const [subject, text] = describeAction(action, state.lab);
  const kind = eventKind(action);
  world.log(kind, subject, text, 'info', factOf(action));
  if (commands.length > 0) need(state.events.at(-1)).commands = commands;
  // A commit can enforce what was staged.
  if (kind === 'action' || action.do === 'save-zoning') state.lastChangeUs = world.nowUs;
  const record = origin.byUser ? beginStep(world, action, text, origin) : undefined;
  state.lab = edited;
  state.authored = authored;
  carryOut();
  record?.();
  return action;
}

/** A migration timed before the first logins have finished waits for them, as a workload does. */
const LOGIN_RETRY_PS = 5e9;

/** An action that was set for later may not fit the moment. It is logged, and the run goes on. */
export function performUnattended(world: World, action: Action, origin: Origin): void {
  try {
    perform(world, action, origin);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    if (origin.console) return;
    if (action.do === 'migrate-vm' && world.nowUs < FIRST_LOGINS_US) {
      world.setTimer(LOGIN_RETRY_PS, { kind: 'timeline', action });
      return;
    }
    const [subject, text] = describeAction(action);
    world.log('refused', subject, `The timeline's “${text}” was refused: ${error.message}`, 'error');
  }
}
