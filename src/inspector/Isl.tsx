import { type ReactElement, useState } from 'react';
import type { LinkView } from '../../engine/runtime/view.ts';
import { useLabView } from '../state/document.ts';
import { sendAction } from '../state/engine.ts';
import { deviceOf, hasVsans } from '../state/lookups.ts';
import { toast } from '../state/toasts.ts';
import { Row, Section } from './parts.tsx';

interface TextSettingProps {
  label: string;
  value: string;
  placeholder: string;
  onCommit: (text: string) => unknown;
}

function TextSetting({ label, value, placeholder, onCommit }: TextSettingProps): ReactElement {
  const [draft, setDraft] = useState<string>();
  const commit = (): void => {
    setDraft(undefined);
    if (draft !== undefined && draft.trim() !== value) onCommit(draft.trim());
  };
  return (
    <label className="ui-input">
      <input
        aria-label={label}
        value={draft ?? value}
        placeholder={placeholder}
        onChange={({ target }) => setDraft(target.value)}
        onBlur={commit}
        onKeyDown={({ key }) => {
          if (key === 'Enter') commit();
          if (key === 'Escape') setDraft(undefined);
        }}
      />
    </label>
  );
}

/** Routing and bundling, for a link between two switches. */
export function Isl({ link }: { link: LinkView }): ReactElement {
  const { lab, links, ports } = useLabView();
  const [port] = link.ends;
  const settings = lab.links[ports[port]?.link ?? -1];
  const members = links.filter(({ bundle }) => bundle && bundle.name === link.bundle?.name);
  const setVsans = (text: string): unknown => {
    if (!/^[\d,\s]*$/.test(text))
      return toast(`Allowed VSANs takes numbers such as 10, 20, not “${text}”.`, 'error');
    return sendAction({ do: 'set-link', port, vsans: text.match(/\d+/g)?.map(Number) ?? null });
  };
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
      <Row
        label="Virtual channels"
        help="Data channels that divide the link’s credits, so that one slow device blocks only its own. Setting the credits pools them."
      >
        {link.dataChannels}
      </Row>
      <Row
        label="Bundle"
        help="Links between two switches that share a name are one trunk (Fabric OS) or port channel (NX-OS)."
      >
        <TextSetting
          label="Bundle"
          value={settings?.bundle ?? ''}
          placeholder="None"
          onCommit={(text) => sendAction({ do: 'set-link', port, bundle: text || null })}
        />
      </Row>
      {link.bundle && (
        <Row label={link.bundle.kind === 'trunk' ? 'Trunk members' : 'Port channel members'}>
          {members.filter(({ state }) => state === 'up').length} of {members.length} up
        </Row>
      )}
      {link.ends.every((end) => hasVsans(lab, deviceOf(end))) && (
        <Row label="Allowed VSANs" help="The VSANs that the link carries, such as 10, 20.">
          <TextSetting
            label="Allowed VSANs"
            value={settings?.vsans?.join(', ') ?? ''}
            placeholder={settings?.vsans ? 'None' : 'All'}
            onCommit={setVsans}
          />
        </Row>
      )}
    </Section>
  );
}
