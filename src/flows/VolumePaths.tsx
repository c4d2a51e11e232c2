import { groups } from 'd3';
import { type ReactElement, useState } from 'react';
import type { PathView } from '../../engine/runtime/view.ts';
import { useLabView } from '../state/document.ts';
import { formatIops, formatPercent, plural } from '../state/format.ts';
import { useLive } from '../state/live.ts';
import { portNameOf } from '../state/lookups.ts';
import { select } from '../state/view.ts';
import { PROTOCOL_STYLES } from '../theme/palette.ts';
import { Button } from '../ui/Button.tsx';
import { Explained } from '../ui/Term.tsx';
import { byName } from './flow-columns.ts';
import { PathSettings } from './PathSettings.tsx';
import { PathStateLabel } from './PathStateLabel.tsx';
import { describeEnd, portOfEnd } from './path-ends.ts';
import { sharesPercent } from './path-shares.ts';
import './paths.css';

const HOSTS_AT_A_TIME = 8;

function HostPaths({ host, paths }: { host: string; paths: PathView[] }): ReactElement {
  const view = useLabView();
  const flows = useLive(({ readout }) => readout?.flows) ?? {};
  const shares = sharesPercent(paths, flows);
  const end = (id: string): ReactElement => {
    const port = portOfEnd(view, id);
    return (
      <button
        type="button"
        className="flow-link truncate"
        title={describeEnd(view, id)}
        onClick={() => select({ kind: 'port', id: port })}
      >
        {portNameOf(port)}
      </button>
    );
  };
  return (
    <div className="host-paths">
      <header>
        <button
          type="button"
          className="flow-link truncate"
          onClick={() => select({ kind: 'device', id: host })}
        >
          {host}
        </button>
        <span className="spacer faint">{plural(paths.length, 'path')}</span>
        <Explained help="Each path’s part of the I/Os that this host has just completed on the volume.">
          Share
        </Explained>
      </header>
      <ul aria-label={`Paths from ${host}`}>
        {paths.map((path, at) => (
          <li key={path.id} aria-label={`${path.initiator} to ${path.target}`}>
            <span className="path-ends">
              {end(path.initiator)}
              <span className="faint">→</span>
              {end(path.target)}
            </span>
            <PathStateLabel path={path} />
            <span className="path-share numeric" title={`${formatIops(flows[path.id]?.iops ?? 0)} IOPS`}>
              {shares ? formatPercent(shares[at] ?? 0) : '–'}
            </span>
            <i
              className="flow-meter"
              style={{
                color: PROTOCOL_STYLES[path.protocol].color,
                backgroundSize: `${shares?.[at] ?? 0}% 100%`,
              }}
            />
          </li>
        ))}
      </ul>
    </div>
  );
}

/** A volume's paths from each host, with their states and shares of traffic, and the settings that steer them. */
export function VolumePaths({ volume }: { volume: string }): ReactElement | null {
  const { lab, paths } = useLabView();
  const [limit, setLimit] = useState(HOSTS_AT_A_TIME);
  const settings = lab.volumes[volume];
  if (!settings) return null;
  const own = paths.filter((path) => path.volume === volume).sort(byName);
  const hosts = groups(own, ({ host }) => host);
  return (
    <div className="volume-paths">
      {hosts.slice(0, limit).map(([host, hostPaths]) => (
        <HostPaths key={host} host={host} paths={hostPaths} />
      ))}
      {hosts.length > limit && (
        <Button size="sm" variant="ghost" onClick={() => setLimit(limit + HOSTS_AT_A_TIME)}>
          Show more hosts ({hosts.length - limit})
        </Button>
      )}
      {hosts.length === 0 && <p className="faint">No host has found this volume.</p>}
      <PathSettings name={volume} volume={settings} />
    </div>
  );
}
