import type { ReactElement } from 'react';
import type { LinkView } from '../../engine/runtime/view.ts';
import { useLabView } from '../state/document.ts';
import { sendAction } from '../state/engine.ts';
import { formatMbPerSec } from '../state/format.ts';
import { StateBadge } from '../ui/StateBadge.tsx';
import { Live, Ref, Row, Section } from './parts.tsx';
import { TextSetting } from './TextSetting.tsx';

const BUNDLE_KINDS = { trunk: 'Trunk', 'port-channel': 'Port channel', vpc: 'vPC' };

/** A link's bundle, and the way to each of its members. */
export function Bundle({ link }: { link: LinkView }): ReactElement {
  const { lab, links, ports } = useLabView();
  const [port] = link.ends;
  const members = links.filter(({ bundle }) => bundle && bundle.name === link.bundle?.name);
  return (
    <Section>
      <Row
        label="Bundle"
        help="Links that share a name are one trunk (Fabric OS) or port channel. On Ethernet, one with a leg on each switch of a vPC pair is a vPC."
      >
        <TextSetting
          label="Bundle"
          value={lab.links[ports[port]?.link ?? -1]?.bundle ?? ''}
          placeholder="None"
          onCommit={(text) => sendAction({ do: 'set-link', port, bundle: text || null })}
        />
      </Row>
      {link.bundle && (
        <Row label={`${BUNDLE_KINDS[link.bundle.kind]} members`}>
          {members.filter(({ state }) => state === 'up').length} of {members.length} up
        </Row>
      )}
      {members.map(({ ends: [a, b], state }) => (
        <Row
          key={a}
          label={
            a === port ? (
              <span className="truncate">{`${a} – ${b}`}</span>
            ) : (
              <Ref kind="link" id={a}>{`${a} – ${b}`}</Ref>
            )
          }
        >
          {state === 'up' ? (
            <Live
              read={(sample) =>
                formatMbPerSec((sample.ports[a]?.txMbPerSec ?? 0) + (sample.ports[b]?.txMbPerSec ?? 0))
              }
            />
          ) : (
            <StateBadge state={state} />
          )}
        </Row>
      ))}
    </Section>
  );
}
