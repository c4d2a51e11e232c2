import { max } from 'd3';
import type { ReactElement } from 'react';
import { useReadout } from '../charts/use-workload-charts.ts';
import { orDash } from '../charts/WorkloadLegend.tsx';
import { useLabView } from '../state/document.ts';
import { formatNumber, formatPercent } from '../state/format.ts';
import { PROTOCOL_STYLES } from '../theme/palette.ts';
import { ProtocolMark } from '../ui/ProtocolMark.tsx';
import { Term } from '../ui/Term.tsx';
import { cpuCosts } from './cpu-costs.ts';
import './ethernet.css';

/** A host's CPU time by protocol, and what each pays for an I/O and for a MB. */
export function HostCpu({ host }: { host: string }): ReactElement {
  const { sample } = useReadout();
  const costs = cpuCosts(useLabView(), host, sample);
  const dearest = max(costs, ({ usPerIo }) => usPerIo) || 1;
  if (costs.length === 0) return <p className="faint">{host} has found no volume.</p>;
  return (
    <div className="host-cpu numeric">
      <div className="host-cpu-total">
        <span className="ethernet-stack">
          {costs.map(({ protocol, percent }) => (
            <i key={protocol} style={{ width: `${percent}%`, background: PROTOCOL_STYLES[protocol].color }} />
          ))}
        </span>
        <strong>{orDash(sample?.hosts[host]?.cpuPercent, formatPercent)}</strong>
      </div>
      <table aria-label={`CPU of ${host} by protocol`}>
        <thead>
          <tr>
            <td />
            <th>
              <Term id="cpuByProtocol">CPU</Term>
            </th>
            <th colSpan={2}>
              <Term id="cpuPerIo" />
            </th>
            <th>
              <Term id="cpuPerMb" />
            </th>
          </tr>
        </thead>
        <tbody>
          {costs.map(({ protocol, percent, usPerIo, usPerMb }) => (
            <tr key={protocol}>
              <th scope="row">
                <ProtocolMark protocol={protocol} labelled />
              </th>
              <td>{formatPercent(percent)}</td>
              <td className="host-cpu-cost">
                <i
                  style={{
                    width: `${(100 * (usPerIo ?? 0)) / dearest}%`,
                    background: PROTOCOL_STYLES[protocol].color,
                  }}
                />
              </td>
              <td>{orDash(usPerIo, formatNumber)}</td>
              <td className="muted">{orDash(usPerMb, formatNumber)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
