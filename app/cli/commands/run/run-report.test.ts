import { describe, expect, it } from 'vitest';
import { runLab } from '../../../../engine/runtime/run.ts';
import { loadLab } from '../../../files/lab-files.ts';
import { reportText } from './run-report.ts';

function reported(name, change = (lab) => lab) {
  const lab = change(loadLab(name).lab);
  const report = runLab(lab, { untilPs: 60_000_000_000n, fromPs: 20_000_000_000n });
  const text = reportText(lab, report, { paint: (_, words) => words, columns: 200 });
  /** A section's row, by heading. */
  const row = (title, first) => {
    const [, headings, ...lines] = text
      .split('\n\n')
      .find((block) => block.startsWith(`${title}\n`))
      .split('\n');
    const cells = (line) => line.trim().split(/ {2,}/);
    const values = lines
      .map(cells)
      .find(([cell]) => cell === first)
      .slice(1);
    return Object.fromEntries(cells(headings).map((heading, index) => [heading, values[index]]));
  };
  return { report, text, row };
}

const number = (text) => Number.parseFloat(text.replaceAll(',', ''));

describe('a run’s report', () => {
  it('gives a database’s transactions: one for each set of reads and a commit', () => {
    const { report, text, row } = reported('database');
    const { reads } = loadLab('database').lab.workloads['scsi-db1'].transaction;
    const expected = (60 * report.workloads['scsi-db1'].iops) / (reads + 1);
    expect(number(row('Databases', 'scsi-db1')['Transactions/min']) / expected).toBeCloseTo(1, 1);
    expect(text).not.toMatch(/Ethernet ports|LAN streams/);
  });

  it('gives Ethernet its own counters, LAN streams their rate, and each protocol its CPU', () => {
    const lan = { backup: { from: 'fas3170:e1a', to: 'x3550:p0' } };
    const { report, row } = reported('unified-storage', (lab) => ({ ...lab, lan }));
    expect(number(row('LAN streams', 'backup')['MB/s'])).toBeCloseTo(report.lan.backup.mbPerSec, 0);
    expect(Object.keys(row('Ethernet ports', 'fas3170:e1a'))).toEqual(
      expect.arrayContaining(['Paused', 'Pause frames', 'Resent']),
    );
    const [host] = Object.entries(report.hosts).find(([, each]) => each.cpuPercentByProtocol.iscsi > 0);
    const { CPU, ...parts } = row('Hosts', host);
    expect(number(parts.iSCSI)).toBeGreaterThan(0);
    expect(Object.values(parts).reduce((sum, part) => sum + (number(part) || 0), 0)).toBeCloseTo(
      number(CPU),
      0,
    );
  });
});
