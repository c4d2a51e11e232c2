import type { ReactElement } from 'react';
import type { LinkView } from '../../engine/runtime/view.ts';
import { useLabView } from '../state/document.ts';
import { sendAction } from '../state/engine.ts';
import { deviceOf, hasVsans } from '../state/lookups.ts';
import { Row, Section } from './parts.tsx';
import { AllowedList } from './TextSetting.tsx';

/** Fibre Channel routing, for a link between two switches. */
export function Isl({ link }: { link: LinkView }): ReactElement {
  const { lab, ports } = useLabView();
  const [port] = link.ends;
  const settings = lab.links[ports[port]?.link ?? -1];
  return (
    <Section title="Between switches">
      {link.isl && (
        <Row
          label="FSPF cost"
          help="Frames take the route of least total cost. Exchanges share routes of equal cost."
        >
          {link.cost ?? 'Not routed'}
        </Row>
      )}
      {link.medium === 'fc' && (
        <Row
          label="Virtual channels"
          help="Data channels that divide the link’s credits, so that one slow device blocks only its own. Setting the credits pools them."
        >
          {link.dataChannels}
        </Row>
      )}
      {link.ends.every((end) => hasVsans(lab, deviceOf(end))) && (
        <Row label="Allowed VSANs" help="The VSANs that the link carries, such as 10, 20.">
          <AllowedList
            label="Allowed VSANs"
            value={settings?.vsans}
            onCommit={(vsans) => sendAction({ do: 'set-link', port, vsans })}
          />
        </Row>
      )}
    </Section>
  );
}
