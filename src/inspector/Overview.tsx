import { sum } from 'd3';
import type { ReactElement } from 'react';
import { useLabView } from '../state/document.ts';
import { formatCount } from '../state/format.ts';
import { useLive } from '../state/live.ts';
import { Breakdown, Tiles, WorkloadList } from './Performance.tsx';
import { Row, Section } from './parts.tsx';

export function Overview(): ReactElement {
  const { workloads, links, nPorts, paths, fabrics } = useLabView();
  const failed = useLive(({ failedIos }) => sum(Object.values(failedIos)));
  const logins = Object.values(nPorts);
  return (
    <div className="inspect">
      <header>
        <h2>Overview</h2>
        <span className="spacer" />
        <span className="faint">All workloads</span>
      </header>
      <div className="inspect-body">
        <Tiles of={({ total }) => total} />
        <WorkloadList names={Object.keys(workloads)} />
        {Object.values(workloads).some(({ status }) => status === 'running') && (
          <Breakdown of={({ total }) => total} />
        )}
        <Section title="Fabric">
          <Row label="Links up">
            {links.filter(({ state }) => state === 'up').length} of {links.length}
          </Row>
          <Row label="Ports logged in">
            {logins.filter(({ fcid }) => fcid).length} of {logins.length}
          </Row>
          <Row label="Active zones">
            {sum(fabrics, ({ zoning }) => Object.keys(zoning.effective?.zones ?? {}).length)}
          </Row>
          <Row term="paths">{paths.filter(({ state }) => state !== 'dead').length}</Row>
          <Row term="failed">{formatCount(failed)}</Row>
        </Section>
      </div>
    </div>
  );
}
