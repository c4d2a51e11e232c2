// Checks an exercise against its lab, each step against the lab as the set-ups and solutions so far leave it.
import { LESSON_ACTIONS, type StepAction } from '../lab/actions.ts';
import { applyToLab } from '../lab/apply.ts';
import { ActionCheck } from '../lab/check-action.ts';
import { durationPs } from '../lab/fields.ts';
import { Findings, type Path } from '../lab/findings.ts';
import type { Problem } from '../lab/problems.ts';
import { References } from '../lab/references.ts';
import type { Lab } from '../lab/schema.ts';
import { shown } from '../lab/wording.ts';
import { checkFigure, listProblems } from '../story/check.ts';
import { readReference } from '../story/placeholders.ts';
import { NAME } from './name-pattern.ts';
import type { Check, Question } from './schema.ts';

/** What a console makes is known only by running it, so once one has been used any volume may exist. */
interface Known {
  lab: Lab;
  anyVolume: boolean;
}

function checkMeasure(refs: References, lab: Lab, figure: string, path: Path): void {
  const reference = readReference(figure);
  if (reference && (reference.step || reference.wholeStep || reference.section === 'study'))
    refs.findings.add(path, `${shown(figure)} is for stories; name a present figure, such as total.iops`);
  else checkFigure(refs, figure, [{ title: '', lab }], path);
}

/** A virtual port can come from a console too, so of ports only a host's own are held to the lab. */
function checkParty(refs: References, party: string, path: Path): void {
  const [device, port] = party.split(':');
  if (port !== undefined && refs.modelOf(device)?.kind === 'host' && /^[a-z]\d+$/.test(port))
    refs.port(party, path);
  else refs.device(device, path);
}

function checkOne(check: Check, { lab, anyVolume }: Known, findings: Findings, path: Path): void {
  const refs = new References(lab, findings);
  const at = (key: string): Path => [...path, key];
  if ('host' in check) refs.device(check.host, at('host'), 'host');
  if ('array' in check) refs.device(check.array, at('array'), 'array');
  if ('device' in check) refs.device(check.device, at('device'));
  if ('volume' in check && !anyVolume) refs.entry('volumes', check.volume, at('volume'));
  if ('workload' in check) refs.entry('workloads', check.workload, at('workload'));
  if ('vm' in check) refs.entry('vms', check.vm, at('vm'));
  if ('port' in check) refs.port(check.port, at('port'));
  if ('culprit' in check) refs.port(check.culprit, at('culprit'));
  if ('between' in check)
    for (const [end, party] of check.between.entries()) checkParty(refs, party, [...at('between'), end]);
  if (check.check === 'figure') {
    const { above, below } = check;
    checkMeasure(refs, lab, check.figure, at('figure'));
    if (above === undefined && below === undefined) findings.add(path, 'figure needs above, below or both');
    if (above !== undefined && below !== undefined && above >= below)
      findings.add(path, `nothing is above ${above} and below ${below}`);
  } else if (check.check === 'unchanged') {
    const { workload, device, volume, link } = check;
    if ([workload, device, volume, link].filter((each) => each !== undefined).length !== 1)
      findings.add(path, 'unchanged names one thing: a workload, a device, a volume or a link');
    if (refs.port(link, at('link')) && !lab.links.some(({ ends }) => ends.includes(link ?? '')))
      findings.add(at('link'), `${shown(link ?? '')} has no cable; name a port that is in links`);
  }
}

function checkQuestion(question: Question, lab: Lab, findings: Findings, path: Path): void {
  const { choices, answer, equals, figure, tolerancePercent } = question;
  if (question.ask.trim() === '') findings.add([...path, 'ask'], 'the question asks nothing; write its text');
  if ([choices, equals, figure].filter((each) => each !== undefined).length !== 1)
    findings.add(path, 'a question has exactly one of choices, equals and figure');
  else if ((choices === undefined) !== (answer === undefined))
    findings.add(path, 'choices go with answer, the number of the right one');
  else if (choices && (answer ?? 0) > choices.length)
    findings.add([...path, 'answer'], `there is no choice ${answer}; write 1 to ${choices.length}`);
  if (figure !== undefined) checkMeasure(new References(lab, findings), lab, figure, [...path, 'figure']);
  else if (tolerancePercent !== undefined)
    findings.add([...path, 'tolerancePercent'], 'tolerancePercent goes with figure');
}

function checkNamesIn(data: unknown, refs: References, path: Path): void {
  if (typeof data === 'string')
    for (const [, , name = ''] of data.matchAll(NAME)) checkParty(refs, name, path);
  else if (typeof data === 'object' && data !== null)
    for (const [key, value] of Object.entries(data))
      checkNamesIn(value, refs, [...path, Array.isArray(data) ? Number(key) : key]);
}

function forbidden(action: StepAction): string | undefined {
  if (LESSON_ACTIONS.includes(action.do)) return `an exercise cannot ${action.do}; remove this entry`;
  if (action.do !== 'edit-lab') return undefined;
  if (action.rename) return 'an exercise cannot rename; remove this entry';
  return action.exercise === undefined ? undefined : 'an exercise cannot edit itself';
}

function afterActions(start: Known, actions: StepAction[], findings: Findings, path: Path): Known {
  const timed = actions.map((action, at) => ({ action, at, atPs: durationPs(action.at ?? '0s') ?? 0n }));
  let { lab, anyVolume } = start;
  for (const { action, at } of timed.sort((a, b) => Number(a.atPs - b.atPs))) {
    const own = new Findings();
    const reason = forbidden(action);
    if (reason) own.add([], reason);
    else new ActionCheck(lab, own).check(action, []);
    // A name in braces becomes an address only when its step runs.
    const isOpen = ({ message }: Problem): boolean =>
      message.search(/\{\w+ /) >= 0 || (anyVolume && message.startsWith('no volume named'));
    const problems = listProblems(own).filter((problem) => !isOpen(problem));
    for (const problem of problems) findings.add([...path, at, ...problem.path], problem.message);
    if (own.count === 0 || (problems.length === 0 && action.do === 'edit-lab')) lab = applyToLab(lab, action);
    anyVolume ||=
      action.do === 'console' && new References(lab, own).modelOf(action.device)?.kind === 'array';
  }
  return { lab, anyVolume };
}

/** The lab must be sound in all else. */
export function checkExercise({ exercise, story: _story, ...start }: Lab, findings: Findings): void {
  if (!exercise) return;
  const added = start.timeline.filter((action) => action.do === 'edit-lab');
  let known: Known = { lab: { ...added.reduce<Lab>(applyToLab, start), timeline: [] }, anyVolume: false };
  const checkAll = (checks: Check[] | undefined, path: Path): void => {
    for (const [at, check] of checks?.entries() ?? []) checkOne(check, known, findings, [...path, at]);
  };
  for (const [index, step] of exercise.steps.entries()) {
    const at = (key: string): Path => ['exercise', 'steps', index, key];
    known = afterActions(known, step.setUp ?? [], findings, at('setUp'));
    known = afterActions(known, step.solution ?? [], findings, at('solution'));
    if (step.question) checkQuestion(step.question, known.lab, findings, at('question'));
    checkAll(step.checks, at('checks'));
    checkAll(step.keep, at('keep'));
    checkNamesIn(step, new References(known.lab, findings), ['exercise', 'steps', index]);
  }
  checkAll(exercise.keep, ['exercise', 'keep']);
}

export function exerciseProblems(lab: Lab): Problem[] {
  const findings = new Findings();
  checkExercise(lab, findings);
  return listProblems(findings);
}

/** An exercise that the lab's edits have left behind is marked, so that the file still opens. */
export function withExerciseMarked(lab: Lab): Lab {
  if (!lab.exercise) return lab;
  const { draft = false, ...exercise } = lab.exercise;
  const isBroken = exerciseProblems(lab).length > 0;
  return isBroken === draft ? lab : { ...lab, exercise: isBroken ? { draft: true, ...exercise } : exercise };
}
