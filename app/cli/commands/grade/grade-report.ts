import { type Cell, writeCsv } from '../../../../engine/export/csv.ts';
import type { Grade } from '../../../../engine/training/grade.ts';
import { type Page, tableLines } from '../../output/table.ts';

const hintsOf = ({ steps }: Grade): number => steps.reduce((sum, { hints }) => sum + hints, 0);
const breachesOf = ({ steps }: Grade): string[] =>
  steps.flatMap(({ breach }, at) => (breach === undefined ? [] : `Step ${at + 1}: ${breach}`));
const figure = (points: number): string => String(Number(points.toFixed(2)));

export function gradesCsv(grades: Grade[]): string {
  const count = Math.max(0, ...grades.map(({ steps }) => steps.length));
  const places = Array.from({ length: count }, (_, at) => at);
  const rows = grades.map((grade): Cell[] => [
    ...[grade.student, grade.file, grade.exercise, grade.status, grade.points, grade.outOf],
    ...places.map((at) => grade.steps[at]?.points),
    grade.status === 'failed' ? undefined : hintsOf(grade),
    breachesOf(grade).join(' '),
    grade.notes.join(' '),
  ]);
  const first = ['student', 'file', 'exercise', 'status', 'points', 'outOf'];
  return writeCsv([
    [...first, ...places.map((at) => `step${at + 1}`), 'hints', 'breaches', 'notes'],
    ...rows,
  ]);
}

export function gradesText(grades: Grade[], page: Page): string {
  const rows = grades.map((grade) => {
    const { student, status, points, outOf = 0, steps, notes } = grade;
    const total = points === undefined ? '-' : `${figure(points)}/${figure(outOf)}`;
    return [
      student,
      { text: total, tone: status === 'graded' ? undefined : ('red' as const) },
      steps.map((step) => (step.outOf > 0 ? figure(step.points) : '-')).join(' '),
      status === 'failed' ? '' : String(hintsOf(grade)),
      [...breachesOf(grade), ...notes].join(' '),
    ];
  });
  const headings = ['Student', 'Points', 'By step', 'Hints', 'Breaches and notes'];
  return `${tableLines({ headings, align: 'lrlrw', rows }, page).join('\n')}\n`;
}
