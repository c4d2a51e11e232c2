import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { readLab } from '../../../../engine/lab/read.ts';
import { writeLab } from '../../../../engine/lab/write.ts';
import { labFrom, simple } from '../../../../engine/testing/bench.ts';
import { runCommandLine } from '../../program.ts';
import { readStudents } from './break-fix-students.ts';

const folder = mkdtempSync(join(tmpdir(), 'fabriclab-break-fix-'));
afterAll(() => rmSync(folder, { recursive: true }));
const at = (name) => join(folder, name);
writeFileSync(at('base.lab.yaml'), writeLab(labFrom(simple({ workload: { rateIops: 200 } }))));

async function breakFix(...args) {
  let text = '';
  const output = { write: (more) => (text += more) };
  const code = await runCommandLine(['break-fix', at('base.lab.yaml'), ...args], {
    stdout: output,
    stderr: output,
    env: {},
  });
  return { code, text };
}

it('writes a ticket with its own WWNs for each student, inside the folder', async () => {
  writeFileSync(at('class.csv'), '\ufeffName,Group\r\n"Student, A",1\r\n../student a,2\r\n');
  const { code, text } = await breakFix(
    '--students',
    at('class.csv'),
    '--exam',
    '--fault',
    'masking',
    '--out',
    at('class'),
  );
  expect([code, text.match(/masking\//g).length]).toEqual([0, 2]);
  const files = readdirSync(at('class')).sort();
  expect(files).toEqual(['ticket-student-a-2.lab.yaml', 'ticket-student-a.lab.yaml']);
  const [second, first] = files.map((file) => readLab(readFileSync(at(`class/${file}`)), file));
  expect(first.exercise).toMatchObject({ exam: true, ticket: { student: 'Student, A', seed: 1 } });
  expect(first.devices.h.serial).not.toBe(second.devices.h.serial);
});

it.each([
  [[], /give --seed/],
  [['--seed', 'x'], /whole number/],
  [['--seed', '1', '--fault', 'fcoe-down'], /needs a host that uses FCoE/],
  [['--students', at('absent.txt')], /no such file/],
])('refuses %j and writes nothing', async (args, message) => {
  expect(await breakFix(...args, '--out', at('none'))).toEqual({
    code: 2,
    text: expect.stringMatching(message),
  });
  expect(existsSync(at('none'))).toBe(false);
});

it('leaves the healthy lab alone, and lists what it lacks', async () => {
  expect((await breakFix('--seed', '1', '--out', at('base.lab.yaml'))).text).toMatch(/would overwrite/);
  expect((await breakFix('--list')).text).toMatch(/^domain-clash +\(needs two switches/m);
});

it('reads a class list', () => {
  const names = (text, file = 'class.txt') => readStudents(Buffer.from(text), file).map(({ name }) => name);
  expect(names('# Monday\nStudent, A\n\n  Student  B \n')).toEqual(['Student, A', 'Student B']);
  expect(names('Term 1\nId;Name\n7;Student, A\n', 'class.csv')).toEqual(['Student, A']);
  expect(names('Name,Mark\nStudent A,4\nTotal,4\nAverage,4\n', 'class.csv')).toEqual(['Student A']);
  expect(names('Id,Name\n7,Student A\nTotal:,1\n', 'class.csv')).toEqual(['Student A']);
  expect(names('Total\nTotal Student\n')).toEqual(['Total', 'Total Student']);
  expect(() => names('a\nA\n')).toThrow(/also on line 1/);
  expect(() => names('\n')).toThrow(/no student/);
});
