import { extent, sum } from 'd3-array';
import { CATALOG } from '../../catalog/catalog.ts';
import type { Gbps } from '../../catalog/model.ts';
import type { Box } from '../../drawing/boxes.ts';
import type { Row } from '../../drawing/cards.ts';
import { headingAt } from '../../drawing/curve.ts';
import { CABLE_WIDTHS } from '../../drawing/encodings.ts';
import { formatCount, formatMbPerSec, formatNumber, formatTime } from '../../drawing/format.ts';
import { layOut, type PlacedCard } from '../../drawing/layout.ts';
import { portNameOf } from '../../drawing/lookups.ts';
import { buildScene, type Socket, type Stroke } from '../../drawing/scene.ts';
import { TRAFFIC, type Traffic } from '../../runtime/figures.ts';
import { mediumOf } from '../../runtime/units.ts';
import type { Exhibit } from '../exhibit.ts';
import { type Content, markup } from '../markup.ts';
import { type Palette, TRAFFIC_NAMES } from '../palette.ts';
import { groupCards } from './group-cards.ts';
import {
  box,
  HEADING_HEIGHT,
  heading,
  type KeyEntry,
  key,
  label,
  MARGIN,
  type Picture,
  stroke,
  textWidth,
  wrapped,
} from './picture.ts';

const LEAST_WIDTH = 640;
const NOTE = { width: 190, pad: 10, line: 17 };
const DOWN_DASH = '5 4';

function trafficOn({ view, history }: Exhibit, { members }: Stroke): Traffic[] {
  const ends = members.flatMap((index) => view.links[index]?.ends ?? []);
  const ports = history.at(-1)?.ports ?? {};
  return TRAFFIC.filter((kind) => sum(ends, (port) => ports[port]?.txMbPerSecByProtocol[kind]) > 0);
}

/** Its width is its speed. What it carries runs along it in stripes. */
function cable(exhibit: Exhibit, drawn: Stroke, colors: Palette): Content {
  const links = drawn.members.flatMap((index) => exhibit.view.links[index] ?? []);
  const up = links.find(({ state }) => state === 'up');
  const { path } = drawn.curve;
  if (!up?.gbps) return stroke(path, colors.error, 1.5, DOWN_DASH);
  const width = CABLE_WIDTHS[up.gbps];
  const kinds = trafficOn(exhibit, drawn);
  return [
    stroke(path, colors.link, width),
    up.medium === 'ethernet' && stroke(path, colors.surface, width - 2),
    kinds.map((kind, index) =>
      stroke(
        path,
        colors[`protocol-${kind}`],
        Math.min(2, width),
        index > 0 ? `${9 * (kinds.length - index)} ${9 * index}` : undefined,
      ),
    ),
  ];
}

function memberCount({ view }: Exhibit, { members, curve, countAt }: Stroke, colors: Palette): Content {
  if (countAt === undefined) return false;
  const up = members.filter((index) => view.links[index]?.state === 'up').length;
  const text = up < members.length ? `${up}/${members.length}` : `×${up}`;
  const { x, y } = headingAt(curve, countAt);
  const width = Math.max(22, textWidth(text, 9) + 8);
  const color = up < members.length ? colors.error : colors['text-muted'];
  return [
    box({ x: x - width / 2, y: y - 7, width, height: 14 }, 7, colors.surface, colors['border-strong']),
    label(x, y + 3.3, text, color, { size: 9, anchor: 'middle' }),
  ];
}

function socket({ view }: Exhibit, { port, x, y, dx, dy, card }: Socket, colors: Palette): Content {
  const edge = view.ports[port]?.state === 'online' ? colors['text-faint'] : colors.error;
  const blamed = view.alerts.some(({ culprit, clearedUs }) => culprit === port && clearedUs === undefined);
  const inside = card.kind === 'switch' && dy === 0;
  const toward = inside ? -dx : dx || 1;
  return [
    markup`<circle cx="${x}" cy="${y}" r="${blamed ? 6 : 3.5}" fill="${blamed ? colors.warning : colors.surface}" stroke="${edge}" stroke-width="1.2"/>\n`,
    !card.compact &&
      (inside || !card.dense) &&
      label(x + toward * 9, y + (inside ? 3.5 : dy > 0 ? 13 : -7), portNameOf(port), colors['text-faint'], {
        size: 9.5,
        anchor: toward > 0 ? 'start' : 'end',
      }),
  ];
}

function row({ view, history }: Exhibit, card: PlacedCard, item: Row, colors: Palette): Content {
  const { kind, name, top, height, nested } = item;
  const size = card.dense ? 10.5 : 12;
  const protocol = (kind === 'volume' ? view.lab.volumes : view.workloads)[name]?.protocol;
  const rate = history.at(-1)?.workloads[name]?.mbPerSec;
  const details = {
    vm: card.compact ? 'VM' : `VM on ${view.lab.vms[name]?.datastore}`,
    volume: protocol ? TRAFFIC_NAMES[protocol] : '',
    workload: rate === undefined ? '' : (card.compact ? formatNumber : formatMbPerSec)(rate),
  };
  const detailWidth = Math.min(card.width * 0.55, textWidth(details[kind], size - 1.5));
  const [left, right] = [card.x + (kind === 'vm' ? 12 : 24), card.x + card.width - 12];
  const middle = card.y + top + card.rowHeight / 2;
  return [
    !nested &&
      box({ x: card.x + 6, y: card.y + top, width: card.width - 12, height }, 5, colors['surface-hover']),
    kind !== 'vm' &&
      protocol &&
      markup`<circle cx="${card.x + 16}" cy="${middle}" r="3.5" fill="${colors[`protocol-${protocol}`]}"/>`,
    label(left, middle + size * 0.35, name, colors.text, { size, room: right - left - detailWidth - 2 }),
    label(right, middle + size * 0.35, details[kind], colors['text-muted'], {
      size: size - 1.5,
      anchor: 'end',
      room: detailWidth,
    }),
  ];
}

function device(exhibit: Exhibit, card: PlacedCard, colors: Palette): Content {
  const entry = exhibit.view.lab.devices[card.name];
  const roomy = card.headerHeight > 40;
  const [left, room] = [card.x + (card.compact ? 7 : 12), card.width - (card.compact ? 10 : 18)];
  const model = entry?.failed ? 'Failed' : entry && CATALOG[entry.model].title;
  return [
    box(card, 8, colors['surface-raised'], entry?.failed ? colors.error : colors['border-strong']),
    label(left, card.y + (roomy ? 21 : card.headerHeight * 0.68), card.name, colors.text, {
      size: roomy ? 13 : 11,
      bold: true,
      room,
    }),
    roomy && label(left, card.y + 37, model ?? '', colors['text-faint'], { size: 10.5, room }),
    card.rows.map((item) => row(exhibit, card, item, colors)),
    card.unlisted[0] &&
      label(
        card.x + 24,
        card.y + card.unlisted[0].top + card.rowHeight * 0.7,
        `${formatCount(card.unlisted.length)} more`,
        colors['text-faint'],
        { size: 10.5 },
      ),
  ];
}

function notesOf({ view }: Exhibit): (Box & { lines: string[] })[] {
  return Object.values(view.lab.notes).map(({ text, position: [x, y] }) => {
    const lines = wrapped(text, 12, NOTE.width - 2 * NOTE.pad);
    return { x, y, lines, width: NOTE.width, height: lines.length * NOTE.line + 2 * NOTE.pad };
  });
}

function keyEntries(exhibit: Exhibit, strokes: Stroke[], colors: Palette): KeyEntry[] {
  const { links, alerts } = exhibit.view;
  const carried = new Set(strokes.flatMap((each) => trafficOn(exhibit, each)));
  const speeds = new Set(links.flatMap(({ state, gbps }): Gbps[] => (state === 'up' && gbps ? [gbps] : [])));
  const blamed = alerts.filter(({ clearedUs }) => clearedUs === undefined).slice(0, 4);
  return [
    ...TRAFFIC.filter((kind) => carried.has(kind)).map((kind) => ({
      label: TRAFFIC_NAMES[kind],
      color: colors[`protocol-${kind}`],
    })),
    ...[...speeds]
      .sort((a, b) => a - b)
      .map((gbps) => ({
        label: mediumOf(gbps) === 'fc' ? `${gbps}G FC` : `${gbps}G Ethernet`,
        color: colors.link,
        width: CABLE_WIDTHS[gbps],
      })),
    ...(links.some(({ state }) => state !== 'up')
      ? [{ label: 'Down or segmented', color: colors.error, dash: DOWN_DASH, width: 1.5 }]
      : []),
    ...blamed.map(({ title }) => ({ label: title, color: colors.warning, width: 10, dash: '0 5 10 5' })),
  ];
}

/** The lab as it stands, laid out as in the app. */
export function topologyPicture(exhibit: Exhibit, colors: Palette): Picture {
  const { lab } = exhibit.view;
  const { cards, groups, strokes, leads, bounds } = buildScene(lab, layOut(lab));
  const notes = notesOf(exhibit);
  const boxes = [bounds, ...notes];
  const [left = 0, right = 0] = extent(boxes.flatMap(({ x, width }) => [x, x + width]));
  const [top = 0, bottom = 0] = extent(boxes.flatMap(({ y, height }) => [y, y + height]));
  const width = Math.max(LEAST_WIDTH, right - left + 2 * MARGIN);
  const legend = key(keyEntries(exhibit, strokes, colors), HEADING_HEIGHT + bottom - top + 26, width, colors);
  const drawing = [
    strokes.map((each) => cable(exhibit, each, colors)),
    groupCards(exhibit, groups, colors),
    leads.map(({ curve }) => stroke(curve.path, colors.link, 2)),
    cards.map((card) => device(exhibit, card, colors)),
    strokes.map((each) => [
      each.ends.map((end) => socket(exhibit, end, colors)),
      memberCount(exhibit, each, colors),
    ]),
    notes.map((note) => [
      box(note, 4, colors.bg, colors.warning),
      note.lines.map((line, at) =>
        label(note.x + NOTE.pad, note.y + NOTE.pad + 12 + at * NOTE.line, line, colors.text),
      ),
    ]),
  ];
  return {
    title: `Topology of ${lab.name}`,
    width,
    height: legend.bottom,
    body: [
      heading(
        'Topology',
        `${lab.name} · at ${formatTime(exhibit.nowUs)}${cards[0]?.compact ? ' · workloads in MB/s' : ''}`,
        width,
        colors,
      ),
      markup`<g transform="translate(${(width - right - left) / 2} ${HEADING_HEIGHT + 8 - top})">\n${drawing}</g>\n`,
      legend.body,
    ],
  };
}
