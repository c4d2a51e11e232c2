import { groups } from 'd3';
import { type LucideIcon, TriangleAlert, Wrench } from 'lucide-react';
import { type ReactElement, use } from 'react';
import { headingAt } from '../../engine/drawing/curve.ts';
import type { PlacedCard } from '../../engine/drawing/layout.ts';
import type { Scene } from '../../engine/drawing/scene.ts';
import { CAUSES } from '../alerts/causes.ts';
import { alertsInOrder, focusAlert, isRaised } from '../alerts/focus.ts';
import type { Isolation } from '../alerts/isolation.ts';
import type { Fault } from '../commands/fault-rule.ts';
import { deviceWith, faultsInForce } from '../commands/find-faults.ts';
import { useLabView } from '../state/document.ts';
import { plural } from '../state/format.ts';
import { deviceOf } from '../state/lookups.ts';
import { select } from '../state/view.ts';
import { TONE_COLORS, type Tone } from '../theme/palette.ts';
import { Label, textWidth } from './Label.tsx';
import { TextScale } from './text-scale.ts';

const WIDEST_COMPACT_TAG = 134;

interface TagProps {
  card: PlacedCard;
  /** Alerts sit on the top edge at the right, and faults on the bottom at the left, so neighbours' don't meet. */
  edge: 'top' | 'bottom';
  text: string;
  tone: Tone;
  icon?: LucideIcon;
  /** Its accessible name. */
  name: string;
  onPress: () => void;
}

function Tag({ card, edge, text, tone, icon: Icon, name, onPress }: TagProps): ReactElement {
  const scale = use(TextScale);
  const indent = Icon ? 21 : 8;
  const width = Math.min(
    (card.compact ? WIDEST_COMPACT_TAG : card.width - 12) / scale,
    indent + (text ? textWidth(text, 11, 600) + 8 : 4),
  );
  const x = edge === 'top' ? card.x + card.width - 8 - width * scale : card.x + 8;
  const y = edge === 'top' ? card.y - 2 : card.y + card.height + 3;
  return (
    // biome-ignore lint/a11y/useSemanticElements: SVG has no button
    <g
      className="topo-tag"
      role="button"
      tabIndex={0}
      aria-label={name}
      data-edge={edge}
      color={TONE_COLORS[tone]}
      transform={`translate(${x},${y}) scale(${scale})`}
      onClick={onPress}
      onKeyDown={({ key }) => key === 'Enter' && onPress()}
    >
      <title>{name}</title>
      <rect y={-9} width={width} height={18} rx={9} />
      {Icon && <Icon x={7} y={-5.5} size={11} strokeWidth={2.4} />}
      <Label text={text} x={indent} y={0} width={width - indent - 6} sizePx={11} weight={600} />
    </g>
  );
}

/** The card that shows a device: its own, or its closed group's. */
const holderOf = (scene: Scene, device = ''): PlacedCard | undefined => scene.holders.get(device);

/** Each raised alert, on its culprit's card. */
export function AlertTags({ scene }: { scene: Scene }): ReactElement[] {
  const raised = alertsInOrder(useLabView()).filter(isRaised);
  return groups(raised, ({ culprit }) => holderOf(scene, deviceOf(culprit))).flatMap(
    ([card, [alert, ...others]]) => {
      if (!card || !alert) return [];
      return (
        <Tag
          key={card.name}
          card={card}
          edge="top"
          tone="warning"
          icon={TriangleAlert}
          text={CAUSES[alert.cause].label + (others.length > 0 ? ` +${others.length}` : '')}
          name={`alert ${alert.title}`}
          onPress={() => focusAlert(alert.id)}
        />
      );
    },
  );
}

/** Names the culprit and the victims. A device that is both is named as the culprit. */
export function PartyTags({ scene, isolation }: { scene: Scene; isolation: Isolation }): ReactElement[] {
  const { alert, victims } = isolation;
  const parties: { port: string; text: string; tone: Tone }[] = [
    { port: alert.culprit, text: CAUSES[alert.cause].culprit, tone: isRaised(alert) ? 'error' : 'neutral' },
    ...victims.flatMap(({ port, former }) =>
      former ? [] : { port, text: 'Victim', tone: 'warning' as const },
    ),
    ...victims.flatMap(({ port, former }) =>
      former ? { port, text: 'Former victim', tone: 'ok' as const } : [],
    ),
  ];
  return groups(parties, ({ port }) => holderOf(scene, deviceOf(port))).flatMap(([card, [party]]) => {
    if (!card || !party) return [];
    const { port, text, tone } = party;
    return (
      <Tag
        key={card.name}
        card={card}
        edge="top"
        tone={tone}
        text={text}
        name={`${text.toLowerCase()} ${port}`}
        onPress={() => select({ kind: 'port', id: port })}
      />
    );
  });
}

const BADGE_FROM_PORT = 19;

/** A fault's icon on its cable: beside the port that has it, or half-way if the cable is pulled. */
function CableBadge({ scene, fault }: { scene: Scene; fault: Fault }): ReactElement | null {
  const { kind, id } = fault.at;
  const cable = scene.cables[useLabView().ports[id]?.link ?? -1];
  if (!cable) return null;
  const { curve, ends } = cable;
  const along = ends[0].port === id ? BADGE_FROM_PORT : curve.length - BADGE_FROM_PORT;
  // A count already says that a member is down, and would be covered.
  if (kind === 'link' && scene.strokes.some(({ ports, countAt }) => countAt && ports.flat().includes(id)))
    return null;
  const { x, y } = headingAt(curve, kind === 'link' ? curve.length / 2 : along);
  return (
    <g className="topo-fault" transform={`translate(${x},${y})`}>
      <circle r={8.5} />
      <fault.icon x={-5.5} y={-5.5} size={11} strokeWidth={2.25} />
    </g>
  );
}

export function FaultTags({ scene, isolation }: { scene: Scene; isolation?: Isolation }): ReactElement {
  const view = useLabView();
  const faults = faultsInForce(view).filter(
    (fault) =>
      !isolation ||
      isolation.ports.has(fault.at.id) ||
      (fault.at.kind !== 'port' && isolation.devices.has(deviceWith(view, fault) ?? '')),
  );
  const onCables = groups(faults, ({ at }) => `${at.kind} ${at.id}`);
  return (
    <>
      {onCables.map(([key, [fault]]) => fault && <CableBadge key={key} scene={scene} fault={fault} />)}
      {groups(faults, (fault) => holderOf(scene, deviceWith(view, fault))).map(([card, own]) => {
        const [fault] = own;
        const device = (fault && deviceWith(view, fault)) ?? '';
        if (!card || !fault) return null;
        const alone = own.length === 1;
        const text = alone ? fault.state : plural(own.length, 'fault');
        return (
          <Tag
            key={card.name}
            card={card}
            edge="bottom"
            tone="error"
            icon={alone ? fault.icon : Wrench}
            text={card.compact || (card.dense && card.kind === 'host') ? '' : text}
            name={`fault ${device}: ${text}`}
            onPress={() => select(alone ? fault.at : { kind: 'device', id: device })}
          />
        );
      })}
    </>
  );
}
