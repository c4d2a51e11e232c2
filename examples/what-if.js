import { openLab } from 'fabric-lab';

const lab = openLab('vm-migration');
lab.advance('200ms');
const warm = lab.checkpoint();

for (const outstanding of [4, 16, 64]) {
  lab.restore(warm);
  lab.send({ do: 'set-workload', workload: 'VM21-io', outstanding });
  lab.advance('50ms');
  const { iops, latencyUs } = lab.measure('200ms').total;
  console.log(`${outstanding} in flight: ${Math.round(iops)} IOPS, p99 ${Math.round(latencyUs.p99)} µs`);
}
